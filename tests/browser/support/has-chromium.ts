// Tells ./x, by its exit status, whether a browser must be installed.

import { findChromium } from "./chromium.ts";

process.exitCode = findChromium() ? 0 : 1;
