import { existsSync } from "node:fs";
import { type Browser, chromium } from "playwright-core";
import { findProgram } from "./path.ts";

/** The shell is Chromium without its own user interface, which costs a third of the tests' time. */
const PROGRAMS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"];

/** The browser that $CHROMIUM names, or one on the path, or the one that Playwright installed. */
export function findChromium(): string | undefined {
  const installed = [chromium.executablePath()].find((path) => existsSync(path));
  return process.env.CHROMIUM ?? findProgram(PROGRAMS) ?? installed;
}

export function launchChromium(): Promise<Browser> {
  return chromium.launch({ executablePath: findChromium(), args: ["--disable-gpu", "--disable-quic"] });
}
