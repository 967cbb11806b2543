// What a check shows in the text: verdicts, vacuous parts, and the place that is lit.

import {
  EditorSelection,
  type EditorState,
  type Extension,
  MapMode,
  type SelectionRange,
  StateEffect,
  StateField,
} from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, WidgetType } from "@codemirror/view";
import { element, type Location, rangeOf } from "./text.ts";

export interface Verdict {
  row: number;
  /** Absent if it is about an older text. The verdict then stays where it is. */
  location: Location | undefined;
  label: string;
  tone: string;
  is_stale: boolean;
  is_chosen: boolean;
}

export interface Results {
  verdicts: Verdict[];
  vacuous: { location: Location; note: string }[];
}

/** Decorations that move with edits until they are replaced. */
function layer() {
  const replace = StateEffect.define<DecorationSet>();
  const field = StateField.define<DecorationSet>({
    create: () => Decoration.none,
    update: (old, { effects, changes }) => effects.find((it) => it.is(replace))?.value ?? old.map(changes),
    provide: (self) => EditorView.decorations.from(self),
  });
  return { replace, field };
}

const [underlines, light] = [layer(), layer()];

class Badge extends WidgetType {
  constructor(
    readonly verdict: Verdict,
    readonly choose: (row: number) => void,
  ) {
    super();
  }

  override eq(other: Badge): boolean {
    const [a, b] = [this, other].map(({ verdict }) => JSON.stringify({ ...verdict, location: undefined }));
    return a === b;
  }

  /** The style sheet writes the label, so that it is no part of the text. The list has it for the keyboard. */
  toDOM(): HTMLElement {
    const { row, label, tone, is_stale, is_chosen } = this.verdict;
    const button = element("button", `line-verdict ${is_stale ? "neutral outdated" : tone}`);
    button.tabIndex = -1;
    button.dataset.label = label;
    button.title = is_stale ? "Out of date" : "Explain this result";
    button.setAttribute("aria-label", `Result: ${label}${is_stale ? ", out of date" : ""}`);
    button.setAttribute("aria-pressed", String(is_chosen));
    button.addEventListener("mousedown", (event) => event.preventDefault());
    button.addEventListener("click", () => this.choose(row));
    return button;
  }
}

/** A badge belongs to the end of its property, and is drawn at the end of that line. */
interface Anchored {
  badge: Badge;
  at: number;
}

const replaceBadges = StateEffect.define<Anchored[]>();

const badges = StateField.define<Anchored[]>({
  create: () => [],
  update(old, { effects, changes }) {
    const moved = ({ badge, at }: Anchored) => {
      const to = changes.mapPos(at, -1, MapMode.TrackDel);
      return to === null ? [] : [{ badge, at: to }];
    };
    return effects.find((it) => it.is(replaceBadges))?.value ?? (changes.empty ? old : old.flatMap(moved));
  },
});

function drawBadges(state: EditorState): DecorationSet {
  const draw = ({ badge, at }: Anchored) =>
    Decoration.widget({ widget: badge, side: 1 }).range(state.doc.lineAt(at).to);
  return Decoration.set(state.field(badges).map(draw), true);
}

export function showResults(view: EditorView, results: Results, choose: (row: number) => void): void {
  const { doc } = view.state;
  const known = new Map(view.state.field(badges).map(({ badge, at }) => [badge.verdict.row, at]));
  const anchored = results.verdicts.flatMap((verdict) => {
    const at = verdict.location ? rangeOf(doc, verdict.location).to : known.get(verdict.row);
    return at === undefined ? [] : [{ badge: new Badge(verdict, choose), at }];
  });
  const marks = results.vacuous.flatMap(({ location, note }) => {
    const { from, to } = rangeOf(doc, location);
    const mark = Decoration.mark({ class: "vacuous-part", attributes: { title: note } });
    return from < to ? [mark.range(from, to)] : [];
  });
  view.dispatch({
    effects: [replaceBadges.of(anchored), underlines.replace.of(Decoration.set(marks, true))],
  });
}

const litRanges = new WeakSet<SelectionRange>();

export function showLight(view: EditorView, location: Location | undefined): void {
  const { from, to } = location ? rangeOf(view.state.doc, location) : { from: 0, to: 0 };
  if (from === to) {
    view.dispatch({ effects: light.replace.of(Decoration.none) });
    return;
  }
  const range = EditorSelection.range(from, to);
  litRanges.add(range);
  const mark = Decoration.mark({ class: "lit-place" }).range(from, to);
  view.dispatch({ effects: [light.replace.of(Decoration.set(mark)), EditorView.scrollIntoView(range)] });
}

/** CodeMirror would scroll the page too, away from the trace that is being read. */
function scrollOnlyText(view: EditorView, range: SelectionRange): boolean {
  if (!litRanges.has(range)) return false;
  const { scrollDOM, documentPadding } = view;
  const top = view.lineBlockAt(range.from).top + documentPadding.top;
  const bottom = view.lineBlockAt(range.to).bottom + documentPadding.top;
  if (top < scrollDOM.scrollTop || bottom > scrollDOM.scrollTop + scrollDOM.clientHeight) {
    scrollDOM.scrollTop = top - Math.max((scrollDOM.clientHeight - (bottom - top)) / 2, 0);
  }
  return true;
}

export const resultLayers: Extension = [
  badges,
  EditorView.decorations.compute([badges], drawBadges),
  underlines.field,
  light.field,
  EditorView.scrollHandler.of(scrollOnlyText),
];
