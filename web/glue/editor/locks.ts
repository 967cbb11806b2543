// The parts of an exercise's model that must stay. An edit is refused if one of them would no longer be in the
// text, so a whole model can still be pasted over the starter.

import { EditorState, type Extension, type Text } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";

const lockedLine = Decoration.line({ class: "locked-line", attributes: { title: "This line is locked" } });

/** Where the text has each part as whole lines, or -1. */
function find(doc: Text, parts: string[]): number[] {
  const text = `\n${doc}\n`;
  return parts.map((part) => text.indexOf(`\n${part}\n`));
}

function refusing(isRefused: (before: Text, after: Text) => boolean, onRefuse: () => void): Extension {
  return EditorState.transactionFilter.of((transaction) => {
    if (!transaction.docChanged || !isRefused(transaction.startState.doc, transaction.newDoc))
      return transaction;
    queueMicrotask(onRefuse);
    return [];
  });
}

export function lockedWhole(onRefuse: () => void): Extension {
  return [refusing(() => true, onRefuse), EditorView.contentAttributes.of({ "aria-readonly": "true" })];
}

export function lockedParts(parts: string[], onRefuse: () => void): Extension {
  if (parts.length === 0) return [];
  const losesOne = (before: Text, after: Text) => {
    const places = find(after, parts);
    return find(before, parts).some((place, index) => place >= 0 && places[index] === -1);
  };
  const shading = EditorView.decorations.compute(["doc"], ({ doc }) => {
    const lines = find(doc, parts).flatMap((place, index) => {
      if (place < 0) return [];
      const first = doc.lineAt(place).number;
      return (parts[index] ?? "")
        .split("\n")
        .map((_, offset) => lockedLine.range(doc.line(first + offset).from));
    });
    return Decoration.set(lines, true);
  });
  return [refusing(losesOne, onRefuse), shading];
}
