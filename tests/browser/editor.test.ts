import assert from "node:assert/strict";
import { test } from "node:test";
import type { Locator } from "playwright-core";
import { endless, light, times } from "./support/models.ts";
import { type Visitor, visit } from "./support/visitor.ts";

const main = "MODULE main\nVAR door : gate;\nSPEC EF door.wide\n";
const gate = "MODULE gate\nVAR angle : 0..3; -- in quarter turns\nDEFINE wide := angle > 1;\n";

function styled(visitor: Visitor, style: string, text: string): Locator {
  return visitor.editor.locator(`.token-${style}`).getByText(text, { exact: true }).first();
}

function lineWith(visitor: Visitor, text: string): Locator {
  return visitor.editor.locator(".cm-line", { hasText: text });
}

/** The middle of the last of a line's characters. */
function endOf(line: Locator): Promise<{ x: number; y: number }> {
  return line.evaluate((element) => {
    const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    const last = walker.lastChild() as Text;
    const range = new Range();
    range.setStart(last, last.length - 1);
    range.setEnd(last, last.length);
    const { x, y, width, height } = range.getBoundingClientRect();
    return { x: x + width / 2, y: y + height / 2 };
  });
}

async function showsInEditor(visitor: Visitor, selector: string): Promise<void> {
  await visitor.page.waitForFunction((selector) => {
    const [place, frame] = [selector, ".editor"].map((it) =>
      document.querySelector(it)?.getBoundingClientRect(),
    );
    return place && frame && place.top >= frame.top && place.bottom <= frame.bottom;
  }, selector);
}

function selection(visitor: Visitor): Promise<string> {
  return visitor.page.evaluate(() => String(getSelection()));
}

test("each language is highlighted by its own words, also far down a file", async (t) => {
  const visitor = await visit(t);
  await visitor.open({ "long.smv": `${light}${times(3000, (n) => `-- note ${n}`)}\nLTLSPEC G TRUE` });
  await styled(visitor, "keyword", "case").waitFor();
  await styled(visitor, "value", "amber").waitFor();
  await visitor.editor.press("ControlOrMeta+End");
  await styled(visitor, "temporal", "G").waitFor();

  await visitor.open({ "m.gc": "VAR case : boolean;\nRULES rule go : case := true" });
  await styled(visitor, "keyword", "rule").waitFor();
  assert.equal(await styled(visitor, "keyword", "case").count(), 0);

  await visitor.open({ "m.xml": "<gxl><graph><!-- é😀 --><node ID='a' initial='true'/></graph></gxl>" });
  await styled(visitor, "value", "'a'").waitFor();
  await visitor.editor.press("ControlOrMeta+/");
  assert.match(await visitor.editor.innerText(), /^<!-- <gxl>/);
});

test("a mistake is mended from the list, its underline or the keyboard, and that can be undone", async (t) => {
  const visitor = await visit(t);
  await visitor.open({ "light.smv": light });
  await visitor.append("SPEC EF colour = ambr");
  const underline = visitor.editor.locator(".cm-lintRange-error");
  const fromList = () =>
    visitor.page.getByRole("group", { name: "Problems" }).getByText("Write amber").click();
  const fromUnderline = async () => {
    await underline.hover();
    await visitor.page.locator(".cm-tooltip").getByText("Write amber").click();
  };
  for (const mend of [fromList, fromUnderline, () => visitor.editor.press("ControlOrMeta+.")]) {
    await visitor.settled();
    assert.equal(await underline.textContent(), "ambr");
    await mend();
    assert.deepEqual(await visitor.results(), ["holds T", "fails F", "holds T"]);
    await visitor.editor.press("ControlOrMeta+z");
  }
});

test("a new problem does not hide the line that is being typed", async (t) => {
  const visitor = await visit(t);
  await visitor.open({ "long.smv": `${light}${times(200, () => "--")}` });
  await visitor.append("\nSPEC typo");
  await showsInEditor(visitor, ".cm-lintRange-error");
});

test("completion offers members and values in a broken line, while an endless check runs", async (t) => {
  const visitor = await visit(t);
  await visitor.open({ "m.smv": `${gate}${endless}VAR door : gate; mood : {calm, cross};\n` });
  await visitor.page.getByRole("option", { name: /AF b59/ }).waitFor();
  const offers = visitor.page.getByRole("listbox", { name: "Completions" }).locator(".cm-completionLabel");
  await visitor.editor.press("ControlOrMeta+End");
  await visitor.editor.press("Control+Space");
  await offers.getByText("ASSIGN").waitFor();
  assert.equal(await visitor.status.getAttribute("aria-busy"), "true");

  await visitor.page.keyboard.type("SPEC AG (door.");
  await offers.getByText("wide").waitFor();
  assert.deepEqual(await offers.allTextContents(), ["angle", "wide"]);
  await offers.getByText("wide").click();
  await visitor.page.keyboard.type(" -> mood = c");
  await offers.getByText("cross").waitFor();
  assert.deepEqual((await offers.allTextContents()).slice(0, 2), ["calm", "cross"]);
  await offers.getByText("cross").click();
  assert.equal(await lineWith(visitor, "SPEC AG").textContent(), "SPEC AG (door.wide -> mood = cross)");
});

