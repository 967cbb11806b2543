import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

/** The size of everything in dist/, with each file gzipped as a web server would send it. */
export function siteGzipBytes(): number {
  const paths = readdirSync("dist", { recursive: true, encoding: "utf8" }).map((name) => join("dist", name));
  const files = paths.filter((path) => statSync(path).isFile());
  return files.reduce((sum, file) => sum + gzipSync(readFileSync(file), { level: 9 }).length, 0);
}
