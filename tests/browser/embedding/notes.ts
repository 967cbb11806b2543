import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import type { TestContext } from "node:test";
import axe from "axe-core";
import type { FrameLocator, Page } from "playwright-core";
import type { Visitor } from "../support/visitor.ts";

export interface Message extends Record<string, unknown> {
  exercise: { score: number; max_score: number; tasks: { outcome: string | null; message: string }[] } | null;
}

/** Course notes on another origin than the site's, with a frame in them. */
export class Notes {
  static readonly ADDRESS = /^http:\/\/127\.0\.0\.1:\d+\/notes$/;

  readonly frame: FrameLocator;

  private constructor(readonly page: Page) {
    this.frame = page.frameLocator("iframe");
  }

  /** Opens them in another tab of the visitor's browser. */
  static async open(test: TestContext, visitor: Visitor, html: string): Promise<Notes> {
    const text = `<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">
      <script>const heard = []; onmessage = ({ data }) => heard.push(data);</script>${html}`;
    const server = createServer((_, response) =>
      response.writeHead(200, { "content-type": "text/html" }).end(text),
    );
    await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
    test.after(() => server.close().closeAllConnections());
    const page = await visitor.page.context().newPage();
    await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/notes`);
    return new Notes(page);
  }

  /** Waits for a message with this status, and returns all that have come since the last call. */
  async told(status: string): Promise<Message[]> {
    const taken = `heard.at(-1)?.status === "${status}" && heard.splice(0)`;
    return (await this.page.waitForFunction<Message[]>(taken, undefined, { polling: 20 })).jsonValue();
  }

  press(name: string): Promise<void> {
    return this.frame.getByRole("button", { name, exact: true }).click();
  }

  async append(text: string): Promise<void> {
    await this.frame
      .locator(".model:not([inert])")
      .getByRole("textbox", { name: "Model text" })
      .press("ControlOrMeta+End");
    await this.page.keyboard.insertText(text);
  }

  /** What axe finds serious in the frame, and whether the frame overflows. */
  async faults(): Promise<string[]> {
    const [frame] = this.page.mainFrame().childFrames();
    if (!frame) return ["there is no frame"];
    await frame.evaluate(axe.source);
    const { violations } = await frame.evaluate<axe.AxeResults>("axe.run({ preload: false })");
    const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
    const faults = serious.map(({ id, nodes }) => `${id}: ${nodes[0]?.html}`);
    const overflows = await frame.evaluate(() => {
      const { scrollWidth, scrollHeight } = document.documentElement;
      return scrollWidth > innerWidth || scrollHeight > innerHeight;
    });
    return overflows ? [...faults, "overflow"] : faults;
  }
}
