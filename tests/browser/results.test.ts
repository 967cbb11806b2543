import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { chainAlgebra, counter, light } from "./support/models.ts";
import { visit } from "./support/visitor.ts";

test("the page opens on an example that is already checked and explained", async (t) => {
  const visitor = await visit(t);
  assert.notDeepEqual(await visitor.results(), []);
  assert.ok(await visitor.lattice.isVisible());
  assert.ok(await visitor.trace.isVisible());
});

test("every example is in the gallery, and it and each template get results", async (t) => {
  const visitor = await visit(t);
  const examples = readdirSync("examples").filter((name) => /\.(gc|smv|xml|tla)$/.test(name));
  for (const file of [...examples, "model.gc", "model.smv"]) {
    await visitor.openExample(file);
    await visitor.button(file).waitFor();
    assert.notDeepEqual(await visitor.results(), [], file);
  }
});

test("a failing property shows its value on the lattice and its loop in the graph", async (t) => {
  const visitor = await visit(t);
  await visitor.open({ "light.smv": light });
  assert.deepEqual(await visitor.results(), ["holds T", "fails F"]);

  await visitor.rows.nth(0).click();
  assert.equal(await visitor.lattice.locator(".result").textContent(), "T");
  await visitor.page.keyboard.press("ArrowDown");
  assert.equal(await visitor.lattice.locator(".result").textContent(), "F");
  assert.equal(await visitor.lattice.locator(".node:has(.negation)").textContent(), "T");
  assert.match((await visitor.trace.textContent()) ?? "", /colour = red.*back to state 1/s);
  assert.equal(await visitor.trace.locator(".loop").count(), 1);
});

test("a puzzle's solution highlights what changes and does not read as a defect", async (t) => {
  const visitor = await visit(t);
  await visitor.open({ "puzzle.smv": `${counter(2)}FROZENVAR k : 7..7;\nSPEC !EF n = 2` });
  assert.deepEqual(await visitor.results(), ["fails F"]);
  assert.equal(await visitor.status.innerText(), "1 goal reached");
  assert.deepEqual(await visitor.trace.locator(".changed text").allTextContents(), ["n = 1", "n = 2"]);
});

test("a mistake is underlined and listed, and the old results lose their hooks", async (t) => {
  const visitor = await visit(t);
  await visitor.open({ "light.smv": light });
  await visitor.settled();
  await visitor.append("SPEC /-- 𝔹 --/ AG color = red");

  assert.deepEqual(await visitor.results(), []);
  assert.equal(await visitor.rows.filter({ hasText: "out of date" }).count(), 2);
  assert.equal(await visitor.page.locator(".cm-lintRange-error").textContent(), "color");
  const problems = visitor.page.getByRole("group", { name: "Problems" });
  assert.match(await problems.innerText(), /Hint:.*colour/);

  await problems.getByRole("button", { name: "line 8" }).click();
  await visitor.page.keyboard.insertText("colour");
  assert.deepEqual(await visitor.results(), ["holds T", "fails F", "fails F"]);
});

test("typed formulas are checked, and a mistake in one is shown at its input", async (t) => {
  const visitor = await visit(t);
  await visitor.open({ "light.smv": light });
  await visitor.add("property", "EF colour = blue");
  assert.deepEqual(await visitor.results(), []);
  const input = visitor.page.getByRole("textbox", { name: "property 1" });
  assert.equal(await input.getAttribute("aria-invalid"), "true");
  assert.equal(await visitor.page.locator("mark").textContent(), "blue");

  await input.fill("EF colour = amber");
  assert.deepEqual(await visitor.results(), ["holds T", "fails F", "holds T"]);
  await visitor.add("fairness constraint", "colour != red");
  assert.deepEqual(await visitor.results(), ["holds T", "holds T", "holds T"]);
  await visitor.button("Remove property 1").click();
  assert.deepEqual(await visitor.results(), ["holds T", "holds T"]);
});

