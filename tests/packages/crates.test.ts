import assert from "node:assert/strict";
import { cpSync, existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { light } from "../browser/support/models.ts";
import { checkout, elsewhere, run } from "./support.ts";

const folder = elsewhere();
const target = join(checkout, "target/packages");

// Unoptimised and in one folder, so that other people's crates are compiled once.
Object.assign(process.env, {
  CARGO_TARGET_DIR: target,
  CARGO_INCREMENTAL: "0",
  CARGO_PROFILE_DEV_OPT_LEVEL: "0",
  CARGO_PROFILE_DEV_DEBUG: "false",
});

function installAndCheck(name: string, cwd: string, ...source: string[]): void {
  const root = join(folder, name);
  // Cargo takes a crate from git for unchanged, and would reuse the build of an earlier run.
  const built = join(target, "debug/.fingerprint");
  for (const crate of existsSync(built) ? readdirSync(built) : []) {
    if (crate.startsWith("tertium")) rmSync(join(built, crate), { recursive: true });
  }
  run(cwd, "cargo", "install", "--debug", "--locked", "--root", root, ...source);
  writeFileSync(join(root, "light.smv"), light);
  const args = ["check", "light.smv", "--json", "--spec", "AG EF colour = green", "--stats"];
  const { properties, reachable } = JSON.parse(run(root, join(root, "bin/tertium"), ...args));
  assert.deepEqual([properties[0].verdict, reachable], ["holds", "3"]);
}

test("the packaged crates build from their archives alone, and the command installs from them", () => {
  const [archives, crates] = [join(target, "package"), join(folder, "crates")];
  rmSync(archives, { recursive: true, force: true });
  // The default members are the engine's crates. Building them below does the work of cargo's verification.
  run(checkout, "cargo", "package", "--locked", "--no-verify", "--allow-dirty");
  mkdirSync(crates);
  for (const name of readdirSync(archives).filter((name) => name.endsWith(".crate"))) {
    // With the archives' fixed dates, cargo would take an earlier run's build for a fresh one.
    run(crates, "tar", "-xmzf", join(archives, name));
  }
  const members = readdirSync(crates);
  assert.equal(members.length, readdirSync("engine").filter((name) => name !== "README.md").length);
  for (const name of ["README.md", "LICENSE-MIT", "LICENSE-APACHE"]) {
    assert.deepEqual(
      members.filter((member) => !existsSync(join(crates, member, name))),
      [],
      `without ${name}`,
    );
  }

  // The archives stand in for the registry's copies of them.
  const nameOf = (member: string) => member.replace(/-\d.*/, "");
  const patches = members.map((member) => `${nameOf(member)}.path = "${member}"`);
  const manifest = [
    "[workspace]",
    'resolver = "3"',
    `members = ${JSON.stringify(members)}`,
    "[patch.crates-io]",
  ];
  writeFileSync(join(crates, "Cargo.toml"), [...manifest, ...patches].join("\n"));
  cpSync("Cargo.lock", join(crates, "Cargo.lock"));
  run(crates, "cargo", "build", "--workspace");
  installAndCheck(
    "from-crates",
    crates,
    "--path",
    members.find((member) => nameOf(member) === "tertium") ?? "",
  );
});

test("the command installs from a git URL", () => {
  // A new repository, so that what is not committed yet is tested too.
  const repository = join(folder, "repository");
  const paths = run(checkout, "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard").split(
    "\0",
  );
  for (const path of paths.filter(existsSync))
    cpSync(path, join(repository, path), { verbatimSymlinks: true });
  const git = (...args: string[]) =>
    run(repository, "git", "-c", "user.name=test", "-c", "user.email=", ...args);
  git("init");
  git("add", "--all");
  git("commit", "--no-gpg-sign", "--message", "Tertium");
  installAndCheck("from-git", folder, "--git", pathToFileURL(repository).href, "tertium");
});
