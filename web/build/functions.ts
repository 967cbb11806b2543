import binaryen from "binaryen";

/** An imported one has a `module`. */
export function functionsOf(module: binaryen.Module): binaryen.FunctionInfo[] {
  const info = (_: unknown, index: number) => binaryen.getFunctionInfo(module.getFunctionByIndex(index));
  return Array.from({ length: module.getNumFunctions() }, info);
}

/** The bytes of each function that a module defines. */
export function codeOf(wasm: Uint8Array): Buffer[] {
  const [HEADER_BYTES, CODE_SECTION] = [8, 10];
  let at = HEADER_BYTES;
  const number = (): number => {
    const byte = wasm[at++] ?? 0;
    return byte < 128 ? byte : byte - 128 + 128 * number();
  };
  const sized = () => {
    const size = number();
    at += size;
    return Buffer.from(wasm.subarray(at - size, at));
  };
  while (number() !== CODE_SECTION) sized();
  const _sectionSize = number();
  return Array.from({ length: number() }, sized);
}
