import type { Browser } from "playwright-core";
import { endless, times } from "../browser/support/models.ts";

/** 5,000 lines, whose one property never gets its verdict. */
function largeModel(): string {
  const room = 5000 - endless.split("\n").length;
  const line = (n: number) =>
    `spare${n} := case b${n % 60} & !carry${n % 59} : ${n}; TRUE : 0; esac; -- one of many`;
  return `${endless}DEFINE\n${times(room, line)}`;
}

/** Chromium reports only the tasks that take 50 ms or more, so the gaps of a timer are measured, which bound them. */
const probe = `
  globalThis.longest = 0;
  let last = performance.now();
  setInterval(() => {
    const now = performance.now();
    [longest, last] = [Math.max(longest, now - last), now];
  });
`;

/** The longest that the main thread is held up, in milliseconds, while a person types during a long check. */
export async function longestTaskWhileTyping(browser: Browser, url: string): Promise<number> {
  const profile = await browser.newContext();
  try {
    const page = await profile.newPage();
    await page.goto(url);
    await page.locator('[role="status"][aria-busy="false"]').waitFor();
    const file = { name: "large.smv", mimeType: "text/plain", buffer: Buffer.from(largeModel()) };
    await page.locator('input[type="file"]').first().setInputFiles(file);
    await page.getByRole("option", { name: /AF b59/ }).waitFor();
    await page.getByRole("textbox", { name: "Model text" }).press("ControlOrMeta+End");
    await page.locator(".token-comment").last().waitFor();
    await page.evaluate(probe);
    // Each pause saves the work and starts a check: of a broken text after a name, and an endless one after a `;`.
    for (let round = 0; round < 4; round++) {
      for (const words of [`\ntyped${round} := spare1`, "2 + count(carry3, b1)", ";"]) {
        await page.keyboard.type(words, { delay: 60 });
        await page.waitForTimeout(800);
      }
    }
    await page.locator('[role="status"][aria-busy="true"]').waitFor();
    return await page.evaluate<number>("longest");
  } finally {
    await profile.close();
  }
}
