import assert from "node:assert/strict";
import { test } from "node:test";
import { counter, light } from "./support/models.ts";
import { Visitor, visit } from "./support/visitor.ts";

async function edit(visitor: Visitor): Promise<void> {
  await visitor.open({ "light.smv": light });
  await visitor.append("-- mine");
}

async function savedTexts(visitor: Visitor): Promise<string[]> {
  const entries = visitor.page.getByRole("dialog").getByRole("button", { name: "edited" });
  const texts = [];
  await visitor.button("Your work").click();
  await entries.first().waitFor();
  for (let index = 0, count = await entries.count(); index < count; index++) {
    await entries.nth(index).click();
    await visitor.settled();
    texts.push(await visitor.editor.innerText());
    await visitor.button("Your work").click();
  }
  return texts;
}

test("an opened file survives a reload, and so does the very last keystroke", async (t) => {
  const visitor = await visit(t);
  await visitor.open({ "light.smv": light });
  await visitor.reload();
  assert.deepEqual(await visitor.results(), ["holds T", "fails F"]);

  await visitor.append("SPEC TRUE");
  await visitor.reload();
  assert.deepEqual(await visitor.results(), ["holds T", "fails F", "holds T"]);
});

test("opening an example, a file or a link puts edited work aside", async (t) => {
  const visitor = await visit(t);
  const link = await visitor.share();
  await edit(visitor);
  const ways = [
    () => visitor.openExample("model.gc"),
    () => visitor.open({ "counter.smv": counter(3) }),
    () => visitor.page.goto(visitor.page.url() + link),
  ];
  for (const openAnother of ways) {
    await openAnother();
    await visitor.button("Go back").waitFor();
    assert.doesNotMatch(await visitor.editor.innerText(), /-- mine/);
    await visitor.button("Go back").click();
    await visitor.settled();
    assert.match(await visitor.editor.innerText(), /-- mine/);
  }

  await visitor.openExample("model.gc");
  await visitor.reload();
  assert.match((await savedTexts(visitor)).join(), /-- mine/);
});

test("removing an edited file from the model can be undone", async (t) => {
  const visitor = await visit(t);
  await visitor.open({ "light.smv": light, "spare.smv": "MODULE spare" });
  await visitor.append("-- mine");
  await visitor.button("Remove light.smv from the model").click();
  assert.equal(await visitor.editor.innerText(), "MODULE spare");
  await visitor.button("Go back").click();
  await visitor.settled();
  assert.match(await visitor.editor.innerText(), /-- mine/);
});

test("two browser tabs do not overwrite each other", async (t) => {
  const first = await visit(t);
  await edit(first);
  await first.settled();
  const second = await Visitor.arrive(first.page.context());
  await second.append(" second");
  await second.settled();
  await first.append(" first");
  await first.settled();

  const texts = (await savedTexts(first)).join();
  assert.match(texts, /-- mine first/);
  assert.match(texts, /-- mine second/);
});

test("full storage is announced, and the work can still be recovered and downloaded", async (t) => {
  const visitor = await visit(t);
  await visitor.page.evaluate(() => {
    for (let size = 1 << 23; size > 0; size >>= 1) {
      try {
        localStorage.setItem(`filler ${size}`, "x".repeat(size));
      } catch {}
    }
  });
  await edit(visitor);
  assert.match(await visitor.page.getByRole("alert").innerText(), /not being saved/);

  await visitor.openExample("model.gc");
  await visitor.button("Go back").click();
  assert.deepEqual(await visitor.download("Download this file"), {
    name: "light.smv",
    text: `${light}-- mine`,
  });
});

test("SMV pasted over a GCLang model is read as SMV", async (t) => {
  const visitor = await visit(t);
  await visitor.openExample("model.gc");
  await visitor.editor.press("ControlOrMeta+a");
  await visitor.page.keyboard.insertText(light);
  assert.deepEqual(await visitor.results(), ["holds T", "fails F"]);
});

test("saved work is deleted only after a confirmation", async (t) => {
  const visitor = await visit(t);
  await edit(visitor);
  await visitor.openExample("model.gc");
  await visitor.button("Your work").click();

  visitor.page.once("dialog", (question) => question.dismiss());
  await visitor.button("Delete light.smv").click();
  visitor.page.once("dialog", (question) => question.accept());
  await visitor.button("Delete light.smv").click();
  await visitor.page.getByText("Nothing here yet").waitFor();
  assert.equal(await visitor.page.evaluate(() => localStorage.length), 0);
});

test("a file dropped on the editor is opened, not pasted", async (t) => {
  const visitor = await visit(t);
  const dataTransfer = await visitor.page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], "light.smv"));
    return transfer;
  }, light);
  await visitor.editor.dispatchEvent("drop", { dataTransfer });
  await visitor.button("light.smv").waitFor();
  assert.deepEqual(await visitor.results(), ["holds T", "fails F"]);
});
