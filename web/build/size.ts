// What the site weighs, with each file gzipped as a web server would send it.

import { readdirSync, readFileSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { gzipSync } from "node:zlib";

/** What a first visit loads to show its first verdict. The service worker fetches the others afterwards. */
export const FIRST_FILES = [
  "assistant.js",
  "index.html",
  "logo.svg",
  "page.js",
  "style.css",
  "tertium_app_bg.wasm",
  "tertium_worker_bg.wasm",
  "worker.js",
];

function gzipBytes(counts: (name: string) => boolean): number {
  const paths = readdirSync("dist", { recursive: true, encoding: "utf8" }).map((name) => join("dist", name));
  const files = paths.filter((path) => statSync(path).isFile() && counts(basename(path)));
  return files.reduce((sum, file) => sum + gzipSync(readFileSync(file), { level: 9 }).length, 0);
}

export function siteGzipBytes(): number {
  return gzipBytes(() => true);
}

export function firstVisitGzipBytes(): number {
  return gzipBytes((name) => FIRST_FILES.includes(name));
}
