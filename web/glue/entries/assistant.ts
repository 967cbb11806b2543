import init, { assist } from "#wasm/tertium_worker.js";

const ready = init();

addEventListener("message", async ({ data: { id, question } }) => {
  try {
    await ready;
    postMessage({ id, answer: assist(question) });
  } catch (error) {
    // The page hears of errors, but not of rejected promises.
    reportError(error);
  }
});
