import assert from "node:assert/strict";
import { test } from "node:test";
import { check, completed, example, shows, tab } from "./support/inspecting.ts";
import { counter } from "./support/models.ts";

/** Once the fuse is lit, at the second step, nothing can stop the bang. */
const fuse = `NAME fuse
VAR stage : {safe, armed, lit, bang}; clock : 0..3;
INIT stage = safe & clock = 0
RULES
  rule arm    when stage = safe : stage := armed
  rule disarm when stage = armed : stage := safe
  rule light  when stage = armed : stage := lit
  rule burn   when stage = lit & clock < 3 : clock := clock + 1
  rule blow   when stage = lit & clock = 3 : stage := bang
FINAL stage = bang
SPEC AG stage != bang
`;

const signal = `NAME signal
VAR colour : {red, green, amber};
INIT colour = red
RULES
  rule go   when colour = red : colour := green
  rule warn when colour = green : colour := amber
  rule stop when colour = amber : colour := red
`;

test("a proof opens by keyboard, and a claim can be hidden and brought back", async (t) => {
  const visitor = await check(t, "signal.gc", `${signal}SPEC AX (colour = green & AX colour = amber)`);
  await tab(visitor, "Proof").click();
  const tree = visitor.page.getByRole("tree");
  const claims = tree.locator(".claim");
  await shows(claims, [/initial state A, AX/, /After go, in B, colour = green & AX colour = amber is true/]);

  await tree.press("End");
  await tree.press("ArrowRight");
  await shows(claims, [/./, /./, /In B, colour = green is true/, /In B, AX colour = amber is true/]);
  await tree.press("Delete");
  await shows(tree.getByRole("treeitem", { selected: true }), ["Bring back 1 hidden claim"]);
  assert.equal(await claims.count(), 1);
  await tree.press("Enter");
  await shows(claims, [/./, /./, /colour = green/, /AX colour = amber/]);
});

test("a proof's tree and graph select each other, and a reason's path is drawn", async (t) => {
  const visitor = await check(t, "signal.gc", `${signal}SPEC EF colour = amber`);
  await tab(visitor, "Proof").click();
  const graph = visitor.page.locator('svg[data-diagram="proof"]');
  await shows(graph.locator(".state"), ["Acolour = red", "Bcolour = green", "Ccolour = amber"]);
  await shows(graph.locator(".edge.lit"), ["go", "warn"]);

  await visitor.page
    .getByRole("treeitem", { name: /colour = amber is true/, level: 2, expanded: false })
    .click();
  await shows(graph.locator(".selected"), ["Ccolour = amber"]);
  await graph.locator(".state").first().click();
  await shows(visitor.page.getByRole("treeitem", { selected: true }), [/initial state A/]);
  await graph.locator(".state").nth(1).click();
  await shows(visitor.trace.locator("[aria-current] .chip text"), ["colour = green"]);
});

test("a reason lists a few successors, and more on request", async (t) => {
  const visitor = await check(t, "any.smv", "MODULE main VAR n : 0..19; INIT n = 0 SPEC AX n < 20");
  await tab(visitor, "Proof").click();
  await visitor.page.getByRole("treeitem", { name: "Show more (14 left)" }).click();
  await shows(visitor.page.getByRole("treeitem", { name: /After a step/ }), Array(20).fill(/n < 20 is true/));
});

test("a claim that comes round again is shown as a repeat", async (t) => {
  const visitor = await check(t, "still.smv", "MODULE main VAR p : boolean; INVAR p SPEC AG p");
  await tab(visitor, "Proof").click();
  await visitor.page.getByRole("treeitem", { name: /as claimed above/ }).click();
  await shows(visitor.page.getByRole("treeitem", { selected: true }), [/initial state A, AG p is true/]);
});

test("an LTL failure has a timeline with its loop and its causes", async (t) => {
  const visitor = await check(t, "count.smv", `${counter(2)}LTLSPEC G (n = 1 -> F n = 0)`);
  await tab(visitor, "Proof").click();
  const timeline = visitor.page.getByRole("table", { name: "Timeline" });
  const cells = (part: string) => timeline.locator(`tr:has(th[title="${part}"]) td`);
  await shows(cells("n = 1"), ["F", "T, a cause", "F"]);
  await shows(cells("n = 0"), ["T", "F, a cause", "F, a cause"]);
  await shows(timeline.locator("th.loop-start"), ["3"]);
});

