import assert from "node:assert/strict";
import { test } from "node:test";
import { deflateSync } from "node:zlib";
import { answer, contentOf, fixture, modelText, standing, task } from "./support/coursework.ts";
import { shows } from "./support/inspecting.ts";
import { Visitor, visit } from "./support/visitor.ts";

const link = `#${fixture("exercise-link-v1.txt")}`;
const FRESH = ["to do", "to do", "to do", "to do"];
const ANSWERED = ["not right yet", "passes the public checks", "to do", "to do"];

function changed(change: (json: string) => string): string {
  return `#exercise1=${deflateSync(change(contentOf(link))).toString("base64url")}`;
}

async function work(student: Visitor): Promise<void> {
  await student.append("-- mine");
  await student.button("Show hint 1 of 2").click();
  await task(student, 2).click();
  await answer(student, "G F on");
  await standing(student, ANSWERED);
}

async function showsWork(student: Visitor): Promise<void> {
  await standing(student, ANSWERED);
  await task(student, 1).click();
  await student.button("Show hint 2 of 2").waitFor();
  assert.match(await modelText(student), /-- mine$/);
}

async function follow(student: Visitor, fragment: string): Promise<void> {
  await student.page.evaluate((hash) => location.replace(location.href.split("#")[0] + hash), fragment);
}

async function savedNames(student: Visitor, names: string[]): Promise<void> {
  await student.button("Your work").click();
  await shows(student.page.locator(".entries strong"), names);
  await student.button("Close").click();
}

test("progress survives a reload, the link again, an export and a reset", async (t) => {
  const student = await visit(t, { fragment: link });
  await work(student);
  await student.reload();
  await showsWork(student);
  await student.openExample("locks.gc");
  await follow(student, link);
  await showsWork(student);
  await savedNames(student, ["A lamp"]);

  await student.button("Your work").click();
  const { name, text } = await student.download("Export all");
  const elsewhere = await visit(t);
  await elsewhere.load("Open a model", name, text);
  await elsewhere.page.getByText("Imported 1 workspace").waitFor();
  await follow(elsewhere, link);
  await showsWork(elsewhere);

  await elsewhere.button("Reset to the starter").click();
  await elsewhere.button("Go back").waitFor();
  assert.doesNotMatch(await modelText(elsewhere), /mine/);
  await standing(elsewhere, ["to do", ...ANSWERED.slice(1)]);
  await elsewhere.button("Go back").click();
  await showsWork(elsewhere);
});

test("a revised exercise takes the answers over, and another with the same id does not", async (t) => {
  const student = await visit(t, { fragment: link });
  await work(student);
  await follow(
    student,
    changed((json) => json.replace("never off", "not off")),
  );
  await student.page.getByText("Your answers are carried over").waitFor();
  await shows(student.page.locator(".exercise strong"), ["not off"]);
  await showsWork(student);

  await follow(
    student,
    changed((json) => json.replace("A lamp", "A torch").replace("NAME lamp", "NAME torch")),
  );
  await standing(student, FRESH);
  await student.append("-- other");
  await follow(student, link);
  await shows(student.page.locator(".exercise strong"), ["never off"]);
  await showsWork(student);
  await savedNames(student, ["A torch", "A lamp"]);
});

test("two tabs with one exercise keep one record of progress", async (t) => {
  const first = await visit(t, { fragment: link });
  const second = await Visitor.arrive(first.page.context(), link);
  await work(second);
  await showsWork(first);
  await first.append(" too");
  await task(second, 1).click();
  await second.editor.getByText("-- mine too").waitFor();
  await second.page.close();
  await savedNames(first, ["A lamp"]);
});
