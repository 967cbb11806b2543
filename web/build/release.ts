import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildSync } from "esbuild";

/** Contents by file name. */
export type Files = Map<string, string | Uint8Array>;

/** Replaces `site` by the page, its service worker, and a folder of `files` that is named after them. */
export function writeRelease(site: string, files: Files): void {
  const names = [...files.keys()].sort();
  const hash = createHash("sha256");
  for (const name of names) hash.update(name).update(files.get(name) ?? "");
  const folder = hash.digest("hex").slice(0, 12);
  const page = readFileSync("index.html", "utf8").replace("RELEASE", folder);

  rmSync(site, { recursive: true, force: true });
  mkdirSync(join(site, folder), { recursive: true });
  for (const [name, content] of files) writeFileSync(join(site, folder, name), content);
  writeFileSync(join(site, "index.html"), page);
  buildSync({
    entryPoints: ["web/offline/service-worker.ts"],
    outdir: site,
    bundle: true,
    minify: true,
    target: "es2022",
    define: { RELEASE: JSON.stringify({ folder, files: names, page }) },
  });
}