test("vacuous parts are underlined and listed, and otherwise there is a witness", async (t) => {
  const visitor = await check(
    t,
    "count.smv",
    `${counter(2)}SPEC AG (n > 2 -> AF n = 0) SPEC AG (n = 1 -> AX n = 2)`,
  );
  await shows(visitor.rows.locator("u"), ["AF n = 0"]);
  assert.match(await visitor.rows.first().innerText(), /vacuous/);
  await tab(visitor, "Vacuity").click();
  await shows(visitor.page.getByRole("list", { name: "Vacuous parts" }).locator("code"), ["AF n = 0"]);

  await visitor.rows.nth(1).click();
  await visitor.page.getByRole("heading", { name: "Witness" }).waitFor();
  assert.match((await visitor.trace.textContent()) ?? "", /n = 1/);
});

test("a rule that never fires gets a warning after the verdicts", async (t) => {
  const visitor = await check(
    t,
    "fuse.gc",
    fuse.replace("FINAL", "  rule dud when stage = safe & clock = 2 : skip\nFINAL"),
  );
  assert.match(await visitor.page.getByRole("group", { name: "Problems" }).innerText(), /dud.*never/);
});

test("a query's solutions come a page at a time", async (t) => {
  const visitor = await check(t, "count.smv", `${counter(24)}SPEC EF ?x{n}`);
  assert.match(await visitor.rows.innerText(), /25 solutions/);
  const solutions = visitor.page.getByRole("list", { name: "Solutions" }).getByRole("listitem");
  assert.equal(await solutions.count(), 20);
  await visitor.button("Next").click();
  await shows(solutions.locator("dd"), Array(5).fill(/^n = \d+$/));
});

test("a property that is expected to fail is good news only if it does", async (t) => {
  const visitor = await check(
    t,
    "count.smv",
    `${counter(2)}SPEC AG n < 2 -- expect: fails\nSPEC AG n < 3 -- expect: fails`,
  );
  assert.deepEqual(await visitor.results(), ["fails F", "holds T"]);
  await shows(visitor.page.locator(".row.good .verdict"), ["fails as expected"]);
  await shows(visitor.page.locator('.row.bad[aria-selected="true"] .verdict'), ["should not hold"]);
});

test("a partial value lists the uncertain step, which leads to its rule", async (t) => {
  const visitor = await check(t, "partial.gc", example("partial.gc"));
  await tab(visitor, "Uncertainty").click();
  const doubts = visitor.page.getByRole("list", { name: "Uncertain labels and steps" });
  await doubts.getByRole("listitem").filter({ hasText: "express" }).first().getByRole("button").click();
  await shows(visitor.page.locator(".cm-activeLine"), [/rule express/]);
});

test("blame names the rules that a failure needs and marks the point of no return", async (t) => {
  const visitor = await check(t, "fuse.gc", fuse);
  await tab(visitor, "Blame").click();
  const needed = visitor.page.locator(".blame p", { hasText: "violates" }).getByRole("button");
  await shows(needed, ["arm", "light", "burn", "blow"]);
  await shows(visitor.trace.locator(".state:has(.alarm) .number"), ["3"]);
  await needed.nth(1).click();
  await shows(visitor.page.locator(".cm-activeLine"), [/rule light/]);
});

test("a property's influence leaves out what it does not read", async (t) => {
  const visitor = await check(t, "count.smv", `${counter(2)}VAR other : boolean; SPEC AG n < 2`);
  await tab(visitor, "Depends on").click();
  await shows(visitor.page.locator('dt:text("Variables") + dd li'), ["n"]);
});

test("a reduced trace folds steps, keeps the numbers, and is one click from the full one", async (t) => {
  const visitor = await check(t, "fuse.gc", fuse);
  const numbers = visitor.trace.locator(".number");
  await visitor.page.getByLabel("Only what matters").check();
  await shows(numbers, ["1", "2", "3", "7"]);
  await shows(visitor.trace.locator(".folded .aside text"), ["⋯ 3 folded steps, then"]);
  assert.doesNotMatch((await visitor.trace.textContent()) ?? "", /clock/);

  await numbers.last().click();
  await visitor.page.getByLabel("Only what matters").uncheck();
  await shows(numbers, ["1", "2", "3", "4", "5", "6", "7"]);
  await shows(visitor.trace.locator("[aria-current] .number"), ["7"]);
});

test("an edit takes the proof away until there is one of the new model", async (t) => {
  const visitor = await check(t, "free.smv", "MODULE main VAR p : boolean; SPEC p\n");
  await tab(visitor, "Proof").click();
  const root = visitor.page.getByRole("treeitem", { level: 1 });
  await shows(root, [/F$/]);
  await visitor.append("INIT ");
  await shows(root, []);
  await visitor.append("p");
  await completed(visitor);
  await shows(root, [/T$/]);
});
