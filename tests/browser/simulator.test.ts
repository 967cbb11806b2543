import assert from "node:assert/strict";
import { test } from "node:test";
import { check, example, exported, shows, tab } from "./support/inspecting.ts";
import { counter, endless, light } from "./support/models.ts";
import { type Visitor, visit } from "./support/visitor.ts";

const choices = (visitor: Visitor) => visitor.page.locator(".choice");
const current = (visitor: Visitor) => visitor.page.getByRole("group", { name: "Current state" });

async function enter(visitor: Visitor, label: string, text: string): Promise<void> {
  const input = visitor.page.getByLabel(label, { exact: true });
  await input.fill(text);
  await input.press("Enter");
}

test("steps are offered with their weights, taken by keyboard, and taken back", async (t) => {
  const visitor = await check(t, "routes.gc", example("routes.gc"));
  await tab(visitor, "Simulator").click();
  await choices(visitor).click();
  await shows(choices(visitor), ["Tmain_roadplace = bridge", "PTold_roadplace = ford"]);
  await visitor.page.keyboard.press("Enter");
  await shows(current(visitor), ["State 2place = bridge"]);

  await visitor.button("Back").click();
  await shows(current(visitor), ["State 1place = home"]);
  await choices(visitor).filter({ hasText: "old_road" }).click();
  await shows(visitor.trace.locator(".state .chip text"), ["place = home", "place = ford"]);
});

test("very many steps can be narrowed, and a wrong name is refused", async (t) => {
  const visitor = await check(t, "any.smv", "MODULE main VAR a : 0..999; b : 0..999;");
  await tab(visitor, "Simulator").click();
  await visitor.page.getByRole("heading", { name: "Choose an initial state of 1,000,000" }).waitFor();
  await enter(visitor, "Required value", "a = 7");
  await enter(visitor, "Required value", "c = 1");
  await visitor.page.getByText("There is no variable").waitFor();
  await visitor.button("Stop requiring c = 1").click();
  await enter(visitor, "Required value", "b = 512");
  await shows(choices(visitor), ["a = 7 b = 512"]);
});

test("a random run depends on its seed alone", async (t) => {
  const visitor = await check(t, "peterson.gc", example("peterson.gc"));
  await tab(visitor, "Simulator").click();
  await visitor.page.getByLabel("Steps", { exact: true }).fill("40");
  const runs = [];
  for (const seed of ["5", "6", "5"]) {
    await enter(visitor, "Seed", seed);
    await shows(current(visitor).getByRole("heading"), ["State 41"]);
    runs.push(await exported(visitor, "trace", "CSV"));
    await visitor.button("Start again").click();
  }
  assert.equal(runs[0], runs[2]);
  assert.notEqual(runs[0], runs[1]);
});

test("a watch follows the state, and a mistyped one loses nothing", async (t) => {
  const visitor = await check(t, "light.smv", light);
  await tab(visitor, "Simulator").click();
  await choices(visitor).click();
  await enter(visitor, "New watch", "AX colour = amber");
  await enter(visitor, "New watch", "color = red");
  const readings = visitor.page.locator(".reading");
  await shows(visitor.page.getByRole("alert"), [/color.*Hint.*colour/]);
  await shows(readings, ["F", ""]);

  await choices(visitor).filter({ hasText: "green" }).click();
  await enter(visitor, "Watch 2", "colour = red");
  await shows(readings, ["T", "F"]);
  await shows(current(visitor), ["State 2colour = green"]);
});

test("a simulation starts from a counterexample's state, and outlives a new property but not a new model", async (t) => {
  const visitor = await check(t, "count.smv", `${counter(5)}SPEC AG n < 4\n`);
  await visitor.trace.locator(".number").nth(2).click();
  await visitor.button("Simulate from here").click();
  await shows(current(visitor), ["State 3n = 2"]);

  await tab(visitor, "Properties").click();
  await visitor.add("property", "EF n = 5");
  await tab(visitor, "Simulator").click();
  await shows(choices(visitor), ["Tn = 3"]);
  await visitor.append("INVAR n != 1");
  await visitor.page.getByText("The model has changed").waitFor();
  assert.equal(await choices(visitor).count(), 0);
});

test("the simulator answers while a long check runs", async (t) => {
  const visitor = await visit(t);
  await visitor.open({ "endless.smv": endless });
  await tab(visitor, "Simulator").click();
  await choices(visitor).click();
  await shows(choices(visitor), ["Tb0 = true"]);
  assert.equal(await visitor.status.getAttribute("aria-busy"), "true");
});
