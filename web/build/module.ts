// Assembles the ES module's package, once ./x has compiled the Rust code.

import { execFileSync } from "node:child_process";
import { copyFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { cratesIn, notices } from "./notices.ts";
import { reportTypes } from "./report-types.ts";
import { wasmOfModule } from "./wasm.ts";

const PACKAGE = "target/module";

function writeTypes(): void {
  writeFileSync("web/module/report.ts", reportTypes());
  execFileSync("npx", ["tsc", "--project", "web/module"], { stdio: "inherit" });
  // Older versions of TypeScript cannot follow an import that ends in .ts.
  for (const path of readdirSync(PACKAGE).map((name) => join(PACKAGE, name))) {
    writeFileSync(path, readFileSync(path, "utf8").replace(/(from "\.\/\w+)\.ts"/g, '$1.js"'));
  }
}

function writeScript(): void {
  const options = { bundle: true, target: "es2022" };
  const bindings = buildSync({
    ...options,
    entryPoints: ["target/web/bound/tertium_worker.js"],
    write: false,
    minify: true,
    format: "iife",
    globalName: "bindings",
    // Otherwise a bundler would look for the wasm file, which the bindings never need to load.
    define: { "import.meta.url": "undefined" },
  }).outputFiles[0]?.text;
  const wasm = gzipSync(wasmOfModule(), { level: 9 }).toString("base64");
  buildSync({
    ...options,
    entryPoints: ["web/module/index.ts"],
    outdir: PACKAGE,
    format: "esm",
    define: { WASM: JSON.stringify(wasm) },
    footer: { js: `function newBindings() {\n${bindings}return bindings;\n}` },
  });
}

function writeManifest(): void {
  const { license, engines } = JSON.parse(readFileSync("package.json", "utf8"));
  const manifest = {
    name: "tertium",
    version: /^version = "(.*)"$/m.exec(readFileSync("Cargo.toml", "utf8"))?.[1],
    description: "A multi-valued symbolic model checker",
    license,
    engines,
    type: "module",
    types: "./index.d.ts",
    exports: "./index.js",
    sideEffects: false,
  };
  writeFileSync(join(PACKAGE, "package.json"), `${JSON.stringify(manifest, null, 2)}\n`);
}

rmSync(PACKAGE, { recursive: true, force: true });
writeTypes();
writeScript();
writeManifest();
writeFileSync(join(PACKAGE, "licences.txt"), notices(cratesIn("tertium-worker")));
for (const path of ["web/module/README.md", "LICENSE-MIT", "LICENSE-APACHE"]) {
  copyFileSync(path, join(PACKAGE, basename(path)));
}
