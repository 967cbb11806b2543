// The compact mode, for an iframe. web/app/src/embed draws it, and calls the functions here.

import { answerParent } from "./parent.ts";
import { allowForms, scrollOnlyWithFocus } from "./sandbox.ts";
import { forgetEdits, isolateStorage } from "./storage.ts";

export { tellParent } from "./parent.ts";

const parameters = new URLSearchParams(location.search);

export function isCompact(): boolean {
  return parameters.has("embed");
}

/** Comes before the app starts. */
export function enterCompactMode(): void {
  const theme = ["light", "dark"].find((name) => name === parameters.get("theme")) ?? "system";
  document.documentElement.classList.add("compact");
  isolateStorage({ theme, guided: true });
  answerParent();
  allowForms();
  scrollOnlyWithFocus();
  // Each link has its own edits, so another link is a new start.
  const restart = (event: Event) => {
    event.stopImmediatePropagation();
    location.reload();
  };
  addEventListener("hashchange", restart, { capture: true });
}

export function startOver(): void {
  forgetEdits();
  location.reload();
}

export function frameHtml(address: string, title: string): string {
  const frame = document.createElement("iframe");
  frame.src = address.replace(/(\?[^#]*)?#/, "?embed#");
  Object.assign(frame, { title: `Tertium: ${title}`, width: "100%", height: "600" });
  frame.setAttribute("loading", "lazy");
  frame.style.cssText = "box-sizing: border-box; border: 1px solid #8886; border-radius: 8px";
  return frame.outerHTML;
}

/** A sandbox or a pop-up blocker may refuse. */
export function openTab(address: string): boolean {
  const tab = open(address);
  if (tab) tab.opener = null;
  return tab !== null;
}
