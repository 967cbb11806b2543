// Formats Markdown that nobody vouches for. It builds nodes from the lexer's tokens, so raw HTML stays text,
// and it makes no element that loads anything.

import { Lexer, type MarkedToken, type Token, type Tokens } from "marked";
import { element } from "../editor/text.ts";

/** The lexer takes quadratic time on some texts, so a longer one is shown as it was written. */
const MAX_LENGTH = 20_000;
/** The page has the first level, and an exercise's title the second. */
const FIRST_HEADING = 3;
const ENTITIES: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', nbsp: "\u00a0" };

type Child = Node | string;

function nodes(tokens: Token[]): Child[] {
  return tokens.flatMap((token) => node(token as MarkedToken));
}

function node(token: MarkedToken): Child | Child[] {
  switch (token.type) {
    case "space":
    case "def":
      return [];
    case "br":
    case "hr":
      return element(token.type, "");
    case "blockquote":
    case "del":
    case "em":
    case "strong":
      return element(token.type, "", ...nodes(token.tokens));
    case "paragraph":
      return element("p", "", ...nodes(token.tokens));
    case "heading":
      return element(`h${Math.min(FIRST_HEADING + token.depth - 1, 6)}`, "", ...nodes(token.tokens));
    case "codespan":
      return element("code", "", token.text);
    case "code":
      return element("pre", "", element("code", "", token.text));
    case "list": {
      const items = token.items.map(({ tokens }) => element("li", "", ...nodes(tokens)));
      const list = element(token.ordered ? "ol" : "ul", "", ...items);
      return token.ordered ? Object.assign(list, { start: token.start }) : list;
    }
    case "table":
      return element("table", "", row("th", token.header), ...token.rows.map((cells) => row("td", cells)));
    case "link":
      return link(token.href, nodes(token.tokens));
    case "image":
      return link(token.href, [`[Image: ${token.text}]`]);
    case "escape":
      return token.text;
    case "text":
      return token.tokens
        ? nodes(token.tokens)
        : token.text.replace(/&(amp|lt|gt|quot|nbsp);/g, (whole, name) => ENTITIES[name] ?? whole);
    case "html":
      return token.block ? element("p", "", token.raw) : token.raw;
    default:
      return token.raw;
  }
}

function row(tag: string, cells: Tokens.TableCell[]): HTMLElement {
  return element("tr", "", ...cells.map(({ tokens }) => element(tag, "", ...nodes(tokens))));
}

function link(href: string, content: Child[]): Child | Child[] {
  if (!/^https?:\/\//i.test(href)) return content;
  const attributes = { href, title: href, target: "_blank", rel: "noopener noreferrer" };
  return Object.assign(element("a", "", ...content), attributes);
}

export function formatted(text: string): Child[] | undefined {
  try {
    return text.length <= MAX_LENGTH ? nodes(Lexer.lex(text)) : undefined;
  } catch {
    // It is nested too deeply for the stack.
    return undefined;
  }
}
