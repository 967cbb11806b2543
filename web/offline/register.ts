/** Gives the first check the connection and the processor to itself. */
const DELAY_MS = 500;

/** Keeps this tab's release cached for as long as the tab is open. */
export function holdRelease(): void {
  navigator.locks?.request(document.baseURI, { mode: "shared" }, () => new Promise(() => {})).catch(() => {});
}

/** Without service workers, as over plain HTTP, the page works but needs the network to start. */
export function prepareForOffline(): void {
  const register = async () => navigator.serviceWorker.register("../service-worker.js");
  setTimeout(() => register().catch(() => {}), DELAY_MS);
}
