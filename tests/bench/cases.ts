import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join, relative, resolve } from "node:path";
import { adaPhilosophers } from "./families/ada.ts";
import { arbiter, diners, lifts, line, stabilising } from "./families/concurrent.ts";
import { accounts, buffer, hanoi, mirrors, pipeline, queens } from "./families/data.ts";
import type { Family } from "./families/family.ts";
import { filter, philosophers, query, workers } from "./families/gclang.ts";
import { heldOut } from "./families/held-out.ts";

export interface Case {
  group: string;
  name: string;
  file: string;
}

const groups: Record<string, Family[]> = {
  gclang: [philosophers, filter, workers("2"), workers("3x3"), query],
  ada: [false, true].flatMap((hasHost) => [false, true].map((isArray) => adaPhilosophers(hasHost, isArray))),
  tuned: [diners, stabilising, line, arbiter, lifts, pipeline, accounts, buffer, hanoi, mirrors, queens],
  "held-out": heldOut,
};

/** Writes every size of every family into the folder. */
export function generatedCases(folder: string): Case[] {
  mkdirSync(folder, { recursive: true });
  return Object.entries(groups).flatMap(([group, families]) =>
    families.flatMap((family) =>
      family.sizes.map((size) => {
        const name = `${family.name}-${size}`;
        const file = join(folder, `${name}.${family.extension ?? "smv"}`);
        writeFileSync(file, `${family.text(size).trim()}\n`);
        return { group, name, file };
      }),
    ),
  );
}

/** Every SMV file under the folder that is a whole model. */
export function casesIn(folder: string): Case[] {
  return readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((path) => path.endsWith(".smv"))
    .sort()
    .map((path) => resolve(folder, path))
    .filter((file) => /MODULE\s+main\b/.test(readFileSync(file, "latin1")))
    .map((file) => ({
      group: basename(resolve(folder)),
      name: relative(folder, file).slice(0, -".smv".length),
      file,
    }));
}
