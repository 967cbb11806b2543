// Messages to and from the page that holds the frame. docs/embedding.md has their shapes.

const ENVELOPE = { tertium: 1 };

let latest = "";

/** Whoever holds the frame may know these results: they are about its own link and what was typed into it. */
export function tellParent(json: string): void {
  if (json === latest) return;
  latest = json;
  send();
}

/** For a parent that began to listen late. */
export function answerParent(): void {
  addEventListener("message", ({ source, data }) => {
    if (source === parent && data?.tertium === ENVELOPE.tertium && data.type === "ask") send();
  });
}

function send(): void {
  if (latest && parent !== window)
    parent.postMessage({ ...ENVELOPE, type: "results", ...JSON.parse(latest) }, "*");
}
