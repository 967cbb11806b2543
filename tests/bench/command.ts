import { execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { fastestOf, type Run, runOnce } from "./process.ts";

export interface Answered extends Run {
  /** Each property's kind and value, in source order. */
  values: string[];
}

interface Report {
  properties: { kind: string; value: string | null }[];
}

export async function timeCommand(
  tertium: string,
  file: string,
  limit: number,
  flags: string[],
): Promise<Answered> {
  const run = await fastestOf(() => runOnce([tertium, "check", file, "--json", ...flags], limit));
  if (run.status === null || run.status > 2) return { ...run, seconds: Infinity, values: [] };
  const { properties }: Report = JSON.parse(run.output);
  return { ...run, values: properties.map(({ kind, value }) => `${kind} ${value ?? ""}`) };
}

/** Builds the command of an earlier commit under `folder`, and returns its path. */
export function buildRevision(revision: string, folder: string): string {
  const commit = execFileSync("git", ["rev-parse", "--verify", "--end-of-options", `${revision}^{commit}`]);
  const tree = join(folder, commit.toString().trim());
  mkdirSync(tree, { recursive: true });
  const archive = execFileSync("git", ["archive", commit.toString().trim()], { maxBuffer: Infinity });
  execFileSync("tar", ["-x", "-C", tree], { input: archive });
  execFileSync("cargo", ["build", "--release", "--locked", "--package", "tertium"], {
    cwd: tree,
    stdio: "inherit",
  });
  return join(tree, "target/release/tertium");
}
