import assert from "node:assert/strict";
import { test } from "node:test";
import { barriers, example } from "./support/inspecting.ts";
import { Visitor, visit } from "./support/visitor.ts";

const [module, config] = [example("DieHard.tla"), example("DieHard.cfg")];

test("a configuration is opened with its module or later, and travels in a link", async (t) => {
  const visitor = await visit(t);
  const tabs = visitor.page.getByRole("list", { name: "Files" }).getByRole("listitem");
  await visitor.open({ "DieHard.cfg": config, "DieHard.tla": module });
  assert.deepEqual(await visitor.results(), ["holds T", "fails F"]);
  assert.deepEqual(await tabs.allInnerTexts(), ["DieHard.tla", "DieHard.cfg"]);
  await visitor.page.locator(".token-keyword", { hasText: "EXTENDS" }).waitFor();

  await visitor.open({ "DieHard.tla": module });
  assert.deepEqual(await visitor.results(), ["holds T"]);
  await visitor.page.getByRole("button", { name: "Start DieHard.cfg" }).waitFor();
  assert.deepEqual(await barriers(visitor, ".tab-bar"), []);
  await visitor.open({ "Other.cfg": "INVARIANT NeverFour" });
  await visitor.add("property", "AG EF Init");
  await visitor.add("property", "[]<>(big = 5)");
  await visitor.add("property", "AG (big = 4 => ?x{small})");
  const results = ["fails F", "holds T", "fails F"];
  assert.deepEqual((await visitor.results()).slice(0, 3), results);
  await visitor.page
    .getByText("small = 0 \\/ small = 3")
    .or(visitor.page.getByText("small \\in {0, 3}"))
    .first()
    .waitFor();

  const link = await visitor.share();
  const friend = await Visitor.arrive(visitor.page.context(), link);
  assert.deepEqual((await friend.results()).slice(0, 3), results);
});
