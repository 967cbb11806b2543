// Completion, hover and going to a definition.

import {
  acceptCompletion,
  autocompletion,
  type CompletionContext,
  type CompletionResult,
} from "@codemirror/autocomplete";
import type { Extension } from "@codemirror/state";
import {
  activateHover,
  closeHoverTooltips,
  EditorView,
  hasHoverTooltips,
  hoverTooltip,
  keymap,
  type Tooltip,
} from "@codemirror/view";
import { type Answers, assistant } from "./assistant.ts";
import { element, prose } from "./text.ts";

async function complete({ state, pos, explicit }: CompletionContext): Promise<CompletionResult | null> {
  const answer = await state.facet(assistant)?.ask("completions", { from: pos, explicit });
  if (!answer) return null;
  const { from, options, is_cut_short } = answer;
  const begun = state.sliceDoc(from, pos);
  // The list closes at a whole word, so that Enter then starts a line.
  const isUnfinished = (typed: string) =>
    options.some(({ label }) => label.includes(typed)) && options.every(({ label }) => label !== typed);
  return {
    from,
    options: options.map(({ label, detail, is_likely }) => ({ label, detail, boost: is_likely ? 99 : 0 })),
    validFor: (typed) => !is_cut_short && typed.startsWith(begun) && isUnfinished(typed),
  };
}

async function describe({ state }: EditorView, from: number): Promise<Tooltip | null> {
  const answer = await state.facet(assistant)?.ask("hover", { from });
  if (!answer) return null;
  const lines = answer.lines.map((line) => prose(line));
  const dom = element("div", "name-card", element("code", "", answer.code), ...lines);
  return { pos: answer.from, end: answer.to, above: true, create: () => ({ dom }) };
}

function closeCards(view: EditorView): boolean {
  if (!hasHoverTooltips(view.state)) return false;
  view.dispatch({ effects: closeHoverTooltips });
  return true;
}

export function names(goTo: (place: Answers["definition"]) => void): Extension {
  const define = (view: EditorView, from: number) => {
    const { state } = view;
    const answer = state.facet(assistant)?.ask("definition", { from });
    answer?.then((place) => place && view.state.doc === state.doc && goTo(place));
    return true;
  };
  const hover = (view: EditorView) => {
    const { head } = view.state.selection.main;
    const side = head === view.state.doc.lineAt(head).to ? -1 : 1;
    activateHover(view, head, side, { until: ({ docChanged, selection }) => docChanged || !!selection });
    return true;
  };
  return [
    autocompletion({ override: [complete], icons: false }),
    hoverTooltip(describe, { hideOnChange: true }),
    keymap.of([
      { key: "Tab", run: acceptCompletion },
      { key: "F12", run: (view) => define(view, view.state.selection.main.head) },
      { key: "Mod-i", run: hover },
      { key: "Escape", run: closeCards },
    ]),
    EditorView.domEventHandlers({
      mousedown(event, view) {
        const from = (event.ctrlKey || event.metaKey) && event.button === 0 ? view.posAtCoords(event) : null;
        return from !== null && define(view, from);
      },
    }),
  ];
}
