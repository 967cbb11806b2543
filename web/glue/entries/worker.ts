import init, { check, warm_up } from "#wasm/tertium_worker.js";

addEventListener("message", (event) => check(event.data));
// The page hears of errors, but not of rejected promises.
init()
  .then(() => self.name === "first spare" && warm_up())
  .catch(reportError);
