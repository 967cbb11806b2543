import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after, type TestContext } from "node:test";
import type { Page } from "playwright-core";
import { launchChromium } from "../browser/support/chromium.ts";

export const checkout = process.cwd();

/** An empty folder outside the checkout, for as long as the file's tests run. */
export function elsewhere(): string {
  const folder = mkdtempSync(join(tmpdir(), "tertium-"));
  after(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** Returns what the program prints, once it has succeeded. */
export function run(cwd: string, program: string, ...args: string[]): string {
  const { status, stdout, stderr, error } = spawnSync(program, args, {
    cwd,
    encoding: "utf8",
    maxBuffer: Infinity,
  });
  assert.equal(status, 0, `${program} ${args.join(" ")}\n${error ?? stdout + stderr}`);
  return stdout;
}

/** Opens a path in Chromium, from Python's file server, which knows nothing of Tertium. */
export async function browse(test: TestContext, root: string, path: string): Promise<Page> {
  const args = ["-u", "-m", "http.server", "--bind", "127.0.0.1", "0"];
  const server = spawn("python3", args, { cwd: root, stdio: ["ignore", "pipe", "ignore"] });
  test.after(() => server.kill());
  const greeting = await createInterface(server.stdout)[Symbol.asyncIterator]().next();
  const port = /port (\d+)/.exec(greeting.value)?.[1];
  assert.ok(port, "Python's server did not start");

  const browser = await launchChromium();
  const page = await browser.newPage();
  const errors: Error[] = [];
  page.on("pageerror", (error) => errors.push(error)).setDefaultTimeout(60_000);
  test.after(async () => {
    await browser.close();
    assert.deepEqual(errors, []);
  });
  await page.goto(`http://127.0.0.1:${port}/${path}`);
  return page;
}
