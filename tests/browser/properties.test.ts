import assert from "node:assert/strict";
import { test } from "node:test";
import { light } from "./support/models.ts";
import { visit } from "./support/visitor.ts";

test("a history is loaded once, and saved with what was typed since", async (t) => {
  const visitor = await visit(t);
  await visitor.open({ "light.smv": light });
  await visitor.load("Load properties", "old.txt", "-- Mine\r\nEF colour = amber\r\n");
  await visitor.rows.nth(2).waitFor();
  await visitor.load("Load properties", "new.txt", "EF colour = amber\n\nG colour = red");
  await visitor.rows.nth(3).waitFor();
  await visitor.add("property", "EX colour = green");
  assert.deepEqual(await visitor.results(), ["holds T", "fails F", "holds T", "fails F", "holds T"]);
  assert.deepEqual(await visitor.download("Save the typed properties"), {
    name: "light.ctl",
    text: "EF colour = amber\nG colour = red\nEX colour = green\n",
  });
});

test("a file with no formula is refused, and the results come back", async (t) => {
  const visitor = await visit(t);
  const results = await visitor.results();
  await visitor.load("Load properties", "empty.ctl", "-- Nothing\n");
  assert.match(await visitor.page.getByRole("alert").innerText(), /no formula in empty.ctl/);
  assert.deepEqual(await visitor.results(), results);
});

test("fairness constraints are switched one by one, and keep their switches in a file", async (t) => {
  const visitor = await visit(t);
  await visitor.open({ "light.smv": light });
  await visitor.add("fairness constraint", "colour = amber");
  await visitor.add("fairness constraint", "colour = red");
  assert.deepEqual(await visitor.results(), ["holds T", "holds T"]);
  await visitor.page.getByLabel("On: colour = amber").uncheck();
  assert.deepEqual(await visitor.results(), ["holds T", "fails F"]);
  const { name, text } = await visitor.download("Save the constraints");
  assert.equal(text, "-- off: colour = amber\ncolour = red\n");

  await visitor.open({ "again.smv": light, [name]: text });
  assert.deepEqual(await visitor.results(), ["holds T", "fails F"]);
  await visitor.page.getByLabel("On: colour = amber").check();
  assert.deepEqual(await visitor.results(), ["holds T", "holds T"]);
});

test("a mistake is shown at its own constraint when an earlier one is off", async (t) => {
  const visitor = await visit(t);
  await visitor.open({ "light.smv": light, "light.fair": "-- off: nonsense\ncolour = blue" });
  await visitor.settled();
  assert.equal(await visitor.page.locator('input[aria-invalid="true"]').inputValue(), "colour = blue");
});

test("macros serve properties and constraints, and are saved and loaded", async (t) => {
  const visitor = await visit(t);
  await visitor.open({ "light.smv": light });
  await visitor.button("Macros").click();
  await visitor.append("moving := colour != red;");
  await visitor.add("property", "responds(colour = red, moving)");
  assert.deepEqual(await visitor.results(), ["holds T", "fails F", "fails F"]);
  await visitor.add("fairness constraint", "moving");
  assert.deepEqual(await visitor.results(), ["holds T", "holds T", "holds T"]);
  const { text } = await visitor.download("Download this file");

  await visitor.open({ "again.smv": light });
  await visitor.load("Load macros", "mine.txt", text.replace("!= red", "!= rde"));
  await visitor.button("mine.txt.macros").waitFor();
  await visitor.add("property", "EF moving");
  await visitor.page.getByRole("button", { name: "mine.txt.macros, line 6" }).first().click();
  await visitor.page.keyboard.insertText("red");
  assert.deepEqual(await visitor.results(), ["holds T", "fails F", "holds T"]);
});

test("a typed property can be marked as expected to fail", async (t) => {
  const visitor = await visit(t);
  await visitor.open({ "light.smv": light });
  await visitor.add("property", "AG colour = red");
  await visitor.settled();
  await visitor.page.getByLabel("Should fail").check();
  await visitor.settled();
  assert.match(await visitor.rows.nth(2).innerText(), /expected/i);
  assert.equal(
    (await visitor.download("Save the typed properties")).text,
    "AG colour = red -- expect: fails\n",
  );
});

test("a mistake in a typed formula is undone or mended by one click, and so is a removal", async (t) => {
  const visitor = await visit(t);
  const input = visitor.page.getByRole("textbox", { name: "property 1" });
  await visitor.open({ "light.smv": light });
  await visitor.add("property", "EF colour = amber");
  await visitor.settled();
  for (const attempt of ["EF (", "EF (("]) {
    await input.fill(attempt);
    assert.deepEqual(await visitor.results(), []);
  }
  await visitor.button("Undo my last change").click();
  assert.equal((await visitor.results()).length, 3);
  assert.equal(await input.inputValue(), "EF colour = amber");

  await input.fill("EF color = green");
  await visitor.button("Write colour").click();
  assert.equal((await visitor.results()).length, 3);
  await visitor.button("Remove property 1").click();
  await visitor.button("Undo").click();
  await visitor.settled();
  assert.match(await visitor.rows.nth(2).innerText(), /EF colour = green/);
});

test("the picker writes a pattern in either logic, and says what it means", async (t) => {
  const visitor = await visit(t);
  const dialog = visitor.page.getByRole("dialog");
  await visitor.open({ "light.smv": light });
  for (const logic of ["CTL", "LTL"]) {
    await visitor.button("Use a pattern").click();
    await dialog.getByLabel("Pattern", { exact: true }).selectOption("Existence: at some time P");
    await dialog.getByLabel("Scope").selectOption("Between Q and R");
    await dialog.getByLabel("Condition P").fill("colour = green");
    await dialog.getByLabel("Condition Q").fill("colour = red");
    assert.ok(await visitor.button("Add this property").isDisabled());
    await dialog.getByLabel("Condition R").fill("colour = amber");
    await dialog.getByLabel(logic).check();
    assert.match(await dialog.innerText(), /from a colour = red until.*colour = green is true at some time/);
    await visitor.button("Add this property").click();
  }
  assert.deepEqual(await visitor.results(), ["holds T", "fails F", "holds T", "holds T"]);
  assert.match(await visitor.rows.nth(2).innerText(), /AG \(/);
  assert.match(await visitor.rows.nth(3).innerText(), /\bG \(/);
});

test("the picker offers only LTL where it has no exact CTL", async (t) => {
  const visitor = await visit(t);
  const dialog = visitor.page.getByRole("dialog");
  await visitor.button("Use a pattern").click();
  await dialog.getByLabel("Pattern", { exact: true }).selectOption({ index: 10 });
  await dialog.getByText("no CTL formula that means exactly this").waitFor();
  assert.ok(await dialog.getByLabel("CTL").isDisabled());
  assert.ok(await dialog.getByLabel("LTL").isChecked());
});
