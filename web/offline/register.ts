/** The first check has the connection and the processor to itself, unless it takes longer than this. */
const HEAD_START_MS = 10_000;
const POLL_MS = 250;

/** Keeps this tab's release cached for as long as the tab is open. */
export function holdRelease(): void {
  navigator.locks?.request(document.baseURI, { mode: "shared" }, () => new Promise(() => {})).catch(() => {});
}

export async function prepareForOffline(): Promise<void> {
  do await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  while (performance.now() < HEAD_START_MS && !document.querySelector("[role=status][aria-busy=false]"));
  try {
    await navigator.serviceWorker.register("../service-worker.js");
  } catch {
    // Without service workers, as over plain HTTP, the page works but needs the network to start.
  }
}
