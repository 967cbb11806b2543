// Colours by token alone, with one vocabulary for GCLang and SMV.

import { StreamLanguage, type StringStream, syntaxHighlighting } from "@codemirror/language";
import { classHighlighter } from "@lezer/highlight";

const vocabulary = {
  keyword: `NAME ALGEBRA CONST CONSTANTS VAR IVAR FROZENVAR DEFINE INIT RULES FINAL MODULE ISA ASSIGN TRANS INVAR
    FAIRNESS JUSTICE COMPASSION SPEC CTLSPEC LTLSPEC INVARSPEC PSLSPEC COMPUTE MIN MAX IN
    if then else fi skip case esac init next process self mod xor xnor union in rule when all some`,
  typeName: "boolean truth array of word signed unsigned",
  atom: "true false TRUE FALSE",
  labelName: "AG AF AX EG EF EX ABG ABF EBG EBF",
};

const styles = new Map(
  Object.entries(vocabulary).flatMap(([style, words]) => words.split(/\s+/).map((word) => [word, style])),
);

interface State {
  /** Unknown until the first character that is not blank. */
  isXml?: boolean;
  commentEnd?: string;
}

function token(stream: StringStream, state: State): string | null {
  if (stream.eatSpace()) return null;
  state.isXml ??= stream.peek() === "<";
  const [commentStart, commentEnd] = state.isXml ? ["<!--", "-->"] : ["/--", "--/"];
  if (!state.commentEnd && stream.match(commentStart)) state.commentEnd = commentEnd;
  if (state.commentEnd) {
    if (stream.skipTo(state.commentEnd) && stream.match(state.commentEnd)) delete state.commentEnd;
    else stream.skipToEnd();
    return "comment";
  }
  return state.isXml ? xmlToken(stream) : modelToken(stream);
}

function xmlToken(stream: StringStream): string | null {
  if (stream.match(/^(<[/?]?[\w:.-]+|[/?]?>)/)) return "keyword";
  if (stream.match(/^("[^"]*"|'[^']*')/)) return "string";
  if (!stream.eatWhile(/[\w:.-]/)) stream.next();
  return null;
}

function modelToken(stream: StringStream): string | null {
  if (stream.match(/^--.*/)) return "comment";
  if (stream.match(/^\d\w*/)) return "number";
  if (stream.match(/^[AE](?=\s*\[)/)) return "labelName";
  if (stream.match(/^[A-Za-z_]([\w$#]|-(?=\w))*/)) return styles.get(stream.current()) ?? null;
  stream.next();
  return null;
}

export const highlighting = [
  StreamLanguage.define<State>({
    startState: () => ({}),
    token,
    languageData: { commentTokens: { line: "--" } },
  }),
  syntaxHighlighting(classHighlighter),
];
