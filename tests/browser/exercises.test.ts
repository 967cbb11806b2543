import assert from "node:assert/strict";
import { test } from "node:test";
import {
  answer,
  author,
  contentOf,
  fixture,
  lamp,
  modelText,
  rewrite,
  standing,
  studentLink,
  task,
  walk,
} from "./support/coursework.ts";
import { shows, tab } from "./support/inspecting.ts";
import { visit } from "./support/visitor.ts";

const SECRETS = /AG \(!on -> AX on\)|G F on|at every moment/;
const PASSING = "passes the public checks";

test("an exercise goes from its author to a student, and comes back to be graded", async (t) => {
  const lecturer = await author(t, lamp.replace('"G F on"', '"G F lit"'));
  await shows(lecturer.status, ["1 error to fix"]);
  await shows(lecturer.page.locator(".cm-lintRange-error"), ["lit"]);
  assert.ok(await lecturer.button("Make the student link").isDisabled());
  await rewrite(lecturer, lamp);
  await shows(lecturer.status, ["4 tasks, 8 points"]);
  await lecturer.button("Try it as a student").click();
  await standing(lecturer, ["to do", "to do", "to do", "to do"]);
  await lecturer.append("-- only a try");
  await lecturer.button("Back to your file").click();
  await lecturer.reload();
  assert.equal(await modelText(lecturer), lamp);

  const student = await visit(t, { fragment: await studentLink(lecturer) });
  const outcome = student.page.locator("[data-outcome] p");
  await shows(student.page.locator(".exercise strong"), ["never off"]);
  await shows(outcome, [/^So far: The model fails 1 of 2 checks/]);
  await student.trace.waitFor();
  await student.button("Show hint 1 of 2").click();
  await shows(student.page.locator(".aside markdown-text"), [/^What does press do/]);

  const starter = await modelText(student);
  await student.page.locator(".locked-line", { hasText: "INIT" }).click();
  await student.page.keyboard.type("x");
  await student.page.getByText("Write above or below them.").waitFor();
  await rewrite(student, "NAME nothing");
  assert.equal(await modelText(student), starter);
  await rewrite(student, starter.replace("on := true", "on := !on"));
  await student.button("Next task").click();

  await shows(student.page.locator(".demands .strip"), [
    /^on = false on = true ↺/,
    /^on = true on = false ↺/,
  ]);
  await student.append("-- no edit");
  assert.equal(await modelText(student), starter);
  await answer(student, "G F onn");
  await shows(student.page.locator(".excerpt mark"), ["onn"]);
  await answer(student, "F on");
  await shows(student.page.locator(".finding > summary"), [
    "The formula must reject this path, but does not.",
  ]);
  await student.page.getByLabel("Your LTL formula").fill("G (F on | X on)");
  await shows(outcome, []);
  await student.button("Check").click();
  await student.button("Next task").click();

  // A wrong prediction, of which the student must hear nothing yet.
  await student.page.getByRole("radio", { name: "T" }).check();
  await shows(outcome, [/^The prediction is recorded/]);
  await student.button("Next task").click();
  await walk(student, ["on = false", "press"]);
  assert.ok(await student.button("Use this path").isDisabled());
  await student.page.locator(".choice").click();
  await student.button("Use this path, looping from state 2").click();
  await standing(student, [PASSING, PASSING, "recorded", "right"]);
  await student.status.getByText("1 of 8 points earned").waitFor();

  await student.button("Finish").click();
  await student.page.getByLabel("Your name").fill("Student One");
  await student.page.getByLabel("Student number").fill("0012");
  const link = await student.page.getByLabel("Hand-in link").inputValue();
  const file = await student.download("Download the file");
  assert.equal(file.name, "lamp-Student-One-0012.json");
  const timeless = (json: string) => ({ ...JSON.parse(json).content, time: 0 });
  assert.deepEqual(timeless(contentOf(link)), timeless(file.text));

  await lecturer.button("Grade a class").click();
  await lecturer.load("Choose files", file.name, file.text);
  const marks = lecturer.page.getByRole("region", { name: "Marks" });
  // The hidden check passes and the formula is equivalent, so only the prediction's point is lost.
  await shows(marks.locator("td strong"), ["7"]);
  await marks.getByText("Student One").waitFor();
});

