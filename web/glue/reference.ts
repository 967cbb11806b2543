// <language-reference page="…"> shows the pages that web/build/reference.ts made, one at a time.

class LanguageReference extends HTMLElement {
  async connectedCallback(): Promise<void> {
    this.textContent = "Loading…";
    const response = await fetch("reference.html").catch(() => undefined);
    if (!response?.ok) {
      this.textContent = "The reference could not be loaded. Check the connection, or reload the page.";
      return;
    }
    this.innerHTML = await response.text();
    this.onclick = ({ target }) => {
      const link = (target as Element).closest<HTMLElement>("[data-page]");
      if (!link) return;
      const place = this.#show(link.dataset.page, link.dataset.section);
      // A link in the text is hidden along with its page, and would take the focus with it.
      if (!link.closest("nav")) place?.focus();
    };
    this.#show(this.getAttribute("page"));
  }

  #show(page?: string | null, section?: string): HTMLElement | null {
    for (const article of this.querySelectorAll("article")) article.hidden = article.id !== `manual-${page}`;
    for (const tab of this.querySelectorAll<HTMLElement>("nav button")) {
      tab.setAttribute("aria-current", String(tab.dataset.page === page));
    }
    const article = document.getElementById(`manual-${page}`);
    const heading = document.getElementById(`manual-${page}-${section}`);
    article?.scrollTo(0, 0);
    heading?.scrollIntoView();
    return heading ?? article;
  }
}

customElements.define("language-reference", LanguageReference);
