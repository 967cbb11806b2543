import binaryen from "binaryen";

/** An imported one has a `module`. */
export function functionsOf(module: binaryen.Module): binaryen.FunctionInfo[] {
  const info = (_: unknown, index: number) => binaryen.getFunctionInfo(module.getFunctionByIndex(index));
  return Array.from({ length: module.getNumFunctions() }, info);
}
