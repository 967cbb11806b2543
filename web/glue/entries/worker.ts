import init, { Engine, warm_up } from "#wasm/tertium_worker.js";

function serve(engine: Engine): void {
  // A message to oneself lets the page's orders in, without the delay of a timer.
  const turns = new MessageChannel();
  let isTurnDue = false;
  const work = () => {
    isTurnDue = engine.work();
    if (isTurnDue) turns.port2.postMessage(null);
  };
  turns.port1.onmessage = work;
  addEventListener("message", (event) => {
    engine.obey(event.data);
    if (!isTurnDue) work();
  });
}

// The page hears of errors, but not of rejected promises.
init()
  .then(() => serve(new Engine()))
  .then(() => self.name === "first spare" && warm_up())
  .catch(reportError);
