// CodeMirror, behind the few calls that web/app/src/view/editor.rs makes.

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { setDiagnostics } from "@codemirror/lint";
import { search, searchKeymap } from "@codemirror/search";
import { EditorState, type Extension } from "@codemirror/state";
import { drawSelection, EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import { StyleModule } from "style-mod";
import { highlighting } from "./highlighting.ts";

/** Lines and columns count from 1, columns in Unicode scalar values. */
interface Location {
  line: number;
  column: number;
  end_line: number;
  end_column: number;
}

interface Mark {
  location: Location;
  severity: "error" | "warning" | "note";
  message: string;
}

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

export class Editor {
  readonly #view: EditorView;
  readonly #extensions: Extension;
  /** One for each tab, so that each keeps its selection and undo history. */
  #states: EditorState[] = [];
  #shown = 0;

  constructor(parent: Element, onEdit: (index: number, text: string) => void) {
    this.#view = new EditorView({ parent });
    this.#extensions = [
      lineNumbers(),
      history(),
      drawSelection(),
      highlightActiveLine(),
      bracketMatching(),
      search({ top: true }),
      highlighting,
      EditorView.lineWrapping,
      keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap]),
      EditorView.domEventHandlers({ beforeinput: typeOverSelection }),
      EditorView.contentAttributes.of({ "aria-label": "Model text" }),
      EditorView.updateListener.of(({ docChanged, state }) => {
        if (docChanged) onEdit(this.#shown, state.doc.toString());
      }),
    ];
  }

  load(texts: string[]): void {
    this.#states = texts.map((doc) => EditorState.create({ doc, extensions: this.#extensions }));
    this.#switchTo(0);
    this.#view.scrollDOM.scrollTo(0, 0);
  }

  show(index: number): void {
    if (index === this.#shown) return;
    this.#states[this.#shown] = this.#view.state;
    this.#switchTo(index);
  }

  underline(marks: Mark[]): void {
    const diagnostics = marks.map(({ location, severity, message }) => ({
      ...this.#range(location),
      severity: severity === "note" ? ("info" as const) : severity,
      message,
    }));
    this.#view.dispatch(setDiagnostics(this.#view.state, diagnostics));
  }

  reveal(location: Location): void {
    const { from, to } = this.#range(location);
    this.#view.dispatch({
      selection: { anchor: to, head: from },
      effects: EditorView.scrollIntoView(from, { y: "center" }),
    });
    this.#view.focus();
  }

  destroy(): void {
    this.#view.destroy();
  }

  #switchTo(index: number): void {
    const state = this.#states[index];
    if (!state) return;
    this.#shown = index;
    this.#view.setState(state);
  }

  #range({ line, column, end_line, end_column }: Location): { from: number; to: number } {
    const from = this.#offset(line, column);
    return { from, to: Math.max(from, this.#offset(end_line, end_column)) };
  }

  /** Clamps, because the text may have changed since it was checked. */
  #offset(lineNumber: number, column: number): number {
    const { doc } = this.#view.state;
    const { from, text } = doc.line(Math.min(Math.max(lineNumber, 1), doc.lines));
    let units = 0;
    for (let passed = 1; passed < column && units < text.length; passed++) {
      units += (text.codePointAt(units) ?? 0) > 0xffff ? 2 : 1;
    }
    return from + units;
  }
}
