// Colours for the text in view. They move with an edit until the assistant's next answer replaces them.

import { EditorState, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, ViewPlugin, type ViewUpdate } from "@codemirror/view";
import { assistant } from "./assistant.ts";

/** How far beyond the view to colour, so that scrolling seldom shows plain text. */
const MARGIN = 6000;

const coloured = StateEffect.define<{ marks: typeof Decoration.none; lineComment: string | undefined }>();
/** Something other than the text has changed what its words mean. */
export const recolour = StateEffect.define<null>();

const colours = StateField.define({
  create: () => ({ marks: Decoration.none, lineComment: "--" as string | undefined }),
  update: (old, { effects, changes }) =>
    effects.find((effect) => effect.is(coloured))?.value ?? { ...old, marks: old.marks.map(changes) },
  provide: (field) => EditorView.decorations.from(field, ({ marks }) => marks),
});

/** Keeps at most one question on its way. */
class Colourer {
  #covered = { from: 0, to: -1 };
  #isAsking = false;
  #isOutdated = true;
  #isDestroyed = false;

  constructor(readonly view: EditorView) {
    this.#askSoon();
  }

  update({ docChanged, transactions }: ViewUpdate): void {
    const isTold = transactions.some(({ effects }) => effects.some((effect) => effect.is(recolour)));
    this.#isOutdated ||= docChanged || isTold;
    this.#askSoon();
  }

  destroy(): void {
    this.#isDestroyed = true;
  }

  #askSoon(): void {
    queueMicrotask(() => this.#ask());
  }

  async #ask(): Promise<void> {
    const { state, visibleRanges } = this.view;
    const [from = 0, to = 0] = [visibleRanges[0]?.from, visibleRanges.at(-1)?.to];
    const isCovered = !this.#isOutdated && this.#covered.from <= from && to <= this.#covered.to;
    if (isCovered || this.#isAsking || this.#isDestroyed) return;
    this.#covered = { from: Math.max(from - MARGIN, 0), to: to + MARGIN };
    [this.#isAsking, this.#isOutdated] = [true, false];
    const answer = await state.facet(assistant)?.ask("highlights", this.#covered);
    this.#isAsking = false;
    if (answer && !this.#isDestroyed && state.doc === this.view.state.doc) {
      const marks = answer.tokens.map(([from, to, style]) =>
        Decoration.mark({ class: `token-${style}` }).range(from, to),
      );
      this.view.dispatch({
        effects: coloured.of({ marks: Decoration.set(marks), lineComment: answer.line_comment }),
      });
    }
    this.#askSoon();
  }
}

function commentTokens(line: string | undefined) {
  return line ? { line } : { block: { open: "<!--", close: "-->" } };
}

export const highlighting = [
  colours,
  ViewPlugin.fromClass(Colourer),
  EditorState.languageData.of((state) => [
    {
      commentTokens: commentTokens(state.field(colours).lineComment),
      closeBrackets: { brackets: ["(", "[", "{"] },
    },
  ]),
];
