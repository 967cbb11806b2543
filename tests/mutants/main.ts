// Runs cargo-mutants on a seeded sample of the mutants of the kernel, the algebras and the fixpoints.

import { execFileSync, spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync } from "node:fs";
import { parseArgs } from "node:util";

/** Only the quick tests that are meant for a part are run against it. */
const PARTS = [
  { name: "kernel", files: ["engine/dd/src/*.rs"], timeout: 15, tests: ["--cargo-arg=--test=kernel"] },
  { name: "algebras", files: ["engine/algebra/src/*.rs"], timeout: 30, tests: [] },
  {
    name: "fixpoints",
    files: ["engine/check/src/temporal/*.rs", "engine/check/src/system/closure.rs"],
    timeout: 300,
    tests: ["--cargo-arg=--package=tertium", "--cargo-arg=--test=random", "--cargo-arg=--test=scale"],
  },
];

/** The exit statuses for all caught, some missed, and some timed out. */
const COMPLETED: (number | null)[] = [0, 2, 3];

const { values: options } = parseArgs({
  options: {
    seed: { type: "string", default: "1" },
    count: { type: "string", default: "200" },
    only: { type: "string" },
  },
});

function mutantsOf(files: string[]): string[] {
  const listing = ["mutants", "--list", ...files.map((file) => `--file=${file}`)];
  return execFileSync("cargo", listing, { encoding: "utf8" }).trim().split("\n");
}

const rank = (mutant: string) => createHash("sha256").update(`${options.seed} ${mutant}`).digest("hex");
const sample = PARTS.flatMap((part) =>
  mutantsOf(part.files).map((name) => ({ part, name, rank: rank(name) })),
)
  .sort((a, b) => a.rank.localeCompare(b.rank))
  .slice(0, Number(options.count));

const results: Record<string, unknown> = {};
for (const part of PARTS.filter(({ name }) => name === (options.only ?? name))) {
  const chosen = sample.filter((mutant) => mutant.part === part);
  if (chosen.length === 0) continue;
  const output = `target/mutants/${part.name}`;
  mkdirSync(output, { recursive: true });
  const patterns = chosen.map(({ name }) => `--re=^${name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")}$`);
  const files = part.files.map((file) => `--file=${file}`);
  const settings = [`--output=${output}`, `--timeout=${part.timeout}`, "--gitignore=true"];
  const run = spawnSync("cargo", ["mutants", ...settings, ...files, ...patterns, ...part.tests], {
    stdio: "inherit",
  });
  if (!COMPLETED.includes(run.status)) process.exit(1);
  const count = (outcome: string) => {
    const listed = readFileSync(`${output}/mutants.out/${outcome}.txt`, "utf8").split("\n");
    return [outcome, chosen.filter(({ name }) => listed.includes(name)).length];
  };
  results[part.name] = Object.fromEntries(["caught", "timeout", "missed", "unviable"].map(count));
}
console.table(results);
