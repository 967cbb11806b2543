import type { Browser } from "playwright-core";
import { endless, times } from "../browser/support/models.ts";

/** 5,000 lines, whose one property never gets its verdict. */
function largeModel(): string {
  const room = 5000 - endless.split("\n").length;
  const line = (n: number) =>
    `spare${n} := case b${n % 60} & !carry${n % 59} : ${n}; TRUE : 0; esac; -- one of many`;
  return `${endless}DEFINE\n${times(room, line)}`;
}

interface TraceEvent {
  name: string;
  pid: number;
  tid: number;
  /** In microseconds. */
  dur?: number;
  args?: { data?: { type?: string } };
}

/** The page's main thread is the one that gets the keys. */
function longestOnMainThread(trace: Buffer): number {
  const events: TraceEvent[] = JSON.parse(trace.toString()).traceEvents;
  const key = events.find(({ name, args }) => name === "EventDispatch" && args?.data?.type === "keydown");
  if (!key) throw new Error("the trace has no keystroke");
  const tasks = events.filter(
    ({ name, pid, tid }) => name === "RunTask" && pid === key.pid && tid === key.tid,
  );
  return tasks.reduce((longest, { dur = 0 }) => Math.max(longest, dur), 0) / 1000;
}

/** The longest task of the main thread, in milliseconds, while a person types during a long check. */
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
    await browser.startTracing(page, {
      categories: ["devtools.timeline", "disabled-by-default-devtools.timeline"],
    });
    // Each pause saves the work and starts a check: of a broken text after a name, and an endless one after a `;`.
    for (let round = 0; round < 4; round++) {
      for (const words of [`\ntyped${round} := spare1`, "2 + count(carry3, b1)", ";"]) {
        await page.keyboard.type(words, { delay: 60 });
        await page.waitForTimeout(800);
      }
    }
    await page.locator('[role="status"][aria-busy="true"]').waitFor();
    return longestOnMainThread(await browser.stopTracing());
  } finally {
    await profile.close();
  }
}
