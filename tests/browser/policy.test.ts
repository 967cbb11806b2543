import assert from "node:assert/strict";
import { test } from "node:test";
import { visit } from "./support/visitor.ts";

test("the content security policy allows only the site's own files", async (t) => {
  const { page } = await visit(t);
  const policy = await page.locator('meta[http-equiv="Content-Security-Policy"]').getAttribute("content");
  const directives = (policy ?? "").split("; ").map((directive) => directive.split(" "));
  const sources = new Set(directives.flatMap(([, ...sources]) => sources));
  assert.deepEqual([...sources].sort(), ["'none'", "'self'", "'wasm-unsafe-eval'"]);
  // The last two do not fall back on the first.
  for (const directive of ["default-src 'none'", "base-uri 'self'", "form-action 'none'"]) {
    assert.ok(policy?.includes(directive), directive);
  }
});

test("the browser enforces it", async (t) => {
  const { page } = await visit(t, { expectedError: /Content Security Policy/ });
  await page.evaluate(() => {
    addEventListener("securitypolicyviolation", ({ effectiveDirective }) => {
      document.body.setAttribute(`data-blocked-${effectiveDirective}`, "");
    });
    const run = "document.body.dataset.ran = ''";
    document.body.append(Object.assign(document.createElement("script"), { text: run }));
    document.body.insertAdjacentHTML("beforeend", `<style>p {}</style><img src="data:," onerror="${run}">`);
    fetch("data:,").catch(() => {});
  });
  for (const directive of [
    "script-src-elem",
    "script-src-attr",
    "style-src-elem",
    "img-src",
    "connect-src",
  ]) {
    await page.locator(`body[data-blocked-${directive}]`).waitFor();
  }
  assert.equal(await page.locator("body").getAttribute("data-ran"), null);
});
