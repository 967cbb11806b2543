import init, { check } from "#wasm/tertium_worker.js";

addEventListener("message", (event) => check(event.data));
// The page hears of errors, but not of rejected promises.
init().catch(reportError);
