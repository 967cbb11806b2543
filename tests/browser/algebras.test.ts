import assert from "node:assert/strict";
import { type TestContext, test } from "node:test";
import { chainAlgebra } from "./support/models.ts";
import { visit } from "./support/visitor.ts";

const idle = "NAME idle VAR p : boolean; INIT p RULES true : skip";

async function openEditor(t: TestContext, example?: string) {
  const visitor = await visit(t);
  await (example ? visitor.openExample(example) : visitor.open({ "idle.gc": idle }));
  await visitor.settled();
  await visitor.button("Edit the algebra").click();
  const dialog = visitor.page.getByRole("dialog");
  const define = async (values: string, order: string, negation: string) => {
    for (const [label, text] of Object.entries({ Values: values, Order: order, Negation: negation })) {
      await dialog.getByRole("textbox", { name: label }).fill(text);
    }
  };
  return { visitor, dialog, define, laws: dialog.getByRole("list", { name: "Laws" }) };
}

test("a lattice is drawn and tabulated as it is typed, and then used", async (t) => {
  const { visitor, dialog, define, laws } = await openEditor(t);
  await define("no, so, yes", "no < so < yes", "no <-> yes\nso <-> so");
  await laws.getByText("These 3 values obey every law").waitFor();
  assert.deepEqual(await dialog.locator(".node").allTextContents(), ["no", "so", "yes"]);
  const cells = await dialog.getByRole("table", { name: "and" }).getByRole("cell").allTextContents();
  assert.equal(cells.join(" "), "no no no no so so no so yes");

  await visitor.button("Close").click();
  await visitor.button("Edit the algebra").click();
  await visitor.button("Use this algebra").click();
  await visitor.add("property", "AG (p & so)");
  assert.deepEqual(await visitor.results(), ["partial so"]);
});

test("the values that break a law are named and marked", async (t) => {
  const { visitor, dialog, define, laws } = await openEditor(t);
  const cases = [
    ["F < a < T, F < b < T, F < c < T", "F <-> T, a <-> a, b <-> b, c <-> c", "not distributive", "a b c"],
    ["F < a < b < c < T", "F <-> T, a <-> b, c <-> c", "a is below c, but", "a c"],
    ["F < a < b < c, b < T", "F <-> T, a <-> c, b <-> b", "c and T have no least value above", "T c"],
    ["F < a < b < c < T", "F <-> T, a <-> c", "b has no negation", "b"],
    ["F < a < b < c < T < F", "F <-> T, a <-> c, b <-> b", "each above the other", ""],
  ] as const;
  for (const [order, negation, flaw, culprits] of cases) {
    await define("F a b c T", order, negation);
    await laws.getByText(flaw).waitFor();
    assert.equal((await dialog.locator(".marked text").allTextContents()).sort().join(" "), culprits, flaw);
    assert.ok(await visitor.button("Use this algebra").isDisabled());
  }
});

test("a product is exported as GXL, which the checker reads", async (t) => {
  const { visitor, laws } = await openEditor(t);
  await visitor.button("Multiply by it").click();
  await laws.getByText("These 6 values").waitFor();
  const { name, text } = await visitor.download("Export GXL");
  await visitor.button("Close").click();

  await visitor.open({ "again.gc": `${idle} SPEC !TM SPEC FT | TM`, [name]: text });
  assert.deepEqual(await visitor.results(), ["partial FM", "holds TT"]);
});

test("an imported file may break a law, but must be GXL", async (t) => {
  const { visitor, dialog, laws } = await openEditor(t);
  const broken = chainAlgebra(["low", "mid", "high"]).replace("from='mid' to='mid'", "from='mid' to='low'");
  await visitor.load("Import GXL", "broken.xml", broken);
  await laws.getByText("!mid is low, but !low is high").waitFor();
  await visitor.load("Import GXL", "cut.xml", broken.slice(0, -8));
  assert.match(await dialog.getByRole("alert").innerText(), /cut.xml could not be read/);
  assert.equal(await dialog.getByLabel("Values", { exact: true }).inputValue(), "low, mid, high");
});

test("an edited algebra still answers the model's link to its file", async (t) => {
  const { visitor } = await openEditor(t, "release.gc");
  const results = await visitor.results();
  await visitor.button("Use this algebra").click();
  assert.deepEqual(await visitor.results(), results);
  assert.ok(await visitor.button("confidence.xml").isVisible());
});
