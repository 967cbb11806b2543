import type { Browser } from "playwright-core";

export interface PageRun {
  /** From choosing the file until every property shows its verdict. */
  seconds: number;
  /** From sending the model to the worker until it is read and type-checked. */
  readSeconds?: number;
  /** From the last verdict until the first level of the selected property's proof is drawn. */
  proofSeconds?: number;
  /** The size of the worker's memory, traces included. */
  megabytes?: number;
  values: string[];
}

/** Watches the page from inside, so that the driver's own delays do not count. */
const probe = `
  const marks = (globalThis.marks = {});
  let checker;
  addEventListener("change", () => {
    for (const name in marks) delete marks[name];
    marks.chosen = performance.now();
  }, true);
  globalThis.Worker = class extends Worker {
    constructor(...args) {
      super(...args);
      this.addEventListener("message", ({ data }) => {
        if (this !== checker) return;
        if (data.Outline) marks.read ??= performance.now();
        if (data.Finished) marks.megabytes = data.Finished.memory_mb;
      });
    }
    postMessage(order, ...rest) {
      if (order.Check) [marks.sent, checker] = [marks.sent ?? performance.now(), this];
      super.postMessage(order, ...rest);
    }
  };
  new MutationObserver(() => {
    const rows = [...document.querySelectorAll('[aria-label="Properties"] [role="option"]')];
    const isAnswered = rows.length > 0 && rows.every((row) => row.dataset.verdict);
    const isSettled = document.querySelector('[role="status"][aria-busy="false"]');
    if (marks.sent && (isAnswered || isSettled)) marks.answered ??= performance.now();
    if (!marks.answered || !globalThis.wantsProof) return;
    const tab = [...document.querySelectorAll('[role="tab"]')].find((tab) => tab.textContent === "Proof");
    if (tab?.ariaSelected === "false") tab.click();
    if (document.querySelector('[role="treeitem"]')) marks.proved ??= performance.now();
  }).observe(document, { subtree: true, childList: true, attributes: true });
`;

type Marks = Partial<Record<"chosen" | "sent" | "read" | "answered" | "proved" | "megabytes", number>>;

/** With `proof`, the Proof tab is clicked as soon as it shows. The page selects the first failure, else the first row. */
export async function timePage(
  browser: Browser,
  url: string,
  file: string,
  limit: number,
  { proof = false } = {},
): Promise<PageRun> {
  const profile = await browser.newContext();
  try {
    await profile.addInitScript(`${probe}; globalThis.wantsProof = ${proof}`);
    const page = await profile.newPage();
    await page.goto(url);
    await page.locator('[role="status"][aria-busy="false"]').waitFor();
    // The spare worker is still warming up, as it would not be by the time a person has chosen a file.
    await page.waitForTimeout(1000);
    await page.locator('input[type="file"]').first().setInputFiles(file);
    const deadline = performance.now() + limit * 1000;
    let marks: Marks = {};
    const isDone = () => marks.chosen && marks.answered && marks.megabytes && (marks.proved || !proof);
    while (!isDone() && performance.now() < deadline) {
      await page.waitForTimeout(100);
      marks = await page.evaluate<Marks>("marks");
    }
    const between = (start?: number, end?: number) => (start && end ? (end - start) / 1000 : undefined);
    const rows = await page
      .locator("[data-verdict]")
      .evaluateAll((all) => all.map((row) => ({ ...row.dataset })));
    const gaveUp = rows.some((row) => row.verdict === "unknown");
    return {
      seconds: (gaveUp ? undefined : between(marks.chosen, marks.answered)) ?? Infinity,
      readSeconds: between(marks.sent, marks.read),
      proofSeconds: between(marks.answered, marks.proved),
      megabytes: marks.megabytes,
      values: rows.map((row) => row.value ?? ""),
    };
  } finally {
    await profile.close();
  }
}
