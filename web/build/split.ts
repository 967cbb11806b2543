// Cuts a wasm module in two, as binaryen's wasm-split does, which its npm package lacks.
//
// The core keeps all data, and every function that it reaches without entering a deferred one. Where it would enter
// one, it has a stub, which calls the export LOADER and then a slot of a new table. The rest imports what it needs
// from the core, and fills that table as it is instantiated. web/glue/deferred.ts does that.

import binaryen from "binaryen";
import { codeOf, functionsOf } from "./functions.ts";

const LOADER = "load_deferred_code";
/** The table of the functions that the stubs stand for. */
const ENTRANCES = "entrances";
/** A smaller function saves little, and may be one that LLVM merged with a twin in another crate. */
const FEWEST_BYTES = 100;

export interface Halves {
  core: binaryen.Module;
  rest: binaryen.Module;
}

/** `deferred` picks functions by name. Those that only they call go with them. */
export function split(wasm: Uint8Array, deferred: RegExp): Halves {
  const [whole, core, rest] = [binaryen.readBinary(wasm), binaryen.readBinary(wasm), new binaryen.Module()];
  rest.setFeatures(whole.getFeatures());
  shareState(core, rest);

  const code = codeOf(wasm);
  const large = functionsOf(whole)
    .filter(({ module }) => !module)
    .filter((_, index) => (code[index]?.length ?? 0) >= FEWEST_BYTES);
  const entrances = hollowOut(
    core,
    large.filter((info) => deferred.test(info.name) && !isPinned(info)),
  );
  core.addTable(ENTRANCES, entrances.length, entrances.length);
  shareTable(core, rest, ENTRANCES);
  for (const [slot, entrance] of entrances.entries()) replaceBody(core, entrance, stub(core, entrance, slot));

  const [inCore, stubbed] = [namesOf(functionsOf(core)), namesOf(entrances)];
  for (const { name, params, results, vars, body } of functionsOf(whole)) {
    if (inCore.has(name) && !stubbed.has(name)) rest.addFunctionImport(name, "core", "", params, results);
    else rest.addFunction(name, params, results, vars, rest.copyExpression(body));
  }
  rest.addActiveElementSegment(ENTRANCES, ENTRANCES, [...stubbed], rest.i32.const(0));
  redirectPointers(core, rest, stubbed);
  if (!rest.validate())
    throw new Error("A function that left the core needs something which only the core has");
  rest.runPasses(["remove-unused-module-elements"]);
  linkFunctions(core, rest);
  return { core, rest };
}

/** Empties these functions, drops what is then out of reach, and returns those of them that are left. */
function hollowOut(core: binaryen.Module, deferred: binaryen.FunctionInfo[]): binaryen.FunctionInfo[] {
  for (const info of deferred) replaceBody(core, info, core.unreachable());
  const pinned = functionsOf(core).filter(isPinned);
  for (const { name } of pinned) core.addFunctionExport(name, `pin ${name}`);
  core.runPasses(["remove-unused-module-elements"]);
  for (const { name } of pinned) core.removeExport(`pin ${name}`);
  const left = namesOf(functionsOf(core));
  return deferred.filter(({ name }) => left.has(name));
}

/** Only the core can call JavaScript, or use wasm-bindgen's table of its values. */
function isPinned({ name, module }: binaryen.FunctionInfo): boolean {
  return Boolean(module) || /externref|^__wbindgen/.test(name);
}

function namesOf(functions: binaryen.FunctionInfo[]): Set<string> {
  return new Set(functions.map(({ name }) => name));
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

/** Once the rest is there, calls of its closures and trait objects can go past the stubs. */
function redirectPointers(core: binaryen.Module, rest: binaryen.Module, entrances: Set<string>): void {
  const { table, offset, data } = binaryen.getElementSegmentInfo(core.getElementSegmentByIndex(0));
  const first = (binaryen.getExpressionInfo(offset) as binaryen.ConstInfo).value as number;
  for (const [index, name] of data.entries()) {
    if (entrances.has(name))
      rest.addActiveElementSegment(table, `${index}`, [name], rest.i32.const(first + index));
  }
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
