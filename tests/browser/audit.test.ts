import assert from "node:assert/strict";
import { test } from "node:test";
import type { BrowserContext } from "playwright-core";
import { switches } from "../bench/audit.ts";
import { barriers, check, completed, shows } from "./support/inspecting.ts";
import { light } from "./support/models.ts";
import { type Visitor, visit } from "./support/visitor.ts";

const marks = ({ rows }: Visitor) => rows.locator(".audit-mark");
const summary = ({ page }: Visitor) => page.locator("details.audit");

async function audit(visitor: Visitor): Promise<void> {
  await visitor.button("Audit").click();
  await summary(visitor).waitFor();
  await completed(visitor);
}

test("an audit marks each row, says how it worked, and is cleared by an edit", async (t) => {
  const visitor = await check(t, "light.smv", light);
  await audit(visitor);
  assert.deepEqual(await visitor.results(), ["holds T", "fails F"]);
  assert.equal(await visitor.page.locator(":focus").getAttribute("role"), "status");
  await shows(marks(visitor), ["confirmed", "confirmed"]);
  await summary(visitor).getByText("The audit confirms every property's result").click();
  assert.match(await summary(visitor).innerText(), /listed all \d+ reachable states.*shares the parser/s);
  await visitor.page
    .getByRole("region", { name: "Explanation" })
    .getByText(/worked out anew/)
    .waitFor();
  for (const colorScheme of ["light", "dark"] as const) {
    await visitor.page.emulateMedia({ colorScheme });
    assert.deepEqual(await barriers(visitor), []);
  }

  await visitor.append("\n-- a remark");
  await shows(visitor.page.locator(".audit, .audit-mark"), []);
  await completed(visitor);
  await shows(visitor.page.locator(".audit, .audit-mark"), []);

  await visitor.open({ "stuck.smv": "MODULE main VAR n : 0..3; INIT n = 0 TRANS next(n) = n + 1" });
  await completed(visitor);
  await audit(visitor);
  await shows(visitor.rows, [/^dead end.*confirmed$/]);

  await visitor.open({ "vast.gc": switches(100) });
  await completed(visitor);
  await audit(visitor);
  await shows(marks(visitor), ["unconfirmed", "confirmed", "unconfirmed", "confirmed"]);
  assert.match((await summary(visitor).textContent()) ?? "", /confirms 2 of 4.*did not list about 1.2e30/);
});

test("Cancel stops an audit and keeps the verdicts", async (t) => {
  const visitor = await check(t, "large.gc", switches(20));
  const verdicts = await visitor.results();
  await visitor.button("Audit").click();
  await visitor.status.getByText(/of 1,048,576 states listed/).waitFor();
  await visitor.button("Cancel").click();
  assert.deepEqual(await visitor.results(), verdicts);
  await shows(marks(visitor), []);
});

/** A worker that says of each failing property that the audit contradicts it, as the engine would. */
const contradict = (profile: BrowserContext) =>
  profile.route("**/worker.js", async (route) => {
    const tamper = `const post = postMessage;
      const withdraw = (part) => {
        if (part?.audit === "agrees" && part.verdict === "fails")
          Object.assign(part, { audit: "disagrees", verdict: "unknown", value: undefined });
        else if (typeof part === "object") Object.values(part ?? {}).forEach(withdraw);
      };
      self.postMessage = (message) => { withdraw(message); post(message); };`;
    await route.fulfill({
      contentType: "text/javascript",
      body: tamper + (await (await route.fetch()).text()),
    });
  });

test("a disagreement is an alert", async (t) => {
  const visitor = await visit(t, { prepare: contradict, viewport: { width: 375, height: 800 } });
  await visitor.open({ "light.smv": light });
  await completed(visitor);
  await audit(visitor);
  assert.match(await visitor.page.getByRole("alert").innerText(), /^Internal error/);
  await shows(marks(visitor), ["confirmed", "contradicted"]);
  assert.deepEqual(await visitor.results(), ["holds T", "unknown "]);
  assert.deepEqual(await barriers(visitor), []);
});