test("no way of sharing gives an author's secrets or a student's answers away", async (t) => {
  assert.match(lamp, SECRETS);
  // Pasted over a model, it is known by its content.
  const lecturer = await visit(t);
  await rewrite(lecturer, lamp);
  await shows(lecturer.status, ["4 tasks, 8 points"]);
  await lecturer.button("Share").click();
  const link = await lecturer.page.getByLabel("Student link").inputValue();
  const file = await lecturer.download("Download the file");
  assert.equal(new URL(lecturer.page.url()).hash, "");
  assert.equal(contentOf(link), file.text);
  assert.match(file.text, /AG \(on -> AX !on\)/);
  assert.doesNotMatch(file.text, SECRETS);

  await lecturer.button("Close").click();
  await lecturer.button("Try it as a student").click();
  await lecturer.append("-- my answer");
  await lecturer.button("Share").click();
  await lecturer.page.waitForURL(/#exercise1=/);
  assert.equal(contentOf(lecturer.page.url()), file.text);

  await lecturer.open({ "notes.txt": lamp.replace("self_study = false", "self_study = true") });
  await shows(lecturer.status, ["4 tasks, 8 points"]);
  await lecturer.button("Share").click();
  await lecturer.page.getByText("their secrets are in the link").waitFor();
});

test("markup in an exercise or a hand-in stays text, and loads nothing", async (t) => {
  const markup = "<img src=x onerror=alert(1)><script>alert(1)</script>";
  const links =
    "[a](javascript:alert(1)) [b](https://example.org/) ![c](https://example.org/c.png) [d](#v1=x)";
  const lecturer = await author(
    t,
    lamp
      .replace("A lamp", markup)
      .replace("This lamp can", `${markup}\n\n${links} ${markup}\n\n- one\n- two\n\nThis lamp can`)
      .replace("Make it blink", markup)
      .replace("What does", markup)
      .replace("A lit lamp", markup)
      .replace("RULES", `RULES -- ${markup}`),
  );
  const student = await visit(t, { fragment: await studentLink(lecturer) });
  const { page } = student;
  await student.button("Show hint 1 of 2").click();
  for (const place of [
    ".exercise > h2",
    ".exercise > markdown-text",
    ".task-title",
    ".aside",
    ".demands",
    ".finding",
    ".cm-content",
  ]) {
    await page.locator(place, { hasText: markup }).first().waitFor();
  }
  await shows(page.locator("markdown-text li"), ["one", "two"]);
  const targets = await page.locator("main a").evaluateAll((all) => all.map((it) => it.getAttribute("href")));
  assert.deepEqual(targets, ["https://example.org/", "https://example.org/c.png"]);

  await student.button("Hand in").click();
  await page.getByLabel("Your name").fill(markup);
  const { name, text } = await student.download("Download the file");
  await lecturer.load("Open a model", name, text);
  await lecturer.page.locator(".notice", { hasText: markup }).waitFor();
  for (const visitor of [lecturer, student]) {
    assert.equal(await visitor.page.locator("body :is(script, img:not(h1 img))").count(), 0);
  }
});

test("a task has its own model, algebra and fairness, and self-study explains", async (t) => {
  const door =
    "NAME door VAR ajar : boolean; INIT !ajar RULES !ajar & M : ajar := true true : skip SPEC EF ajar";
  const source = `${lamp.replace("self_study = false", "self_study = true")}
[[task]]
id = "door"
kind = "predict"
title = "Door"
points = 1
model = "${door}"
algebra = "kleene"
fair = ["true"]
formula = "EF ajar"

[[task]]
id = "can"
kind = "formula"
title = "Can"
points = 1
logic = "ctl"
reference = "AG EF on"
`;
  const student = await visit(t, { fragment: await studentLink(await author(t, source)) });
  await tab(student, "Properties").click();
  await student.add("property", "EF on");
  await tab(student, "Exercise").click();

  await task(student, 5).click();
  await shows(student.editor, [door]);
  await shows(student.page.locator(".demands dd"), ["EF ajar", "kleene", "true"]);
  await student.page.getByRole("radio", { name: "T" }).check();
  await shows(student.page.locator("[data-outcome] p"), ["The value is not T."]);
  await student.page.getByRole("radio", { name: "M" }).check();
  await shows(student.page.locator("[data-outcome] p"), ["1 point earned. The prediction is right."]);
  await tab(student, "Properties").click();
  await shows(student.status, ["No properties yet"]);
  await tab(student, "Exercise").click();

  await task(student, 6).click();
  await answer(student, "AG AF on");
  await student.page.locator('[data-diagram="difference"] .state').first().waitFor();
  await task(student, 2).click();
  await answer(student, "!F G !on");
  await shows(student.page.locator(".feedback .aside p"), ["F on must hold at every moment."]);
  await task(student, 1).click();
  await tab(student, "Properties").click();
  assert.deepEqual(await student.results(), ["holds T"]);
});

test("the course opens from Examples, and is graded in full", async (t) => {
  const student = await visit(t);
  await student.button("Examples").click();
  await student.page.getByRole("button", { name: "Write your first rule" }).click();
  await student.page.getByText(/So far: .*stuck in a dead end/).waitFor();
  await student.append("  rule wrap when n = 3 : n := 0");
  await standing(student, ["right"]);
  await student.button("Next exercise").click();
  await student.page.getByRole("heading", { name: "A traffic light" }).waitFor();

  await student.button("Examples").click();
  await student.page.getByRole("button", { name: "Find a path" }).click();
  await walk(student, ["big = 0", "fill", "pour_some", "empty", "pour_all", "fill", "pour_some"]);
  await student.button("Back").click();
  await student.button("Use this path").click();
  await standing(student, ["not right yet"]);
  await student.button("Forward").click();
  await student.button("Use this path").click();
  await standing(student, ["right"]);
});

test("a damaged exercise, and a hand-in without its exercise, say what they are", async (t) => {
  const link = fixture("exercise-link-v1.txt");
  const visitor = await visit(t, { fragment: `#${link.slice(0, -9)}` });
  const alert = visitor.page.getByRole("alert");
  await shows(alert, [/^This link is damaged/]);
  await visitor.load("Open a model", "exercise.json", contentOf(link).slice(0, -9));
  await shows(alert, ["exercise.json is damaged, perhaps cut short."]);
  const empty = JSON.parse(contentOf(link));
  empty.content.tasks = [];
  await visitor.load("Open a model", "exercise.json", JSON.stringify(empty));
  await shows(alert, ["This exercise has no task."]);
  await visitor.load("Open a model", "mine.json", fixture("hand-in-v1.json"));
  await shows(alert, [/^This is the hand-in of Student One 0012 for the exercise lamp\./]);

  await visitor.load("Open a model", "exercise.json", contentOf(link));
  await standing(visitor, ["to do", "to do", "to do", "to do"]);
  await visitor.load("Open a model", "mine.json", fixture("hand-in-v1.json"));
  await standing(visitor, [PASSING, PASSING, "recorded", "right"]);
});
