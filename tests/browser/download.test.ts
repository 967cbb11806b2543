import assert from "node:assert/strict";
import { test } from "node:test";
import { FIRST_FILES, firstVisitGzipBytes, siteGzipBytes } from "../../web/build/size.ts";
import { completed, example, tab } from "./support/inspecting.ts";
import { light } from "./support/models.ts";
import { visit } from "./support/visitor.ts";

test("the site keeps to its budget", () => {
  const [first, whole] = [firstVisitGzipBytes(), siteGzipBytes()];
  assert.ok(first < 1_500_000, `A first visit downloads ${first} bytes`);
  assert.ok(whole < 2_200_000, `The site has ${whole} bytes`);
});

test("the first example, an SMV model and a proof need only the files that the budget counts", async (t) => {
  const loaded = new Set<string>();
  const note = (url: string) => loaded.add(url.split("/").at(-1) || "index.html");
  const visitor = await visit(t, {
    prepare: async (it) => it.on("request", (request) => note(request.url())),
  });
  await completed(visitor);
  await visitor.open({ "light.smv": light });
  await completed(visitor);
  await tab(visitor, "Proof").click();
  await visitor.page.getByRole("treeitem").first().waitFor();
  assert.ok(loaded.has("tertium_worker_bg.wasm"), "The workers' requests are seen");
  // A trace is laid out only once its verdict is shown.
  loaded.delete("layout.js");
  assert.deepEqual(
    [...loaded].filter((name) => !FIRST_FILES.includes(name)),
    [],
  );
});

test("if the rest of the engine cannot be loaded, the page says so and can try again", async (t) => {
  const visitor = await visit(t, { expectedError: /deferred\.wasm|ERR_FAILED/ });
  const profile = visitor.page.context();
  await profile.route("**/deferred.wasm", (route) => route.abort());
  await visitor.open({ "DieHard.tla": example("DieHard.tla") });
  await visitor.page.getByRole("alert").getByText("deferred.wasm could not be loaded").waitFor();

  await profile.unrouteAll();
  await visitor.button("Check again").click();
  assert.deepEqual(await visitor.results(), ["holds T"]);
});
