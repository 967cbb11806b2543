import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { type TestContext, test } from "node:test";
import { deflateSync } from "node:zlib";
import type { BrowserContext, Locator } from "playwright-core";
import { barriers, example, shows } from "./support/inspecting.ts";
import { type Visitor, visit } from "./support/visitor.ts";

/** `cargo test` leaves it there. */
const COMMAND = resolve("target/debug/tertium");
const EXERCISE = resolve("examples/exercises/mutex/exercise.toml");
const RIGHT = example("exercises/mutex/solutions/peterson.gc");
const WRONG = example("exercises/mutex/mistakes/starves.gc");
const MARKUP = '<img src=x onerror="alert(1)">';

function handIn(name: string, model: string, time = 1): string {
  return JSON.stringify({ tertium: "handin", version: 1, content: { exercise: "mutex", name, model, time } });
}

const linkTo = (file: string) => `https://example.edu/#handin1=${deflateSync(file).toString("base64url")}`;

function folderOf(t: TestContext, files: Record<string, string | Buffer>): string {
  const folder = mkdtempSync(join(tmpdir(), "tertium-class-"));
  t.after(() => rmSync(folder, { recursive: true }));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}

const status = (visitor: Visitor): Locator => visitor.page.locator(".class-status p");
const scores = (visitor: Visitor): Locator =>
  visitor.page.getByRole("region", { name: "Marks" }).locator("td strong");

test("a class gets the same marks and feedback in the page as from the command", async (t) => {
  const folder = folderOf(t, {
    "class/a.json": handIn(MARKUP, RIGHT),
    "class/b.json": handIn("=1+1", WRONG, 2),
    "class/b/earlier.json": handIn("=1+1", RIGHT),
    "class/Student Two_2_assignsubmission_file_/lock.gc": Buffer.from(`\ufeff${RIGHT}`, "utf16le"),
    "class/cut.gc": `${RIGHT})(`,
    "class/large.gc": " ".repeat(2 << 20),
    "class/no.zip": "PK",
    "class/.DS_Store": "junk",
  });
  const zip = resolve("tests/browser/models/class.zip");
  writeFileSync(join(folder, "class.zip"), readFileSync(zip));
  const link = linkTo(handIn("Student Three", RIGHT));
  const outputs = ["--json", "--csv", "marks.csv", "--feedback", "back"];
  const json = execFileSync(COMMAND, ["grade", EXERCISE, "class", "class.zip", link, ...outputs], {
    cwd: folder,
    encoding: "utf8",
  });

  const visitor = await visit(t, { fragment: "#grade" });
  const { page } = visitor;
  await page.getByLabel("Choose a folder").setInputFiles(join(folder, "class"));
  await shows(status(visitor), ["7 submissions wait for the exercise."]);
  await visitor.load(
    "Choose files",
    "mutex.toml",
    example("exercises/mutex/exercise.toml").replace("!both", "oops"),
  );
  await shows(page.getByRole("alert"), [/^mutex.toml, line \d+: .*oops/]);
  await page.getByLabel("Choose the exercise").setInputFiles(EXERCISE);
  await shows(status(visitor), [/^6 submissions graded/]);
  const dataTransfer = await page.evaluateHandle(
    (bytes) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], "class.zip"));
      return transfer;
    },
    [...readFileSync(zip)],
  );
  await page.getByRole("dialog").dispatchEvent("drop", { dataTransfer });
  await shows(status(visitor), [/^9 submissions graded/]);
  await page.getByLabel("Paste hand-in links").fill(`Here is mine: ${link}`);
  await shows(scores(visitor), ["6", "6", "0", "0", "0", "0", "6", "0", "0", "6"]);

  const csv = (await visitor.download("Marks as CSV")).text;
  assert.equal(csv, readFileSync(join(folder, "marks.csv"), "utf8"));
  assert.match(csv, /^'=1\+1,/m);
  assert.deepEqual(JSON.parse((await visitor.download("All as JSON")).text), JSON.parse(json));
  const feedback = (await visitor.download("Feedback as a zip")).text;
  for (const name of readdirSync(join(folder, "back"))) {
    assert.ok(feedback.includes(name + readFileSync(join(folder, "back", name), "utf8")), name);
  }

  await visitor.button(MARKUP).click();
  await shows(page.locator(".class pre"), [/^A fair lock \(6\/6\)\s+The model passes every check/]);
  assert.equal(await page.locator(".class img").count(), 0);
  assert.deepEqual(await barriers(visitor, "dialog"), []);
});

/** Makes the worker hang or crash on a hand-in that asks for it. */
function sabotage(profile: BrowserContext): Promise<unknown> {
  const fault = `addEventListener("message", (event) => {
    const job = JSON.stringify(event.data);
    if (!/HANG|CRASH/.test(job)) return;
    event.stopImmediatePropagation();
    postMessage(null);
    while (job.includes("HANG"));
    throw new Error("sabotage");
  });`;
  return profile.route("**/grader.js", async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: fault + (await response.text()) });
  });
}

test("a submission that hangs or crashes costs only itself, and a students' copy gives no final marks", async (t) => {
  const visitor = await visit(t, { fragment: "#grade", prepare: sabotage });
  const { page } = visitor;
  const link = execFileSync(COMMAND, ["exercise", "link", EXERCISE, "--site", "https://example.edu/"]);
  const handIns = [handIn("HANG", RIGHT), handIn("CRASH", RIGHT), handIn("Student One", RIGHT)];
  await page.getByLabel("Paste hand-in links").fill(`${link} ${handIns.map(linkTo).join("\n")}`);
  await shows(status(visitor), ["Grading 1 of 3"]);
  await visitor.button("Cancel").click();
  await shows(status(visitor), ["Cancelled, with 0 of 3 graded."]);
  await visitor.button("Resume").click();

  await shows(scores(visitor), ["0", "0", "0+?"]);
  await shows(page.locator(".class-note"), [
    "Grading ran out of time.",
    "Grading crashed or ran out of memory.",
  ]);
  await shows(page.getByRole("alert"), [/^These are not final marks/]);
});