test("a dead end is reported with its path until it is allowed", async (t) => {
  const visitor = await visit(t);
  await visitor.open({ "once.gc": "NAME once VAR done : boolean; INIT !done RULES !done : done := true" });
  await visitor.settled();
  assert.match(await visitor.status.innerText(), /Dead end/);
  assert.equal(await visitor.trace.locator(".state").count(), 2);

  await visitor.page.getByLabel("Allow dead ends").check();
  await visitor.page.getByLabel("Count states").check();
  await visitor.settled();
  assert.match(await visitor.status.innerText(), /^No properties yet\s+2 reachable states$/);
});

test("an undefined value comes with the path to it", async (t) => {
  const visitor = await visit(t);
  await visitor.open({
    "over.smv": "MODULE main VAR n : 0..2; ASSIGN init(n) := 0; next(n) := n + 1; SPEC TRUE",
  });
  assert.deepEqual(await visitor.results(), []);
  assert.match((await visitor.trace.textContent()) ?? "", /n = 0.*n = 1.*n = 2/s);
});

test("several SMV files form one model, and a problem leads to its tab", async (t) => {
  const visitor = await visit(t);
  const cell = "\ufeffMODULE cell\r\nVAR on : boolean;\r\nASSIGN init(on) := FALSE; next(on) := !on;\r\n";
  await visitor.open({
    "main.smv": "MODULE main VAR c : cell; SPEC AF c.on",
    "cell.smv": Buffer.from(cell, "utf16le"),
  });
  assert.deepEqual(await visitor.results(), ["holds T"]);

  await visitor.button("cell.smv").click();
  await visitor.append("INVAR off");
  await visitor.button("main.smv").click();
  await visitor.button("cell.smv, line 4").click();
  assert.match(await visitor.editor.innerText(), /^MODULE cell.*INVAR off$/s);
});

test("the algebra can be chosen from the menu or opened from a file", async (t) => {
  const visitor = await visit(t);
  await visitor.open({ "idle.gc": "NAME idle VAR p : boolean; INIT p RULES true : skip SPEC AG p" });
  await visitor.page.getByLabel("Algebra", { exact: true }).selectOption("2x2");
  assert.deepEqual(await visitor.results(), ["holds TT"]);

  await visitor.open({ "grades.xml": chainAlgebra(["never", "rarely", "often", "always"]) });
  await visitor.add("property", "p & often");
  assert.deepEqual(await visitor.results(), ["holds always", "partial often"]);
  assert.equal(await visitor.lattice.locator(".node:has(.negation)").textContent(), "rarely");
});

test("an XML model takes its algebra and properties from the files opened with it", async (t) => {
  const visitor = await visit(t);
  const model = `<gxl xmlns:xbel='www.cs.toronto.edu/xbel' xmlns:xlink='xlink'><graph ID='m'>
    <xbel:logic xlink:href='algebras/grades.xml'/>
    <node ID='a' xbel:initial='true'><attr type='prop' name='p' value='yes'/></node>
    <edge from='a' to='a'><attr name='weight' value='perhaps'/></edge></graph></gxl>`;
  await visitor.open({
    "loop.xml": model,
    "grades.xml": chainAlgebra(["no", "perhaps", "yes"]),
    "loop.ctl": "-- Only one\nEX p\n",
  });
  assert.deepEqual(await visitor.results(), ["partial perhaps"]);
  assert.equal(await visitor.trace.locator(".weight text").first().textContent(), "perhaps");
});

test("nothing sticks out of a phone's screen", async (t) => {
  const visitor = await visit(t, { viewport: { width: 375, height: 667 }, colorScheme: "dark" });
  assert.equal(await visitor.page.evaluate(() => document.documentElement.scrollWidth), 375);
  const graph = await visitor.trace.boundingBox();
  assert.ok(graph && graph.x + graph.width <= 375);
});
