// CodeMirror, behind the few calls that web/app/src/editor makes.

import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { search, searchKeymap } from "@codemirror/search";
import { EditorState, type Extension, type Text } from "@codemirror/state";
import { drawSelection, EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import { StyleModule } from "style-mod";
import { Assistant, assistant, type Desk } from "./editor/assistant.ts";
import { highlighting, recolour } from "./editor/highlighting.ts";
import { lockedParts, lockedWhole } from "./editor/locks.ts";
import { names } from "./editor/names.ts";
import { type Fix, type Problem, problemKeys, replace, underline } from "./editor/problems.ts";
import { type Results, resultLayers, showLight, showResults } from "./editor/results.ts";
import { type Location, type Range, rangeOf } from "./editor/text.ts";

// CodeMirror would add a <style> element, which the content security policy forbids.
// The layer also lets the page's own rules win without a contest of selectors.
const sheet = new CSSStyleSheet();
document.adoptedStyleSheets = [sheet];
StyleModule.mount = (_root, modules) => {
  const rules = [modules].flat().map((module) => module.getRules());
  sheet.replaceSync(`@layer codemirror { ${rules.join("\n")} }`);
};

/** Left to itself, Chromium would carry the selection's colour over in a forbidden inline style. */
function typeOverSelection({ inputType, data }: InputEvent, view: EditorView): boolean {
  if (inputType !== "insertText" || !data || view.state.selection.main.empty) return false;
  view.dispatch(view.state.replaceSelection(data), { userEvent: "input.type", scrollIntoView: true });
  return true;
}

/** The list of problems takes its room from the editor, which must not hide the line that is being typed. */
function keepCursorInView(view: EditorView): void {
  const { scrollDOM } = view;
  let height = 0;
  const adjust = () => {
    const lost = height - scrollDOM.clientHeight;
    height = scrollDOM.clientHeight;
    const cursor = lost > 0 && view.hasFocus && view.coordsAtPos(view.state.selection.main.head);
    const overhang = cursor ? cursor.bottom - scrollDOM.getBoundingClientRect().bottom : 0;
    if (overhang > 0 && overhang <= lost) scrollDOM.scrollTop += overhang + view.defaultLineHeight / 2;
  };
  new ResizeObserver(adjust).observe(scrollDOM);
}

/** The page has its own use for this key. */
const editingKeys = defaultKeymap.filter(({ key }) => key !== "Mod-Enter");

const texts = new WeakMap<Text, string>();

function textOf({ doc }: EditorState): string {
  const text = texts.get(doc) ?? doc.toString();
  texts.set(doc, text);
  return text;
}

export class Editor {
  readonly #view: EditorView;
  readonly #extensions: Extension;
  readonly #assistant = new Assistant(() => this.#desk());
  readonly #onShow: (tab: number) => void;
  readonly #onChoose: (row: number) => void;
  readonly #onRefuse: (isGiven: boolean) => void;
  /** One for each tab, so that each keeps its selection and undo history. */
  #states: EditorState[] = [];
  #names: string[] = [];
  #algebra: string | undefined;
  #shown = 0;

  constructor(
    parent: Element,
    onEdit: (tab: number, text: string) => void,
    onShow: (tab: number) => void,
    onChoose: (row: number) => void,
    onRefuse: (isGiven: boolean) => void,
  ) {
    this.#view = new EditorView({ parent });
    keepCursorInView(this.#view);
    [this.#onShow, this.#onChoose, this.#onRefuse] = [onShow, onChoose, onRefuse];
    this.#extensions = [
      lineNumbers(),
      history(),
      drawSelection(),
      highlightActiveLine(),
      bracketMatching(),
      closeBrackets(),
      search({ top: true }),
      assistant.of(this.#assistant),
      highlighting,
      names(({ file, ...range }) => {
        this.#turnTo(file);
        this.#select(range);
      }),
      problemKeys,
      resultLayers,
      EditorView.lineWrapping,
      keymap.of([...closeBracketsKeymap, ...editingKeys, ...historyKeymap, ...searchKeymap]),
      EditorView.domEventHandlers({ beforeinput: typeOverSelection }),
      EditorView.contentAttributes.of({ "aria-label": "Model text", tabindex: "0" }),
      EditorView.updateListener.of(({ docChanged, state }) => {
        if (docChanged) onEdit(this.#shown, textOf(state));
      }),
    ];
  }

  /** An exercise may lock some parts of the text, or give all of it. */
  load(texts: string[], locks: string[], isGiven: boolean): void {
    const onRefuse = () => this.#onRefuse(isGiven);
    const extensions = [this.#extensions, isGiven ? lockedWhole(onRefuse) : lockedParts(locks, onRefuse)];
    this.#states = texts.map((doc) => EditorState.create({ doc, extensions }));
    this.#switchTo(0);
    this.#view.scrollDOM.scrollTo(0, 0);
  }

  /** The names of the tabs tell their languages. */
  describe(names: string[], algebra: string | undefined): void {
    [this.#names, this.#algebra] = [names, algebra];
    this.#view.dispatch({ effects: recolour.of(null) });
  }

  /** The first verdict is in, so the assistant may start. */
  wake(): void {
    this.#assistant.wake();
  }

  show(tab: number): void {
    if (tab === this.#shown) return;
    this.#states[this.#shown] = this.#view.state;
    this.#switchTo(tab);
  }

  underline(problems: Problem[]): void {
    underline(this.#view, problems);
  }

  annotate(results: Results): void {
    showResults(this.#view, results, this.#onChoose);
  }

  light(location: Location | undefined): void {
    showLight(this.#view, location);
  }

  reveal(location: Location): void {
    this.#select(rangeOf(this.#view.state.doc, location));
  }

  mend(tab: number, { location, replacement }: Fix): void {
    this.#turnTo(tab);
    replace(this.#view, rangeOf(this.#view.state.doc, location), replacement);
  }

  destroy(): void {
    this.#view.destroy();
    this.#assistant.stop();
  }

  #desk(): Desk {
    const files = this.#states.map((state, tab) => ({
      name: this.#names[tab] ?? "",
      text: textOf(tab === this.#shown ? this.#view.state : state),
    }));
    return { files, shown: this.#shown, algebra: this.#algebra };
  }

  #select({ from, to }: Range): void {
    this.#view.dispatch({
      selection: { anchor: to, head: from },
      effects: EditorView.scrollIntoView(from, { y: "center" }),
    });
    this.#view.focus();
  }

  /** Changes the tab of its own accord, and tells the page. */
  #turnTo(tab: number): void {
    if (tab === this.#shown) return;
    this.show(tab);
    this.#onShow(tab);
  }

  #switchTo(tab: number): void {
    const state = this.#states[tab];
    if (!state) return;
    this.#shown = tab;
    this.#view.setState(state);
  }
}
