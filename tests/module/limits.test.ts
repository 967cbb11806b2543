// Each stated limit, in the command and in wasm. tests/browser/limits.test.ts adds a worker's smaller stack.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { extname } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import type { Report } from "../../web/module/index.ts";
import { depths, type Files, sizes } from "../browser/support/limits.ts";
import { times } from "../browser/support/models.ts";

const FOLDER = "target/tmp/limits";
const OPTIONS: Record<string, string> = { ".ctl": "specs", ".macros": "macros", ".gxl": "algebra" };
/** Far above what any case needs, so only a runaway reaches them. Wasm has its own cap on memory. */
const [SECONDS, MEGABYTES] = [120, 900];

const { check }: typeof import("../../web/module/index.ts") = await import(
  pathToFileURL("target/module/index.js").href
);
mkdirSync(FOLDER, { recursive: true });

function natively(files: Files): Report {
  const args = ["check", "--json", `--time-limit=${SECONDS}`, `--memory-limit=${MEGABYTES}`];
  for (const [name, text] of Object.entries(files)) {
    const [path, option] = [`${FOLDER}/${name}`, OPTIONS[extname(name)]];
    writeFileSync(path, text);
    args.push(option ? `--${option}=${path}` : path);
  }
  return JSON.parse(
    spawnSync("target/debug/tertium", args, { encoding: "utf8", maxBuffer: Infinity }).stdout,
  );
}

function inWasm(files: Files): Promise<Report> {
  const roles = Object.entries(files).map(([name, text]) => [
    OPTIONS[extname(name)] ?? "model",
    { name, text },
  ]);
  const { model, ...options } = Object.fromEntries(roles);
  return check(model, { ...options, timeLimit: SECONDS });
}

/** The first error of each run, or else its verdicts. */
async function outcomes(files: Files): Promise<string[]> {
  return [natively(files), await inWasm(files)].map(({ limit, diagnostics, properties }) => {
    const error = diagnostics.find(({ severity }) => severity === "error");
    return limit ?? error?.message ?? properties.map(({ verdict }) => verdict).join();
  });
}

for (const [what, { most, far, refusal, files }] of Object.entries({ ...depths, ...sizes })) {
  test(`${what}: ${most} are checked, and more are refused`, async () => {
    for (const size of [most, most + 1, far]) {
      for (const outcome of await outcomes(files(size))) {
        assert.match(outcome, size === most ? /^(holds|answered)$/ : refusal, `${size}: ${outcome}`);
      }
    }
  });
}

test("definitions that double are shared, so they have no limit", async () => {
  const definitions = times(5000, (n) => `d${n + 1} := d${n} xor !d${n};`);
  const model = `MODULE main VAR d0 : boolean; DEFINE ${definitions} INVARSPEC d5000`;
  assert.deepEqual(await outcomes({ "m.smv": model }), ["holds", "holds"]);
});
