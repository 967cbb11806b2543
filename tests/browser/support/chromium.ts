import { existsSync } from "node:fs";
import { type Browser, chromium } from "playwright-core";
import { findProgram } from "./path.ts";

/** The browser that $CHROMIUM names, or one on the path, or the one that Playwright installed. */
export function findChromium(): string | undefined {
  const installed = [chromium.executablePath()].find((path) => existsSync(path));
  return process.env.CHROMIUM ?? findProgram(["chromium", "chromium-browser", "google-chrome"]) ?? installed;
}

export function launchChromium(): Promise<Browser> {
  return chromium.launch({ executablePath: findChromium(), args: ["--disable-gpu", "--disable-quic"] });
}
