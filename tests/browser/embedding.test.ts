import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { inflateSync } from "node:zlib";
import { type Message, Notes } from "./embedding/notes.ts";
import { endless, light } from "./support/models.ts";
import { type Visitor, visit } from "./support/visitor.ts";

const SANDBOX = 'sandbox="allow-scripts allow-same-origin"';
const NOTHING = {
  tertium: 1,
  type: "results",
  passed: false,
  dead_end: null,
  errors: [],
  properties: [],
  exercise: null,
};
const LIGHT = [
  { kind: "ctl", text: "AG (colour = amber -> AX colour = red)", verdict: "holds", value: "T" },
  { kind: "ctl", text: "AF colour = green", verdict: "fails", value: "F" },
];

async function frameHtml(visitor: Visitor): Promise<string> {
  await visitor.button("Embed in a page").click();
  const html = await visitor.page.getByLabel("HTML", { exact: true }).inputValue();
  await visitor.button("Close").click();
  return html;
}

test("a frame is edited, tells its parent, leaves saved work alone, and opens in full", async (t) => {
  const visitor = await visit(t, { expectedError: Notes.ADDRESS, serviceWorkers: "allow" });
  await visitor.open({ 'a"><b>.smv': light });
  const html = await frameHtml(visitor);
  await visitor.open({ "private.smv": light });
  await visitor.add("property", "EF colour = amber");
  await visitor.settled();
  const saved = () => visitor.page.evaluate(() => ({ ...localStorage }));
  const before = await saved();
  assert.match(JSON.stringify(before), /private\.smv/);

  // The two origins differ only in their ports, so the browser does not part their storage.
  const notes = await Notes.open(t, visitor, html);
  assert.equal(await notes.page.locator("iframe").getAttribute("title"), 'Tertium: a"><b>.smv');
  const checked = { ...NOTHING, status: "checked", dead_end: false, properties: LIGHT };
  assert.deepEqual(await notes.told("checked"), [{ ...NOTHING, status: "checking" }, checked]);
  assert.equal(await notes.frame.getByRole("button", { name: /Share|Your work|Continue/ }).count(), 0);
  await notes.page.evaluate('frames[0].postMessage({ tertium: 1, type: "ask" }, "*")');
  assert.deepEqual(await notes.told("checked"), [checked]);

  await notes.append("FAIRNESS colour = amberr");
  const [withdrawn, refused] = await notes.told("refused");
  assert.deepEqual(withdrawn, { ...NOTHING, status: "checking" });
  assert.deepEqual({ ...refused, errors: [] }, { ...NOTHING, status: "refused" });
  assert.match(String(refused?.errors), /amberr/);
  await notes.page.keyboard.press("Backspace");
  assert.equal((await notes.told("checked")).at(-1)?.passed, true);

  await notes.page.reload();
  assert.equal((await notes.told("checked")).at(-1)?.passed, true);
  assert.deepEqual(await saved(), before);

  const [tab] = await Promise.all([
    visitor.page.context().waitForEvent("page"),
    notes.press("Open in full page"),
  ]);
  await tab.getByRole("button", { name: "Share" }).waitFor();
  await tab.getByText("FAIRNESS colour = amber").waitFor();

  await notes.press("Discard edits");
  await notes.press("Discard them");
  assert.deepEqual((await notes.told("checked")).at(-1), checked);
  assert.deepEqual(await saved(), before);
});

test("a frame works in a sandbox with no storage, at any size, and never scrolls its parent", async (t) => {
  const visitor = await visit(t, { expectedError: new RegExp(`${Notes.ADDRESS.source}|allow-popups`) });
  await visitor.open({ "light.smv": light });
  await visitor.add("fairness constraint", "colour = red");
  await visitor.add("property", "AG colur = red");
  const html = (await frameHtml(visitor))
    .replace('loading="lazy"', SANDBOX)
    .replace("?embed", "?embed&theme=dark");
  await visitor.page.context().addInitScript(`for (const name of ["localStorage", "sessionStorage"]) {
    Object.defineProperty(window, name, { get() { throw new DOMException("Blocked", "SecurityError"); } });
  }`);

  const notes = await Notes.open(t, visitor, `<p style="height: 300vh">Far above</p>${html}`);
  await notes.told("refused");
  await notes.frame.getByRole("button", { name: "Remove property 1" }).waitFor();
  assert.equal(await notes.page.evaluate("scrollY"), 0);
  await notes.frame.getByRole("banner").getByText("1 fairness constraint").waitFor();
  await notes.press("Remove property 1");
  await notes.told("checked");
  await notes.frame.getByLabel("New property").fill("G F colour = red");
  await notes.page.keyboard.press("Enter");
  const typed = { kind: "ltl", text: "G F colour = red", verdict: "holds", value: "T" };
  assert.deepEqual((await notes.told("checked")).at(-1)?.properties, [...LIGHT, typed]);
  assert.equal(await notes.frame.getByRole("alert").count(), 0);

  await notes.frame.getByLabel("Settings").check();
  await notes.frame.getByLabel("Allow dead ends").waitFor();
  for (const width of [375, 760]) {
    await notes.page.setViewportSize({ width, height: 700 });
    assert.deepEqual(await notes.faults(), [], `at ${width} pixels`);
  }

  await notes.press("Open in full page");
  await visitor.page.goto(await notes.frame.getByLabel("Address").inputValue());
  await visitor.rows.filter({ hasText: typed.text }).waitFor();
});

