// The licences of the libraries that are compiled or bundled into what we hand out.

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";

const TARGET = "wasm32-unknown-unknown";

interface Library {
  name: string;
  version: string;
  license: string;
  folder: string;
}

function output(command: string, ...args: string[]): string {
  return execFileSync(command, args, { encoding: "utf8", maxBuffer: 1 << 26 });
}

/** The other people's crates that these of ours link. */
export function cratesIn(...crates: string[]): Library[] {
  const selection = [`--target=${TARGET}`, "--edges=normal,no-proc-macro", ...crates.map((it) => `-p${it}`)];
  const linked = output("cargo", "tree", "--prefix=none", "--format=<{p}>", ...selection);
  const known: (Library & { manifest_path: string })[] = JSON.parse(
    output("cargo", "metadata", "--format-version=1", `--filter-platform=${TARGET}`),
  ).packages;
  return known
    .filter(({ name, version }) => linked.includes(`<${name} v${version}>`))
    .map((crate) => ({ ...crate, folder: dirname(crate.manifest_path) }));
}

export function npmDependencies(): Library[] {
  const locked: Record<string, { dev?: boolean }> = JSON.parse(
    readFileSync("package-lock.json", "utf8"),
  ).packages;
  const folders = Object.keys(locked).filter((folder) => folder && !locked[folder]?.dev);
  return folders.map((folder) => ({
    ...JSON.parse(readFileSync(join(folder, "package.json"), "utf8")),
    folder,
  }));
}

/** Where a library offers a choice, we take the MIT licence. */
function licence({ folder, license }: Library): string {
  const files = readdirSync(folder).filter((name) => /^(licen[cs]e|copying)/i.test(name));
  const mit = files.filter((name) => name.includes("MIT") && !license.includes(" AND "));
  const texts = (mit.length > 0 ? mit : files).map((name) => readFileSync(join(folder, name), "utf8").trim());
  return texts.join("\n\n") || `Licensed as ${license}. The package has no licence file.`;
}

export function notices(libraries: Library[]): string {
  const users = new Map([[readFileSync("LICENSE-MIT", "utf8").trim(), ["Tertium"]]]);
  for (const library of libraries) {
    const text = licence(library);
    users.set(text, [...(users.get(text) ?? []), `${library.name} ${library.version}`]);
  }
  return [...users].map(([text, names]) => `===== ${names.join(", ")}\n\n${text}\n`).join("\n");
}
