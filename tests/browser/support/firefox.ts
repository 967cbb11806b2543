import { resolve } from "node:path";
import { getInstalledBrowsers } from "@puppeteer/browsers";
import { type Browser, launch } from "puppeteer-core";
import { findProgram } from "./path.ts";

/** The browser that $FIREFOX names, or one on the path, or the one that ./x installed. */
export async function findFirefox(): Promise<string | undefined> {
  const [installed] = await getInstalledBrowsers({ cacheDir: resolve(".tools/firefox") });
  return process.env.FIREFOX ?? findProgram(["firefox-esr", "firefox"]) ?? installed?.executablePath;
}

export async function launchFirefox(): Promise<Browser> {
  return launch({ browser: "firefox", executablePath: await findFirefox() });
}
