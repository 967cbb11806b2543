// Cuts a wasm module in two, as binaryen's wasm-split does, which its npm package lacks.
//
// The core keeps all data, and every function that it reaches without entering a deferred one. Where it would enter
// one, it has a stub, which calls the export LOADER and then a slot of a new table. The rest imports what it needs
// from the core, and fills that table as it is instantiated. web/glue/deferred.ts does that.

import binaryen from "binaryen";
import { functionsOf } from "./functions.ts";

const LOADER = "load_deferred_code";
/** The table of the functions that the stubs stand for. */
const ENTRANCES = "entrances";
/** A function of fewer lines of text is hardly larger than a stub, and may be one that LLVM merged with a twin. */
const FEWEST_LINES = 40;

export interface Halves {
  core: binaryen.Module;
  rest: binaryen.Module;
}

/** `deferred` picks functions by name. Those that only they call go with them. */
export function split(wasm: Uint8Array, deferred: RegExp): Halves {
  const [whole, core, rest] = [binaryen.readBinary(wasm), binaryen.readBinary(wasm), new binaryen.Module()];
  rest.setFeatures(whole.getFeatures());
  shareState(core, rest);

  const entrances = hollowOut(core, deferred);
  core.addTable(ENTRANCES, entrances.length, entrances.length);
  shareTable(core, rest, ENTRANCES);
  for (const [slot, entrance] of entrances.entries()) replaceBody(core, entrance, stub(core, entrance, slot));

  const entranceNames = entrances.map(({ name }) => name);
  const staying = new Set(functionsOf(core).map(({ name }) => name));
  for (const name of entranceNames) staying.delete(name);
  for (const { name, params, results, vars, body } of functionsOf(whole)) {
    if (staying.has(name)) rest.addFunctionImport(name, "core", "", params, results);
    else rest.addFunction(name, params, results, vars, rest.copyExpression(body));
  }
  rest.addActiveElementSegment(ENTRANCES, ENTRANCES, entranceNames, rest.i32.const(0));
  rest.runPasses(["remove-unused-module-elements"]);
  linkFunctions(core, rest);
  return { core, rest };
}

/** Empties the deferred functions, drops what is then out of reach, and returns those of them that are left. */
function hollowOut(core: binaryen.Module, deferred: RegExp): binaryen.FunctionInfo[] {
  // Only the core can call JavaScript, or use wasm-bindgen's table of its values.
  const pinned = functionsOf(core).filter(({ name, module }) => module || name.includes("externref"));
  const isDeferred = ({ name, body }: binaryen.FunctionInfo) =>
    deferred.test(name) && binaryen.emitText(body).split("\n").length >= FEWEST_LINES;
  const emptied = new Set<string>();
  for (const info of functionsOf(core).filter(isDeferred)) {
    replaceBody(core, info, core.unreachable());
    emptied.add(info.name);
  }
  for (const { name } of pinned) core.addFunctionExport(name, `pin ${name}`);
  core.runPasses(["remove-unused-module-elements"]);
  for (const { name } of pinned) core.removeExport(`pin ${name}`);
  return functionsOf(core).filter(({ name }) => emptied.has(name));
}

function stub(
  core: binaryen.Module,
  { params, results }: binaryen.FunctionInfo,
  slot: number,
): binaryen.ExpressionRef {
  const load = core.call(binaryen.getExportInfo(core.getExport(LOADER)).value, [], binaryen.none);
  const operands = binaryen.expandType(params).map((type, index) => core.local.get(index, type));
  const call = core.call_indirect(ENTRANCES, core.i32.const(slot), operands, params, results);
  return core.block(null, [load, call], results);
}

/** Rust's code uses the memory, the stack pointer, and the table of function pointers. */
function shareState(core: binaryen.Module, rest: binaryen.Module): void {
  rest.addMemoryImport("0", "core", "memory");
  core.addGlobalExport("__stack_pointer", "stack_pointer");
  rest.addGlobalImport("__stack_pointer", "core", "stack_pointer", binaryen.i32, true);
  shareTable(core, rest, binaryen.getTableInfo(core.getTableByIndex(0)).name);
}

function shareTable(core: binaryen.Module, rest: binaryen.Module, name: string): void {
  core.addTableExport(name, `table ${name}`);
  rest.addTableImport(name, "core", `table ${name}`);
}

/** Numbers make the shortest names. */
function linkFunctions(core: binaryen.Module, rest: binaryen.Module): void {
  const imports = functionsOf(rest).filter(({ module }) => module);
  for (const [number, { name, params, results }] of imports.entries()) {
    core.addFunctionExport(name, `${number}`);
    rest.addFunctionImport(name, "core", `${number}`, params, results);
  }
}

function replaceBody(
  module: binaryen.Module,
  { name, params, results }: binaryen.FunctionInfo,
  body: binaryen.ExpressionRef,
): void {
  module.removeFunction(name);
  module.addFunction(name, params, results, [], body);
}
