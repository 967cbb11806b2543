import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, before, type TestContext } from "node:test";
import type { Browser, BrowserContext, BrowserContextOptions, Locator, Page } from "playwright-core";
import { type Site, serveSite } from "../../../web/server/site.ts";
import { launchChromium } from "./chromium.ts";

/** Only ever reached by a failing test, so it can be generous to slow machines. */
const PATIENCE_MS = 60_000;

let browser: Browser;
let site: Site;

before(async () => {
  browser = await launchChromium();
  // Every test thereby shows that the site works from a sub-path.
  site = await serveSite({ base: "/courses/logic/" });
});

after(async () => {
  await browser.close();
  site.close();
});

interface Visit extends BrowserContextOptions {
  fragment?: string;
  /** The address of another site than the usual one. */
  url?: string;
  /** Runs before the page loads. */
  prepare?: (profile: BrowserContext) => Promise<unknown>;
  expectedError?: RegExp;
}

/** Opens the page in a fresh profile. The test fails on any error, or any request outside the site. */
export async function visit(test: TestContext, options: Visit = {}): Promise<Visitor> {
  const { fragment = "", url = site.url, prepare, expectedError, ...profileOptions } = options;
  // A service worker would answer the requests that a test means to intercept.
  const profile = await browser.newContext({ serviceWorkers: "block", ...profileOptions });
  profile.setDefaultTimeout(PATIENCE_MS);
  const complaints: string[] = [];
  profile.on("weberror", (error) => complaints.push(error.error().message));
  profile.on("console", (message) => message.type() === "error" && complaints.push(message.text()));
  profile.on("request", (request) => request.url().startsWith(url) || complaints.push(request.url()));
  test.after(async () => {
    await profile.close();
    assert.deepEqual(
      complaints.filter((complaint) => !expectedError?.test(complaint)),
      [],
    );
  });
  await prepare?.(profile);
  return Visitor.arrive(profile, fragment, url);
}

/** What a person can do on the page, and see there. */
export class Visitor {
  readonly editor: Locator;
  readonly rows: Locator;
  readonly status: Locator;
  readonly trace: Locator;
  readonly lattice: Locator;

  private constructor(readonly page: Page) {
    // While the pane is inert, it still shows the model that was open before.
    this.editor = page.locator(".model:not([inert])").getByRole("textbox", { name: "Model text" });
    this.rows = page.getByRole("listbox", { name: "Properties" }).getByRole("option");
    this.status = page.getByRole("status");
    this.trace = page.locator('svg[data-diagram="trace"]');
    this.lattice = page.locator('svg[data-diagram="lattice"]');
  }

  static async arrive(profile: BrowserContext, fragment = "", url = site.url): Promise<Visitor> {
    const visitor = new Visitor(await profile.newPage());
    await visitor.page.goto(url + fragment);
    await visitor.settled();
    return visitor;
  }

  button(name: string): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  /** Waits for the check that is running or due. */
  async settled(): Promise<void> {
    await this.#caughtUp();
    await this.page.locator('[role="status"][aria-busy="false"]').waitFor();
  }

  /** Each current result, such as "holds T". */
  async results(): Promise<string[]> {
    await this.settled();
    return this.page
      .locator("[data-verdict], [data-value]")
      .evaluateAll((rows) => rows.map(({ dataset }) => `${dataset.verdict} ${dataset.value}`));
  }

  async open(files: Record<string, string | Buffer>): Promise<void> {
    const payloads = Object.entries(files).map(([name, content]) => ({
      name,
      mimeType: "text/plain",
      buffer: Buffer.from(content),
    }));
    await this.page.locator('input[type="file"]').first().setInputFiles(payloads);
    await this.button(payloads[0]?.name ?? "").waitFor();
  }

  async openExample(file: string): Promise<void> {
    await this.button("Examples").click();
    await this.page.getByRole("dialog").getByRole("button", { name: file }).click();
    await this.page.locator(".model:not([inert])").getByRole("button", { name: file, exact: true }).waitFor();
  }

  /** Gives a file to the input with this label. */
  async load(label: string, name: string, text: string): Promise<void> {
    const file = { name, mimeType: "text/plain", buffer: Buffer.from(text) };
    await this.page.getByLabel(label, { exact: true }).setInputFiles(file);
  }

  /** The file that the button with this name gives. */
  async download(button: string): Promise<{ name: string; text: string }> {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.button(button).click()]);
    return { name: download.suggestedFilename(), text: await readFile(await download.path(), "utf8") };
  }

  async append(text: string): Promise<void> {
    await this.editor.press("ControlOrMeta+End");
    await this.page.keyboard.insertText(text);
  }

  async add(kind: "property" | "fairness constraint", formula: string): Promise<void> {
    const input = this.page.getByLabel(`New ${kind}`, { exact: true });
    await input.fill(formula);
    await input.press("Enter");
  }

  /** Returns the link's fragment. */
  async share(): Promise<string> {
    await this.button("Share").click();
    await this.page.waitForURL(/#v1=/);
    return new URL(this.page.url()).hash;
  }

  async reload(): Promise<void> {
    await this.#caughtUp();
    await this.page.reload();
    await this.settled();
  }

  /** After a slow redraw, Yew leaves further events to a timer. */
  async #caughtUp(): Promise<void> {
    await this.page.evaluate("new Promise((resolve) => setTimeout(resolve))");
  }
}
