// The language reference inside the page, made from docs/ so that it is written once.

import { readFileSync } from "node:fs";
import { Marked, Renderer } from "marked";

/** Each file in docs/, and its tab. */
const PAGES: Record<string, string> = {
  properties: "Properties",
  patterns: "Patterns",
  gclang: "GCLang",
  smv: "SMV",
  tla: "TLA+",
  ada: "Ada",
  xml: "XML",
  algebras: "Algebras",
  semantics: "Semantics",
  explanations: "Explanations",
  editor: "Editor",
  results: "Results",
  limits: "Limits",
  exercises: "Exercises",
  coursework: "Writing exercises",
};

export function referenceHtml(): string {
  const tabs = Object.entries(PAGES).map(([page, title]) => `<button data-page="${page}">${title}</button>`);
  return `<nav aria-label="Topics">${tabs.join("")}</nav>${Object.keys(PAGES).map(article).join("")}`;
}

function article(page: string): string {
  const markdown = new Marked({
    renderer: {
      // The page has the first level and the dialog the second.
      heading({ tokens, depth, text }) {
        const [tag, id] = [`h${depth + 2}`, `manual-${page}-${anchor(text)}`];
        return `<${tag} id="${id}" tabindex="-1">${this.parser.parseInline(tokens)}</${tag}>`;
      },
      // A real link would change the address, whose fragment is a shared workspace.
      link({ href, tokens }) {
        const text = this.parser.parseInline(tokens);
        const [file, section = ""] = href.split("#");
        const target = file ? file.replace(/\.md$/, "") : page;
        if (!(target in PAGES)) return text;
        return `<button class="link" data-page="${target}" data-section="${section}">${text}</button>`;
      },
      image: () => "",
      // Whatever scrolls must be within the keyboard's reach.
      table(token) {
        return `<div class="scroller" tabindex="0">${Renderer.prototype.table.call(this, token)}</div>`;
      },
    },
  });
  const html = markdown.parse(readFileSync(`docs/${page}.md`, "utf8"), { async: false });
  return `<article id="manual-${page}" aria-label="${PAGES[page]}" tabindex="0">${html}</article>`;
}

/** As GitHub names a heading. */
function anchor(heading: string): string {
  return heading
    .toLowerCase()
    .replace(/[^\w -]/g, "")
    .replaceAll(" ", "-");
}
