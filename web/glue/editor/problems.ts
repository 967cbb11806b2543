// Diagnostics as underlines, each with its fixes.

import { type Action, forEachDiagnostic, nextDiagnostic, setDiagnostics } from "@codemirror/lint";
import type { Text } from "@codemirror/state";
import { type EditorView, keymap } from "@codemirror/view";
import { element, type Location, prose, type Range, rangeOf } from "./text.ts";

export interface Fix {
  title: string;
  location: Location;
  replacement: string;
}

export interface Problem {
  location: Location;
  severity: "error" | "warning" | "note";
  message: string;
  hints: string[];
  fixes: Fix[];
}

export function underline(view: EditorView, problems: Problem[]): void {
  const { doc } = view.state;
  const diagnostics = problems.map(({ location, severity, message, hints, fixes }) => {
    const range = rangeOf(doc, location);
    return {
      ...range,
      severity: severity === "note" ? ("info" as const) : severity,
      message,
      renderMessage: () => element("div", "", prose(message), ...hints.map((hint) => prose(hint, "hint"))),
      actions: fixes.map((fix) => action(doc, range, fix)),
    };
  });
  view.dispatch(setDiagnostics(view.state, diagnostics));
}

/** The underline moves with later edits, and the fix with it as long as the text under both is the same. */
function action(doc: Text, underlined: Range, { title, location, replacement }: Fix): Action {
  const { from, to } = rangeOf(doc, location);
  const [start, end] = [Math.min(from, underlined.from), Math.max(to, underlined.to) + 1];
  const context = doc.sliceString(start, end);
  return {
    name: title,
    apply(view, movedFrom) {
      const shift = movedFrom - underlined.from;
      if (view.state.sliceDoc(start + shift, end + shift) !== context) return;
      replace(view, { from: from + shift, to: to + shift }, replacement);
    },
  };
}

export function replace(view: EditorView, { from, to }: Range, insert: string): void {
  const selection = { anchor: from + insert.length };
  view.dispatch({ changes: { from, to, insert }, selection, scrollIntoView: true, userEvent: "fix" });
  view.focus();
}

/** Applies the first fix of the nearest problem on the cursor's line. */
function fixAtCursor(view: EditorView): boolean {
  const { head } = view.state.selection.main;
  const line = view.state.doc.lineAt(head);
  let nearest: { distance: number; apply?: () => void } = { distance: Infinity };
  forEachDiagnostic(view.state, ({ actions: [first] = [] }, from, to) => {
    const distance = Math.max(from - head, head - to, 0);
    if (first && to >= line.from && from <= line.to && distance < nearest.distance) {
      nearest = { distance, apply: () => first.apply(view, from, to) };
    }
  });
  nearest.apply?.();
  return true;
}

export const problemKeys = keymap.of([
  { key: "F8", run: nextDiagnostic },
  { key: "Mod-.", run: fixAtCursor },
]);