test("a frame tells of a cancelled check, and shows no other model in place of a damaged link", async (t) => {
  const visitor = await visit(t, { expectedError: Notes.ADDRESS });
  await visitor.open({ "endless.smv": endless });
  await visitor.button("Cancel").click();
  const notes = await Notes.open(t, visitor, await frameHtml(visitor));
  await notes.press("Cancel");
  assert.deepEqual((await notes.told("stopped")).at(-1), { ...NOTHING, status: "stopped" });

  await notes.page.locator("iframe").evaluate((frame: HTMLIFrameElement) => {
    frame.src = frame.src.slice(0, -9);
  });
  const errors = ["This link is damaged, perhaps cut short. Ask for it again, whole."];
  assert.deepEqual(await notes.told("refused"), [{ ...NOTHING, status: "refused", errors }]);
  assert.deepEqual(await notes.frame.locator("body").allInnerTexts(), errors);
});

test("an exercise's frame tells of its tasks, and of no secret, name or other work", async (t) => {
  const lecturer = await visit(t, { expectedError: Notes.ADDRESS });
  await lecturer.open({ "exercise.toml": readFileSync("web/app/templates/exercise.toml") });
  await lecturer.settled();
  const html = await frameHtml(lecturer);
  const link = /#[^"]+/.exec(html)?.[0] ?? "";
  const content = inflateSync(Buffer.from(link.replace("#exercise1=", ""), "base64url")).toString();
  assert.deepEqual([content.includes("A lamp"), content.includes("G F on")], [true, false]);

  // The same browser has begun the exercise in the full page.
  await lecturer.page.evaluate(`location.hash = "${link}"`);
  await lecturer.button("Hand in").click();
  await lecturer.page.getByLabel("Your name").fill("Student One");
  await lecturer.button("Close").click();
  await lecturer.page.waitForFunction('JSON.stringify(localStorage).includes("Student One")');

  const notes = await Notes.open(t, lecturer, html);
  const outcomes = (message?: Message) => message?.exercise?.tasks.map(({ outcome }) => outcome);
  const first = (await notes.told("checked")).at(-1);
  assert.deepEqual(outcomes(first), ["wrong", "unanswered", "unanswered", "unanswered"]);
  assert.equal(first?.exercise?.tasks[0]?.message, "The model fails 1 of 2 checks.");
  assert.deepEqual([first?.passed, first?.exercise?.score, first?.exercise?.max_score], [false, 0, 8]);

  await notes.frame.locator(".task > h3 > button").nth(1).click();
  await notes.frame.getByLabel("Your LTL formula").fill("G (F on | X on)");
  assert.equal(outcomes((await notes.told("checking")).at(-1))?.[1], null);
  await notes.press("Check");
  assert.equal(outcomes((await notes.told("checked")).at(-1))?.[1], "provisional");
  for (const width of [375, 760]) {
    await notes.page.setViewportSize({ width, height: 700 });
    assert.deepEqual(await notes.faults(), [], `at ${width} pixels`);
  }

  await notes.press("Hand in");
  assert.equal(await notes.frame.getByLabel("Your name").inputValue(), "");
  await notes.frame.getByLabel("Your name").fill("Student Two");
  assert.match(await notes.frame.getByLabel("Hand-in link").inputValue(), /logic\/#handin1=/);
  assert.deepEqual(await notes.page.evaluate("heard"), []);
  await notes.page.reload();
  const again = await notes.told("checked");
  assert.equal(outcomes(again.at(-1))?.[1], "provisional");
  assert.doesNotMatch(JSON.stringify(again), /Student/);

  const [tab] = await Promise.all([
    notes.page.context().waitForEvent("page"),
    notes.press("Open in full page"),
  ]);
  assert.equal(await tab.getByLabel("Your LTL formula").inputValue(), "G (F on | X on)");
});
