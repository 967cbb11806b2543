import type { Browser } from "playwright-core";

export { siteGzipBytes } from "../../web/build/size.ts";

/** Watches the page from inside, so that the driver's own delays do not count. */
const probe = `
  globalThis.firstVerdict = new Promise((resolve) => {
    new MutationObserver(() => document.querySelector("[data-verdict]") && resolve(performance.now()))
      .observe(document, { subtree: true, childList: true, attributes: true });
  });
`;

/** From the start of the navigation until a property shows its verdict, in a profile with nothing cached. */
export async function firstVerdictSeconds(browser: Browser, url: string): Promise<number> {
  const profile = await browser.newContext();
  try {
    await profile.addInitScript(probe);
    const page = await profile.newPage();
    await page.goto(url);
    await page.locator("[data-verdict]").first().waitFor();
    return (await page.evaluate<number>("firstVerdict")) / 1000;
  } finally {
    await profile.close();
  }
}
