// Completes a worker's engine with the code that web/build/split.ts took out of it.

const FILE = "deferred.wasm";

/** It blocks, since the engine is in the middle of a call. Only a worker may do that. */
export function linkDeferredCode(core: WebAssembly.ModuleImports): void {
  new WebAssembly.Instance(new WebAssembly.Module(download()), { core });
}

function download(): ArrayBuffer {
  const request = new XMLHttpRequest();
  request.open("GET", FILE, false);
  request.responseType = "arraybuffer";
  try {
    request.send();
  } catch {
    // The status tells of it.
  }
  if (request.status !== 200) throw new Error(`${FILE} could not be loaded`);
  return request.response;
}
