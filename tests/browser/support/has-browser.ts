// Tells ./x, by its exit status, whether the browser that it names must be installed.

import { findChromium } from "./chromium.ts";
import { findFirefox } from "./firefox.ts";

const found = process.argv[2] === "firefox" ? await findFirefox() : findChromium();
process.exitCode = found ? 0 : 1;
