import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import type { TestContext } from "node:test";
import type { Locator } from "playwright-core";
import { type Visitor, visit } from "./visitor.ts";

/** Opens a model in a fresh page, and waits for all the work that follows. */
export async function check(test: TestContext, name: string, text: string): Promise<Visitor> {
  const visitor = await visit(test);
  await visitor.open({ [name]: text });
  await completed(visitor);
  return visitor;
}

export function example(name: string): string {
  return readFileSync(`examples/${name}`, "utf8");
}

/** Waits for the search for vacuous parts and unused rules too. */
export async function completed(visitor: Visitor): Promise<void> {
  await visitor.settled();
  await visitor.page.locator("[data-complete]").waitFor();
}

export function tab(visitor: Visitor, name: string): Locator {
  return visitor.page.getByRole("region", { name: "Results" }).getByRole("tab", { name, exact: true });
}

/** Waits until the texts are these, with each run of white space read as one space. */
export async function shows(locator: Locator, expected: (string | RegExp)[]): Promise<void> {
  const fits = (text: string, index: number) => {
    const wanted = expected[index];
    return typeof wanted === "string" ? text === wanted : wanted?.test(text);
  };
  let texts: string[] = [];
  for (let round = 0; round < 1200; round++) {
    texts = (await locator.allTextContents()).map((text) => text.replace(/\s+/g, " ").trim());
    if (texts.length === expected.length && texts.every(fits)) return;
    await locator.page().waitForTimeout(50);
  }
  assert.deepEqual(texts, expected);
}

export async function exported(visitor: Visitor, subject: string, format: string): Promise<string> {
  await visitor.page.getByLabel(`Export the ${subject}`, { exact: true }).click();
  return (await visitor.download(`Export the ${subject} as ${format}`)).text;
}

/** The serious and critical findings of axe-core, by default in the results pane. */
export async function barriers(visitor: Visitor, within = ".results"): Promise<string[]> {
  await visitor.page.evaluate(readFileSync(createRequire(import.meta.url).resolve("axe-core"), "utf8"));
  return visitor.page.evaluate(`axe.run("${within}").then(({ violations }) => violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map(({ html }) => id + ": " + html.slice(0, 150))))`);
}
