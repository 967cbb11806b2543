// <markdown-text text="…"> shows Markdown. Only coursework has any, so the lexer is loaded on first use.

import { element } from "./editor/text.ts";

type Formatter = typeof import("./entries/markdown.ts");

export function defineMarkdownText(load: () => Promise<Formatter>): void {
  let formatter: Promise<Formatter | undefined> | undefined;

  class MarkdownText extends HTMLElement {
    static observedAttributes = ["text"];

    async attributeChangedCallback(_name: string, _old: string | null, text: string | null): Promise<void> {
      formatter ??= load().catch(() => undefined);
      const nodes = (await formatter)?.formatted(text ?? "");
      this.replaceChildren(...(nodes ?? [element("pre", "", text ?? "")]));
    }
  }

  customElements.define("markdown-text", MarkdownText);
}
