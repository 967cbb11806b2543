// The engine's places and sentences, in the editor's terms.

import type { Text } from "@codemirror/state";

/** Lines and columns count from 1, columns in Unicode scalar values. */
export interface Location {
  line: number;
  column: number;
  end_line: number;
  end_column: number;
}

export interface Range {
  from: number;
  to: number;
}

export function rangeOf(doc: Text, { line, column, end_line, end_column }: Location): Range {
  const from = offsetOf(doc, line, column);
  return { from, to: Math.max(from, offsetOf(doc, end_line, end_column)) };
}

/** Clamps, because the text may have changed since it was checked. */
function offsetOf(doc: Text, lineNumber: number, column: number): number {
  const { from, text } = doc.line(Math.min(Math.max(lineNumber, 1), doc.lines));
  let units = 0;
  for (let passed = 1; passed < column && units < text.length; passed++) {
    units += (text.codePointAt(units) ?? 0) > 0xffff ? 2 : 1;
  }
  return from + units;
}

export function element(tag: string, className: string, ...children: (Node | string)[]): HTMLElement {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

/** A paragraph in which what stands between backticks is code. */
export function prose(text: string, className = ""): HTMLElement {
  const parts = text.split("`").map((part, index) => (index % 2 ? element("code", "", part) : part));
  return element("p", className, ...parts);
}
