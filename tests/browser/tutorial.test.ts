// Sections 5.1 to 5.3 of XChek's manual.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { check, completed, shows, tab } from "./support/inspecting.ts";

const model = (name: string) => readFileSync(`tests/browser/models/${name}`, "utf8");

test("5.1: a search can always lead back to Ready, and the proof shows how", async (t) => {
  const visitor = await check(t, "trip.gc", model("trip.gc"));
  await visitor.add("property", "AG (state = Searching -> EF state = Ready)");
  assert.deepEqual(await visitor.results(), ["holds T"]);

  await tab(visitor, "Proof").click();
  const claims = visitor.page.getByRole("tree").locator(".claim");
  await claims.filter({ hasText: /initial state A, AG .* is true/ }).waitFor();
  const closed = claims.and(visitor.page.locator('[aria-expanded="false"]'));
  const ready = claims.filter({ hasText: /, state = Ready is true/ });
  for (let round = 0; round < 40 && !(await ready.count()); round++) {
    await closed.first().click();
    await visitor.page.locator(".tree .waiting").waitFor({ state: "detached" });
  }
  await ready.first().click();
  await shows(visitor.page.getByRole("group", { name: "Selected state" }), [/state = Ready/]);
});

test("5.2: writing M for each atom gives M, T and T, and the same two are underlined", async (t) => {
  const visitor = await check(t, "peterson.gc", model("peterson.gc"));
  await visitor.page.getByLabel("Algebra", { exact: true }).selectOption("kleene");
  for (const body of [
    "pc1 = 3 & pc2 = 3 -> y1",
    "M & pc2 = 3 -> y1",
    "pc1 = 3 & M -> y1",
    "pc1 = 3 & pc2 = 3 -> M",
  ]) {
    await visitor.add("property", `AG (${body})`);
  }
  assert.deepEqual(await visitor.results(), ["holds T", "partial M", "holds T", "holds T"]);
  await completed(visitor);
  await shows(visitor.rows.first().locator("u"), ["pc2 = 3", "y1"]);
});

test("5.3: Ready can be reached from Initial, Ready or Searching", async (t) => {
  const visitor = await check(t, "trip.gc", model("trip.gc"));
  await visitor.add("property", "AG (?x{state} -> EF state = Ready)");
  assert.deepEqual(await visitor.results(), ["answered "]);
  const solutions = visitor.page.getByRole("list", { name: "Solutions" }).locator("dd");
  await shows(solutions, ["state in {Initial, Ready, Searching}"]);

  await visitor.button("Add as a property").click();
  assert.deepEqual(await visitor.results(), ["answered ", "holds T"]);
});
