import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { light } from "../browser/support/models.ts";
import { browse, elsewhere } from "./support.ts";

const root = elsewhere();

test("a copy of dist/ checks a model, in a sub-folder of a plain file server", async (t) => {
  cpSync("dist", join(root, "~staff/logic 101"), { recursive: true });
  const page = await browse(t, root, "~staff/logic 101");
  const model = { name: "light.smv", mimeType: "text/plain", buffer: Buffer.from(light) };
  await page.locator("input[type=file]").first().setInputFiles(model);
  await page.locator("[data-verdict=fails]", { hasText: "AF colour = green" }).waitFor();
  const verdicts = page
    .locator("[data-verdict]")
    .evaluateAll((rows) => rows.map((row) => row.dataset.verdict));
  assert.deepEqual(await verdicts, ["holds", "fails"]);
});
