// Reads and grades coursework. `grading/queue.rs` is the other end.

import init, { do_grading_job, load_deferred_code } from "#wasm/tertium_worker.js";

const ready = init().then(load_deferred_code);

addEventListener("message", async ({ data: [job, file] }: MessageEvent<[unknown, Blob?]>) => {
  try {
    await ready;
    // The job's time starts now, however long the module took to load.
    postMessage(null);
    postMessage(do_grading_job(job, new Uint8Array((await file?.arrayBuffer()) ?? [])));
  } catch (error) {
    // The page hears of errors, but not of rejected promises.
    reportError(error);
  }
});
