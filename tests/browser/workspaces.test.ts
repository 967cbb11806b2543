import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { light } from "./support/models.ts";
import { Visitor, visit } from "./support/visitor.ts";

async function withWork(visitor: Visitor, remark: string): Promise<Visitor> {
  await visitor.open({ "light.smv": light });
  await visitor.append(remark);
  await visitor.button("Your work").click();
  return visitor;
}

async function names(visitor: Visitor): Promise<string[]> {
  await visitor.settled();
  return (await visitor.page.locator(".entries strong").allTextContents()).sort();
}

async function rename(visitor: Visitor, from: string, to: string): Promise<void> {
  visitor.page.once("dialog", (question) => question.accept(to));
  await visitor.button(`Rename ${from}`).click();
}

test("a workspace is renamed and duplicated, and the copy goes its own way", async (t) => {
  const visitor = await withWork(await visit(t), "-- first");
  await rename(visitor, "light.smv", "<b>Lab 1");
  await visitor.button("Duplicate <b>Lab 1").click();
  assert.deepEqual(await names(visitor), ["<b>Lab 1", "<b>Lab 1 (2)"]);

  await visitor.page.locator(".card", { hasText: "(2)" }).click();
  await visitor.append(" and second");
  await visitor.reload();
  assert.match(await visitor.page.getByRole("banner").innerText(), /<b>Lab 1 \(2\) · saved/);
  await visitor.button("Your work").click();
  await visitor.page.locator(".card", { hasNotText: "(2)" }).click();
  assert.match(await visitor.editor.innerText(), /-- first$/);
});

test("an untouched example can be kept, and deleted while it is open", async (t) => {
  const visitor = await visit(t);
  await visitor.button("Your work").click();
  await visitor.button("Keep the open model").click();
  assert.deepEqual(await names(visitor), ["microwave.gc"]);
  visitor.page.once("dialog", (question) => question.accept());
  await visitor.button("Delete microwave.gc").click();
  await visitor.reload();
  await visitor.button("Your work").click();
  await visitor.page.getByText("Nothing here yet").waitFor();
});

test("renaming in another tab does not split a workspace", async (t) => {
  const first = await withWork(await visit(t), "-- mine");
  const second = await Visitor.arrive(first.page.context());
  await second.button("Your work").click();
  await rename(second, "light.smv", "Lights");
  await first.button("Rename Lights").waitFor();
  await first.button("Close").click();
  await first.append(" still");
  await first.button("Your work").click();
  assert.deepEqual(await names(first), ["Lights"]);
});

test("an export brings workspaces and preferences to a new browser", async (t) => {
  const sender = await withWork(await visit(t), "-- sent");
  await sender.button("Close").click();
  await sender.button("Theme: system").click();
  await sender.button("Your work").click();
  const { name, text } = await sender.download("Export all");

  const receiver = await visit(t);
  await receiver.button("Your work").click();
  await receiver.load("Import", name, text);
  await receiver.page.locator(".card").click();
  assert.match(await receiver.editor.innerText(), /-- sent/);
  assert.ok(await receiver.button("Theme: dark").isVisible());
});

test("an import overwrites neither a workspace of the same name nor preferences", async (t) => {
  const backup = readFileSync("web/app/fixtures/backup-v1.json", "utf8");
  const visitor = await visit(t);
  await visitor.page.getByRole("separator").press("End");
  await withWork(visitor, "-- mine");
  await rename(visitor, "light.smv", "Cells");
  for (const outcome of ["Imported 1 workspace.", "1 was here already"]) {
    await visitor.load("Import", "backup.json", backup);
    await visitor.page.getByText(outcome).waitFor();
    assert.deepEqual(await names(visitor), ["Cells", "Cells (2)"]);
  }
  assert.equal(await visitor.page.locator("html").getAttribute("data-theme"), "system");
  await visitor.button("Use the file's").click();
  await visitor.page.locator('html[data-theme="dark"]').waitFor();

  await visitor.load("Import", "cut.json", backup.slice(0, -20));
  assert.match(await visitor.page.getByRole("alert").innerText(), /damaged.*Nothing was imported/);
  await visitor.reload();
  assert.match(await visitor.editor.innerText(), /-- mine/);
});

test("blocked storage is announced, and the work can still be exported", async (t) => {
  const block = `for (const name of ["localStorage", "sessionStorage"])
    Object.defineProperty(window, name, { get() { throw new DOMException("blocked", "SecurityError") } })`;
  const visitor = await visit(t, { prepare: (profile) => profile.addInitScript(block) });
  await withWork(visitor, "-- precious");
  assert.match(await visitor.page.locator(".banner").innerText(), /not being saved/);
  assert.match((await visitor.download("Export all")).text, /-- precious/);
});
