import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { runOnce } from "./process.ts";

const EXERCISE = "examples/exercises/mutex";
const FULL_MARKS = 6;
const LIMIT_SECONDS = 2;

const read = (file: string) => readFileSync(join(EXERCISE, file), "utf8");

/** Every student counts the entries up to another bound, so no two models are alike. */
function personal(model: string, student: number): string {
  const counting = model.replace(":= inside", `:= inside; entries := min(entries + 1, ${student + 1})`);
  return `${counting}VAR entries : 0..${student + 1};\nINIT entries = 0\n`;
}

/** The lock depends on a wide product, which no decision diagram can hold. */
function huge(model: string, student: number): string {
  const range = `0..${2 ** 40 + student}`;
  return `${model.replace("turn = i", "turn = i & a * b != c * d")}VAR ${[..."abcd"].map((name) => `${name} : ${range};`).join(" ")}\n`;
}

export async function timeGrading(tertium: string): Promise<{ seconds: number; withLimitsSeconds: number }> {
  const folder = mkdtempSync(join(tmpdir(), "tertium-grading-"));
  const due = new Map<string, { score: number; hitsLimit: boolean }>();
  const submit = (text: string, score: number, hitsLimit = false) => {
    const file = join(folder, `student${due.size}.gc`);
    writeFileSync(file, text);
    due.set(file, { score, hitsLimit });
  };
  const grade = async () => {
    const options = ["--json", "--time-limit", `${LIMIT_SECONDS}`];
    const run = await runOnce([tertium, "grade", join(EXERCISE, "exercise.toml"), folder, ...options], 300);
    const rows: { file: string; score: number; limit: string | null }[] = JSON.parse(run.output).submissions;
    const wrong = rows.find(
      (row) =>
        row.score !== due.get(row.file)?.score || (row.limit !== null) !== due.get(row.file)?.hitsLimit,
    );
    if (wrong || rows.length !== due.size)
      throw new Error(`wrong grades: ${JSON.stringify(wrong ?? rows.length)}`);
    return run.seconds;
  };
  try {
    const right = read("solutions/peterson.gc");
    const mistakes = [read("mistakes/starves.gc"), read("mistakes/deadlock.gc")];
    for (let student = 0; student < 290; student++) {
      const mistake = mistakes[student % 4];
      submit(personal(mistake ?? right, student), mistake ? 0 : FULL_MARKS);
    }
    for (let cut = 1; cut <= 10; cut++) submit(`${right.slice(0, cut * 30)}\n)(`, 0);
    const seconds = await grade();
    for (let student = 0; student < 5; student++) submit(huge(right, student), 0, true);
    return { seconds, withLimitsSeconds: await grade() };
  } finally {
    rmSync(folder, { recursive: true });
  }
}
