import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { barriers, check, shows, tab } from "./support/inspecting.ts";
import { light } from "./support/models.ts";
import { visit } from "./support/visitor.ts";

/** What `tertium test` saves for the boiler's deaf pump. A test of the command keeps it up to date. */
const saved = readFileSync("tests/browser/models/boiler.failure.json", "utf8");

const asFile = (text: string) => ({ name: "run.json", mimeType: "text/plain", buffer: Buffer.from(text) });

test("the boiler is in the gallery, and its suites are exported as ITF", async (t) => {
  const visitor = await visit(t);
  await visitor.openExample("boiler.smv");
  assert.deepEqual(await visitor.results(), Array(4).fill("holds T"));
  await tab(visitor, "Model facts").click();
  const suite = async (button: string, summary: RegExp) => {
    await visitor.button(button).click();
    await visitor.page.getByText(summary).waitFor();
    const { text } = await visitor.download("Download as ITF");
    return text.split(/(?<=\n)/).map((line) => JSON.parse(line));
  };
  const walks = await suite("Walk at random", /100 cases with 20,000 steps/);
  assert.deepEqual([walks.length, walks[99].states.length], [100, 201]);
  assert.equal(walks[0].states[0]["#meta"].next.rule, "step");

  const cover = await suite("Cover every transition", /take every transition/);
  const levels = new Set(cover.flatMap(({ states }) => states).map((it) => it["boiler.level"]["#bigint"]));
  assert.deepEqual([levels.size, levels.has("200"), levels.has("800")], [601, true, true]);
  assert.deepEqual(await barriers(visitor), []);

  await visitor.append("\n-- a remark");
  await visitor.button("Download as ITF").waitFor({ state: "detached" });
});

test("a failing run opens as a trace, with what was expected, and leaves the model alone", async (t) => {
  const visitor = await check(t, "light.smv", light);
  const { page } = visitor;
  const dialog = page.getByRole("dialog", { name: "A failing run" });
  const open = (text: string) => page.locator('input[type="file"]').first().setInputFiles(asFile(text));
  await open(saved);
  await shows(dialog.getByRole("row", { name: "converter.pump" }).getByRole("cell"), ["off", "on"]);
  await dialog.locator(".canvas").press("End");
  await shows(dialog.locator('svg[data-diagram="trace"]'), [/converter.pump ?should ?be ?off/]);
  await page.setViewportSize({ width: 375, height: 700 });
  for (const colorScheme of ["light", "dark"] as const) {
    await page.emulateMedia({ colorScheme });
    assert.deepEqual(await barriers(visitor, "dialog"), []);
  }
  assert.ok(await dialog.evaluate((it) => it.scrollWidth <= it.clientWidth));
  await visitor.button("Close").click();
  assert.deepEqual(await visitor.results(), ["holds T", "fails F"]);

  const run = JSON.parse(saved);
  const markup = '<img src="x" onerror="throw 1">';
  await open(saved.replaceAll("converter.pump", markup.replaceAll('"', "'")).replace(run.message, "<b>x"));
  await dialog.getByText("<b>x").waitFor();
  assert.equal(await dialog.locator("img").count(), 0);
  await visitor.button("Close").click();

  const early = { ...run, differences: [], trace: { ...run.trace, states: [{}], steps: [], remarks: [] } };
  await open(JSON.stringify(early));
  for (const form of ["Table", "Lanes", "Graph"]) await dialog.getByRole("tab", { name: form }).click();
  await visitor.button("Close").click();

  for (const damaged of [
    saved.slice(0, 500),
    JSON.stringify({ ...run, trace: { ...run.trace, states: [] } }),
  ]) {
    await open(damaged);
    await page.getByText("run.json is damaged").waitFor();
    assert.equal(await dialog.count(), 0);
  }
});

test("the site has no part of the driver", () => {
  const modules = readdirSync("dist", { recursive: true, encoding: "utf8" }).filter((it) =>
    it.endsWith(".wasm"),
  );
  const has = (text: string) => modules.some((name) => readFileSync(`dist/${name}`).includes(text));
  assert.deepEqual(["listing the transitions", "shrinking a failure", "every test would pass"].map(has), [
    true,
    false,
    false,
  ]);
});
