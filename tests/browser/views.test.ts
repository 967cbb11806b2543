import assert from "node:assert/strict";
import { test } from "node:test";
import { barriers, check, example, exported, shows, tab } from "./support/inspecting.ts";
import { counter, endless, light } from "./support/models.ts";
import { type Visitor, visit } from "./support/visitor.ts";

const relay = `NAME relay
VAR done : array 0..1 of boolean;
INIT !done[0] & !done[1]
RULES
  rule go(i in 0..1) when !done[i] & (i = 0 | done[0]) : done[i] := true
  rule reset when done[1] : done[0] := false; done[1] := false
SPEC AF false
`;

const states = (visitor: Visitor) => visitor.page.locator('svg[data-diagram="states"] .state');

test("a trace is a graph, a table or lanes, with one selection that lights its rule", async (t) => {
  const visitor = await check(t, "relay.gc", relay);
  await visitor.trace.locator(".number").nth(1).click();
  await visitor.page.keyboard.press("ArrowDown");
  await shows(visitor.trace.locator("[aria-current] .number"), ["3"]);
  await shows(visitor.page.locator(".cm-line:has(.lit-place)"), [/rule reset/]);

  await tab(visitor, "Table").click();
  await shows(visitor.page.locator("tr[aria-current] > *"), [
    "3",
    "true",
    "true",
    "reset back to state 1",
    /.*/,
  ]);
  await tab(visitor, "Lanes").click();
  const lanes = visitor.page.getByRole("table", { name: /lane/ });
  await shows(lanes.locator("thead th"), ["Step", "reset", "process 0", "process 1"]);
  await shows(lanes.locator("tbody tr").nth(1).locator(".lane"), ["", "", "go(1) done[1] = true"]);
  await visitor.button("Next state").click();
  await shows(lanes.locator("[aria-current] th"), ["1 → 2"]);
});

test("each form of a trace reaches the end of 10,000 steps, and the export has them all", async (t) => {
  const visitor = await check(t, "long.smv", `${counter(10_000)}INVARSPEC n < 10000`);
  await visitor.page.getByRole("group", { name: /step through/ }).press("End");
  await shows(visitor.trace.locator("[aria-current] .number"), ["10001"]);
  for (const form of ["Table", "Lanes"]) {
    await tab(visitor, form).click();
    await shows(visitor.page.locator("tr[aria-current] th"), ["10001"]);
  }
  assert.equal(JSON.parse(await exported(visitor, "trace", "ITF")).states.length, 10_001);
});

test("a trace and the lattice are exported, and an SVG looks the same on its own", async (t) => {
  const visitor = await check(t, "relay.gc", relay);
  assert.match(
    await exported(visitor, "trace", "CSV"),
    /^state number,done\[0\],done\[1\].*\r\n1,false,false,go\(0\),T,2,/,
  );
  assert.match(await exported(visitor, "trace", "DOT"), /s2 -> s0 \[label="T\\lreset\\l"\]/);
  assert.equal(JSON.parse(await exported(visitor, "trace", "ITF")).loop, 0);
  assert.match(await exported(visitor, "lattice", "DOT"), /v0 -- v1;/);

  for (const [subject, part] of [
    ["trace", ".changed .back"],
    ["lattice", ".result .body"],
  ] as const) {
    const svg = await exported(visitor, subject, "SVG");
    const alone = await visitor.page.context().newPage();
    await alone.setContent(svg);
    const fills = [visitor.page, alone].map((page) =>
      page
        .locator(`svg ${part}`)
        .first()
        .evaluate((shape) => getComputedStyle(shape).fill),
    );
    assert.equal(await fills[1], await fills[0]);
    assert.match(svg, /^<svg xmlns="http:\/\/www.w3.org\/2000\/svg"/);
    await alone.close();
  }
});

test("the state graph is coloured and labelled by a formula, and exported", async (t) => {
  const visitor = await check(t, "light.smv", light);
  await tab(visitor, "State graph").click();
  await shows(states(visitor), ["colour = red", "colour = green", "colour = amber"]);
  const formula = visitor.page.getByLabel("Formula to colour by");
  await formula.fill("EX color = red");
  await formula.press("Enter");
  await shows(visitor.page.getByRole("alert"), [/color/]);

  await formula.fill("EX colour = red");
  await formula.press("Enter");
  await shows(states(visitor), ["Tcolour = red", "Fcolour = green", "Tcolour = amber"]);
  await shows(states(visitor).and(visitor.page.locator(".bad")), ["Fcolour = green"]);
  assert.match(await exported(visitor, "states", "DOT"), /colour = green\\lEX colour = red: F/);
  assert.match(await exported(visitor, "states", "SVG"), /^<svg [^>]*width="\d+".*colour = amber/s);
});

