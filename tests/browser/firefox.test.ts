import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { test } from "node:test";
import type { Page } from "puppeteer-core";
import { serveSite } from "../../web/server/site.ts";
import { launchFirefox } from "./support/firefox.ts";
import { light } from "./support/models.ts";

/** Waits until these are the current verdicts. */
async function verdictsAre(page: Page, verdicts: string): Promise<void> {
  await page.waitForFunction(
    (wanted) =>
      [...document.querySelectorAll<HTMLElement>("[data-verdict]")]
        .map((row) => row.dataset.verdict)
        .join(" ") === wanted,
    { polling: 100 },
    verdicts,
  );
}

async function textOf(page: Page, selector: string): Promise<string> {
  await page.waitForSelector(selector);
  return page.$eval(selector, (element) => element.textContent ?? "");
}

test("in Firefox: open, edit, see a counterexample, share, and reopen with and without a network", async (t) => {
  const folder = mkdtempSync(join(tmpdir(), "tertium-"));
  const site = await serveSite({ base: "/courses/logic/" });
  const browser = await launchFirefox();
  t.after(async () => {
    await browser.close();
    site.close();
    rmSync(folder, { recursive: true });
  });
  const errors: unknown[] = [];
  const arrive = async (page: Page, url: string) => {
    page.on("pageerror", (error) => errors.push(error)).setDefaultTimeout(60_000);
    await page.setViewport({ width: 1400, height: 900 });
    await page.goto(url);
    return page;
  };
  const trace = 'svg[data-diagram="trace"]';

  const page = await arrive(await browser.newPage(), site.url);
  await verdictsAre(page, "holds fails");
  writeFileSync(join(folder, "light.smv"), `${light}SPEC TRUE\n`);
  await (await page.$("input[type=file]"))?.uploadFile(join(folder, "light.smv"));
  await verdictsAre(page, "holds fails holds");

  await page.click(".cm-line:last-child");
  await page.keyboard.type("SPEC AG colour != amber ");
  await verdictsAre(page, "holds fails holds fails");
  await (await page.$$("[data-verdict]"))[3]?.click();
  await page.waitForFunction(`document.querySelector('${trace}')?.textContent.includes("amber")`, {
    polling: 100,
  });
  const counterexample = await textOf(page, trace);
  assert.match(counterexample, /colour = red.*colour = green.*colour = amber/s);

  await page.click("nav .primary");
  await page.waitForSelector(".notice");
  const link = await page.evaluate(() => location.href);
  const stranger = await arrive(await (await browser.createBrowserContext()).newPage(), link);
  await verdictsAre(stranger, "holds fails holds fails");
  assert.equal(await textOf(stranger, trace), counterexample);

  // Its spare worker may still be loading when the server goes.
  stranger.removeAllListeners("pageerror");
  await page.evaluate("navigator.serviceWorker.ready.then(() => {})");
  site.close();
  const offline = await arrive(await browser.newPage(), site.url);
  await verdictsAre(offline, "holds fails holds fails");
  // TLA+ needs the part of the engine that a worker loads later.
  await (await offline.$("input[type=file]"))?.uploadFile(resolve("examples/DieHard.tla"));
  await verdictsAre(offline, "holds");
  assert.deepEqual(errors, []);
});
