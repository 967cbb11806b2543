import { readFileSync } from "node:fs";
import type { TestContext } from "node:test";
import { inflateSync } from "node:zlib";
import type { Locator } from "playwright-core";
import { shows } from "./inspecting.ts";
import { type Visitor, visit } from "./visitor.ts";

/** It has a task of each kind, and a secret of each kind. */
export const lamp = readFileSync("web/app/templates/exercise.toml", "utf8");

export function fixture(name: string): string {
  return readFileSync(`web/app/fixtures/${name}`, "utf8").trim();
}

/** The JSON that a link holds. */
export function contentOf(link: string): string {
  return inflateSync(Buffer.from(link.slice(link.lastIndexOf("=") + 1), "base64url")).toString();
}

export async function author(test: TestContext, source: string): Promise<Visitor> {
  const visitor = await visit(test);
  await visitor.open({ "exercise.toml": source });
  return visitor;
}

/** Returns the fragment. */
export async function studentLink(author: Visitor): Promise<string> {
  await author.button("Make the student link").click();
  const link = await author.page.getByLabel("Student link").inputValue();
  await author.button("Close").click();
  return new URL(link).hash;
}

export function task(student: Visitor, number: number): Locator {
  return student.page.locator(".task > h3 > button").nth(number - 1);
}

/** Waits until the tasks stand like this. */
export function standing(student: Visitor, expected: string[]): Promise<void> {
  return shows(student.page.locator(".task > h3 .item"), expected);
}

export async function answer(student: Visitor, formula: string): Promise<void> {
  const field = student.page.getByLabel(/^Your (LTL formula|CTL formula|condition)$/);
  await field.fill(formula);
  await field.press("Enter");
}

/** Takes the simulator's choices that have these texts. */
export async function walk(student: Visitor, choices: string[]): Promise<void> {
  for (const [index, hasText] of choices.entries()) {
    await student.page.locator(".choice", { hasText }).click();
    await student.page.getByRole("heading", { name: `State ${index + 1}`, exact: true }).waitFor();
  }
}

export async function rewrite(visitor: Visitor, text: string): Promise<void> {
  await visitor.editor.press("ControlOrMeta+a");
  await visitor.page.keyboard.insertText(text);
}

export async function modelText(visitor: Visitor): Promise<string> {
  return (await visitor.download("Download this file")).text;
}
