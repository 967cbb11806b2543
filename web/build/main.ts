// Assembles dist/, once ./x has compiled the Rust code.

import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { buildSync } from "esbuild";
import { cratesIn, notices, npmDependencies } from "./notices.ts";
import { referenceHtml } from "./reference.ts";
import { type Files, writeRelease } from "./release.ts";
import { firstVisitGzipBytes, siteGzipBytes } from "./size.ts";
import { wasmOfSite } from "./wasm.ts";

function pathsIn(folder: string, ending = ""): string[] {
  const names = readdirSync(folder).filter((name) => name.endsWith(ending));
  return names.map((name) => join(folder, name));
}

const scripts = pathsIn("web/glue/entries", ".ts").map((path) => ({ in: path, out: basename(path, ".ts") }));
const { outputFiles } = buildSync({
  entryPoints: [...scripts, { in: "web/style/index.css", out: "style" }],
  outdir: "dist",
  write: false,
  bundle: true,
  external: ["./markdown.js"],
  minify: true,
  format: "esm",
  target: "es2022",
  // wasm-bindgen lists a module once for each function that it imports with no glue.
  logOverride: { "duplicate-object-key": "silent" },
});

const files: Files = new Map([["reference.html", referenceHtml()]]);
files.set("licences.txt", notices([...cratesIn("tertium-app", "tertium-worker"), ...npmDependencies()]));
for (const { path, contents } of outputFiles) files.set(basename(path), contents);
for (const path of pathsIn("static")) files.set(basename(path), readFileSync(path));
for (const [name, wasm] of wasmOfSite()) files.set(name, wasm);
writeRelease("dist", files);
const [whole, first] = [siteGzipBytes(), firstVisitGzipBytes()].map((bytes) => bytes.toLocaleString("en"));
console.log(`The site is ${whole} bytes gzipped, of which a first verdict needs ${first}`);