test("the state graph pans and zooms by keyboard, mouse and touch", async (t) => {
  const visitor = await visit(t, { hasTouch: true });
  await visitor.open({ "light.smv": light });
  await tab(visitor, "State graph").click();
  const { page } = visitor;
  const place = async () => (await states(visitor).first().locator(".box").boundingBox()) ?? assert.fail();
  const frame = page.getByRole("application");
  const start = await place();
  await frame.press("ArrowLeft");
  assert.equal(Math.round((await place()).x - start.x), 60);
  await frame.press("+");
  assert.ok((await place()).width > start.width * 1.2);
  await frame.press("0");
  assert.deepEqual(await place(), start);

  await page.mouse.move(start.x + 5, start.y + 5);
  await page.mouse.down();
  await page.mouse.move(start.x + 45, start.y + 5, { steps: 4 });
  await page.mouse.up();
  assert.equal(Math.round((await place()).x - start.x), 40);
  assert.equal(await page.getByRole("group", { name: "Selected state" }).count(), 0);

  const touches = await page.context().newCDPSession(page);
  for (const [type, gap] of [
    ["touchStart", 40],
    ["touchMove", 60],
    ["touchMove", 80],
  ] as const) {
    const touchPoints = [0, gap].map((shift, id) => ({ id, x: start.x + shift, y: start.y }));
    await touches.send("Input.dispatchTouchEvent", { type, touchPoints });
  }
  await touches.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  assert.ok((await place()).width > start.width * 1.4);
});

test("a large state graph grows on demand, or is projected", async (t) => {
  const visitor = await check(t, "count.smv", `${counter(1000)}VAR odd : boolean; INVAR odd = (n mod 2 = 1)`);
  await tab(visitor, "State graph").click();
  await shows(states(visitor).and(visitor.page.locator(".open")), [/^n = 24/]);
  await visitor.button("Previous node").click();
  await visitor.button("Add its successors").click();
  await shows(states(visitor).and(visitor.page.locator(".open")), [/^n = 25/]);

  await visitor.page.getByText("Merge states").click();
  await visitor.page.getByRole("checkbox", { name: "odd" }).check();
  await shows(states(visitor), ["odd = false", "odd = true"]);
});

test("the model's facts list its variables, and measure it on request", async (t) => {
  const visitor = await check(t, "relay.gc", relay);
  await tab(visitor, "Model facts").click();
  await shows(visitor.page.getByRole("table", { name: "Variables" }).locator("tbody th"), [
    "done[0]",
    "done[1]",
  ]);
  await visitor.button("Count the states").click();
  await visitor.button("Measure the diameter").click();
  await visitor.page.getByText("3 reachable, 1 initial, 4 possible").waitFor();
  await visitor.page.getByText("2 steps from the start").waitFor();
});

test("a measure that would never end can be stopped, and the next one is answered", async (t) => {
  const visitor = await check(t, "endless.smv", endless.replace(/SPEC.*/, ""));
  await tab(visitor, "Model facts").click();
  await visitor.button("Measure the diameter").click();
  await visitor.button("Stop").click();
  await visitor.page.getByText("Cancelled.").waitFor();

  await visitor.append("INVAR !b2");
  await visitor.button("Count the states").click();
  await visitor.page.getByText("4 reachable, 1 initial").waitFor();
});

for (const colorScheme of ["light", "dark"] as const) {
  test(`every view fits a phone and passes axe-core in the ${colorScheme} theme`, async (t) => {
    const visitor = await visit(t, { viewport: { width: 375, height: 667 }, colorScheme });
    await visitor.open({ "partial.gc": `${example("partial.gc")}LTLSPEC G light` });
    await visitor.settled();
    await visitor.rows.last().click();
    const views = ["Table", "Lanes", "Graph", "Proof", "Uncertainty", "Blame", "Vacuity", "Depends on"];
    for (const name of [...views, "Simulator", "State graph", "Model facts"]) {
      await tab(visitor, name).click();
      await shows(visitor.page.locator('.results :is(.waiting, [aria-busy="true"])'), []);
      assert.deepEqual(await barriers(visitor), [], name);
      assert.equal(await visitor.page.evaluate(() => document.documentElement.scrollWidth), 375, name);
    }
  });
}
