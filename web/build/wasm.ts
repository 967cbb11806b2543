// Turns what wasm-bindgen wrote into the wasm files that we hand out.

import { readFileSync } from "node:fs";
import binaryen from "binaryen";
import { orderForGzip } from "./order.ts";
import type { Files } from "./release.ts";
import { split } from "./split.ts";

/** By feature, the paths of the functions that a plain check of SMV or GCLang does not enter. */
const DEFERRED = {
  ada: ["tertium_ada", "tertium_assist::ada", "tertium_assist::query", "tertium_lower::ada"],
  tla: ["tertium_tla"],
  gxl: ["tertium_syntax::gxl", "tertium_lower::graph", "tertium_lower::xml"],
  macros: ["tertium_syntax::read::read_macros", "tertium_lower::macros::expand"],
  queries: [
    "tertium_lower::elaborate::placeholders",
    "tertium_check::query",
    "tertium::describe::short_formula",
  ],
  blame: ["tertium_check::blame"],
  completion: ["tertium_assist::Desk::completions"],
  simulator: ["tertium_check::explore", "tertium::explorer"],
  audit: ["tertium_audit", "tertium::session::audit"],
  suites: ["tertium::suite", "tertium_interchange"],
  exports: ["tertium_export", "tertium::export"],
  coursework: ["tertium::coursework", "do_grading_job"],
  esModule: ["check_to_json"],
};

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
  const paths = Object.values(DEFERRED).flat();
  const { core, rest } = split(bound("tertium_worker"), new RegExp(`^<?(${paths.join("|")})\\b`));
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
