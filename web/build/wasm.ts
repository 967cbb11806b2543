// Turns what wasm-bindgen wrote into the wasm files that we hand out.

import { readFileSync } from "node:fs";
import binaryen from "binaryen";
import { orderForGzip } from "./order.ts";
import type { Files } from "./release.ts";
import { split } from "./split.ts";

/** The parts of the engine that a plain check of SMV or GCLang does not enter. */
const DEFERRED = [
  "tertium_ada",
  "tertium_tla",
  "tertium_syntax::gxl",
  "tertium_audit",
  "tertium::session::audit",
  "tertium::suite",
  "tertium::coursework",
  "do_grading_job",
  "tertium::explorer",
  "tertium_interchange",
  "tertium_check::explore",
  "tertium_check::blame",
  "tertium_check::query",
  "check_to_json",
];

function bound(name: string): Uint8Array {
  return readFileSync(`target/web/bound/${name}_bg.wasm`);
}

function emit(module: binaryen.Module): Uint8Array {
  // The optimising passes take minutes and gain next to nothing after gzip.
  module.runPasses(["reorder-locals", "strip-debug", "strip-producers"]);
  orderForGzip(module);
  return module.emitBinary();
}

export function wasmOfSite(): Files {
  const { core, rest } = split(bound("tertium_worker"), new RegExp(`^<?(${DEFERRED.join("|")})\\b`));
  return new Map([
    ["tertium_app_bg.wasm", emit(binaryen.readBinary(bound("tertium_app")))],
    ["tertium_worker_bg.wasm", emit(core)],
    ["deferred.wasm", emit(rest)],
  ]);
}

/** The engine in one piece. */
export function wasmOfModule(): Uint8Array {
  return emit(binaryen.readBinary(bound("tertium_worker")));
}