test("hover tells the type of a name, by mouse and by keyboard", async (t) => {
  const visitor = await visit(t);
  await visitor.open({ "main.smv": main, "gate.smv": gate });
  await visitor.settled();
  const card = visitor.page.locator(".name-card");
  const { x, y } = await endOf(lineWith(visitor, "door.wide"));
  await visitor.page.mouse.move(x, y);
  assert.match(await card.innerText(), /^wide := angle > 1\s+A definition; it is a boolean\.$/);

  await visitor.append("SPEC door.angle");
  await visitor.editor.press("ControlOrMeta+i");
  await card.getByText("angle : 0..3").waitFor();
  assert.match(await card.innerText(), /in quarter turns$/);
});

test("F12 and a click with Ctrl go to a definition in another file", async (t) => {
  const visitor = await visit(t);
  await visitor.open({ "main.smv": main, "gate.smv": gate });
  await visitor.settled();
  const { x, y } = await endOf(lineWith(visitor, "door.wide"));
  await visitor.page.keyboard.down("ControlOrMeta");
  await visitor.page.mouse.click(x, y);
  await visitor.page.keyboard.up("ControlOrMeta");
  await lineWith(visitor, "MODULE gate").waitFor();
  assert.equal(await selection(visitor), "wide");
  assert.match(await visitor.page.locator(".tab-bar .shown").innerText(), /gate\.smv/);

  await visitor.button("main.smv").click();
  await visitor.append("SPEC door.angle");
  await visitor.editor.press("F12");
  await lineWith(visitor, "MODULE gate").waitFor();
  assert.equal(await selection(visitor), "angle");
});

test("each verdict stands beside its line, selects its row, and shows when it is out of date", async (t) => {
  const visitor = await visit(t);
  await visitor.open({ "light.smv": light.trimEnd() });
  const beside = (text: string, name: string) =>
    lineWith(visitor, text).getByRole("button", { name, exact: true });
  await beside("SPEC AG", "Result: holds").click();
  await visitor.rows.first().and(visitor.page.locator('[aria-selected="true"]')).waitFor();

  await visitor.append("\nSPEC (");
  await visitor.settled();
  await beside("SPEC AF", "Result: fails, out of date").waitFor();
  await visitor.append("colour = red)");
  await beside("SPEC AF", "Result: fails").waitFor();
  await beside("SPEC (colour = red)", "Result: holds").waitFor();
});

test("the part of a property that does not matter is underlined", async (t) => {
  const visitor = await visit(t);
  await visitor.open({
    "m.gc": "VAR a : boolean; b : boolean; INIT !a RULES true : b := !b\nSPEC AG (a -> AX b)",
  });
  const parts = visitor.editor.locator(".vacuous-part");
  await parts.first().waitFor();
  assert.equal((await parts.allTextContents()).join(""), "AX b");
  await visitor.editor.getByRole("button", { name: "Result: holds, vacuous" }).waitFor();
});

test("the rule of the selected step is lit and brought into view, and the focus stays", async (t) => {
  const visitor = await visit(t);
  const rules = `rule first when n = 0 : n := 1\n${times(200, () => "--")}\nrule second when n > 0 : n := 2`;
  await visitor.open({ "m.gc": `VAR n : 0..2; INIT n = 0 RULES\n${rules}\nSPEC AG n < 2` });
  await visitor.settled();
  const lit = visitor.editor.locator(".lit-place");
  for (const rule of ["rule first", "rule second"]) {
    await visitor.button("Next state").click();
    await lineWith(visitor, rule).locator(".lit-place").first().waitFor();
    assert.match((await lit.allTextContents()).join(""), new RegExp(`^${rule} .* := \\d$`));
    await showsInEditor(visitor, ".lit-place");
    assert.equal(await visitor.page.locator(".cm-focused").count(), 0);
  }
});

test("macros get the same help, and may nest up to their limit", async (t) => {
  const visitor = await visit(t);
  await visitor.open({ "light.smv": light });
  const chain = times(62, (n) => `m${n + 1} := EX m${n};`);
  await visitor.button("Macros").click();
  await visitor.append(`\nm0 := colour = red;\n${chain}\nlast := m1`);
  await styled(visitor, "temporal", "EX").waitFor();
  await visitor.add("property", "m62");
  assert.deepEqual(await visitor.results(), ["holds T", "fails F", "holds T"]);
  await visitor.append(" & colour");
  await visitor.editor.press("F12");
  await lineWith(visitor, "MODULE main").waitFor();
  assert.equal(await selection(visitor), "colour");
});
