import assert from "node:assert/strict";
import { test } from "node:test";
import { deflateSync, inflateSync } from "node:zlib";
import { light } from "./support/models.ts";
import { visit } from "./support/visitor.ts";

function unpack(fragment: string): { workspace: unknown; focus: unknown } {
  return JSON.parse(inflateSync(Buffer.from(fragment.replace("#v1=", ""), "base64url")).toString());
}

test("a link shows the same results and graph in a fresh profile", async (t) => {
  const sender = await visit(t);
  await sender.open({ "light.smv": light });
  await sender.add("fairness constraint", "colour = red");
  await sender.add("property", "AG colour != amber");
  await sender.page.getByLabel("Count states").check();
  assert.deepEqual(await sender.results(), ["holds T", "fails F", "fails F"]);
  await sender.rows.nth(2).click();
  const graph = await sender.trace.textContent();
  assert.match(graph ?? "", /colour = red.*colour = green.*colour = amber/s);

  const receiver = await visit(t, { fragment: await sender.share() });
  assert.deepEqual(await receiver.results(), await sender.results());
  assert.equal(await receiver.editor.innerText(), await sender.editor.innerText());
  assert.equal(await receiver.status.innerText(), await sender.status.innerText());
  await receiver.rows.nth(2).click();
  assert.equal(await receiver.trace.textContent(), graph);
});

test("a link restores the selected property and step, also when it is pasted into an open tab", async (t) => {
  const sender = await visit(t);
  await sender.open({ "light.smv": `${light}SPEC AG colour != amber` });
  await sender.settled();
  await sender.rows.nth(2).click();
  await sender.trace.getByRole("group", { name: "State 2", exact: true }).click();
  const fragment = await sender.share();
  const { focus } = unpack(fragment);
  assert.deepEqual(focus, { row: { property: 2 }, step: 1 });

  const pasting = await visit(t);
  await pasting.page.goto(pasting.page.url() + fragment);
  for (const receiver of [await visit(t, { fragment }), pasting]) {
    await receiver.button("light.smv").waitFor();
    await receiver.settled();
    assert.equal(await receiver.rows.nth(2).getAttribute("aria-selected"), "true");
    assert.match(
      (await receiver.trace.locator('[aria-current="step"]').textContent()) ?? "",
      /colour = green/,
    );
  }
});

test("a link may point at a property and a step that do not exist", async (t) => {
  const { workspace } = unpack(await (await visit(t)).share());
  for (const property of [1, 4_000_000_000]) {
    const json = JSON.stringify({ workspace, focus: { row: { property }, step: 4_294_967_295 } });
    const visitor = await visit(t, { fragment: `#v1=${deflateSync(json).toString("base64url")}` });
    assert.deepEqual(await visitor.results(), ["holds T", "fails F"]);
    assert.ok(await visitor.trace.isVisible());
  }
});

test("an edit takes the outdated link out of the address bar", async (t) => {
  const visitor = await visit(t);
  await visitor.share();
  await visitor.append("-- later");
  await visitor.page.waitForURL(({ hash }) => hash === "");
  await visitor.reload();
  await visitor.append("");
  assert.match(await visitor.editor.innerText(), /-- later/);
});

test("a link that is cut short says so", async (t) => {
  const link = await (await visit(t)).share();
  const visitor = await visit(t, { fragment: link.slice(0, -10) });
  assert.match(await visitor.page.getByRole("alert").innerText(), /damaged.*not the link's/);
});

test("a link that inflates without end is refused", async (t) => {
  const fragment = `#v1=${deflateSync(Buffer.alloc(64 << 20, " ")).toString("base64url")}`;
  const visitor = await visit(t, { fragment });
  assert.match(await visitor.page.getByRole("alert").innerText(), /more than Tertium can open/);
});

test("markup in names, text and formulas stays text", async (t) => {
  const markup = "<marquee onstart=alert(1)>";
  const sender = await visit(t);
  await sender.open({ [`${markup}.smv`]: `${light}-- ${markup}` });
  await sender.add("property", markup);

  const visitor = await visit(t, { fragment: await sender.share() });
  assert.ok(await visitor.button(`${markup}.smv`).isVisible());
  assert.equal((await visitor.page.locator(".excerpt").innerText()).trim(), markup);
  assert.ok((await visitor.editor.innerText()).includes(markup));
  assert.equal(await visitor.page.locator("marquee").count(), 0);
});
