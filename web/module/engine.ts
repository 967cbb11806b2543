import type { Request } from "./report.ts";

/** Filled in by the build: the wasm module, gzipped, in Base64. With no second file, no bundler needs setting up. */
declare const WASM: string;
/** Filled in by the build: wasm-bindgen's script, which can hold only one instance, made into a function. */
declare function newBindings(): typeof import("#wasm/tertium_worker.js");

let compiled: Promise<WebAssembly.Module> | undefined;

async function compile(): Promise<WebAssembly.Module> {
  const text = atob(WASM);
  const gzipped = new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
  const bytes = new Blob([gzipped]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(bytes).arrayBuffer());
}

/** Each run has an instance to itself, since a trap leaves one corrupt, and its memory never shrinks. */
export async function run(request: Request, timeLimitMs: number): Promise<string> {
  compiled ??= compile();
  const bindings = newBindings();
  await bindings.default({ module_or_path: await compiled });
  try {
    return bindings.check_to_json(request, timeLimitMs);
  } catch (cause) {
    throw new Error(`The checker crashed: ${reasonOf(cause)}. The next check starts afresh.`, { cause });
  }
}

function reasonOf(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error);
  // A panic throws its own message. A failed allocation only traps.
  return error instanceof WebAssembly.RuntimeError && message.includes("unreachable")
    ? "out of memory"
    : message;
}
