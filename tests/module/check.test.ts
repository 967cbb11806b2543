import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import type { Model, Options, Report } from "../../web/module/index.ts";
import { endless, light, line } from "../browser/support/models.ts";

const MODULE = pathToFileURL("target/module/index.js").href;
/** `cargo test` leaves it there. */
const COMMAND = "target/debug/tertium";

const { check }: typeof import("../../web/module/index.ts") = await import(MODULE);
mkdirSync("target/tmp", { recursive: true });

const file = (name: string) => ({ name, text: readFileSync(name, "utf8") });
const verdicts = (report: Report) => report.properties.map(({ verdict }) => verdict);

function command(...args: string[]): unknown {
  const options = { encoding: "utf8", maxBuffer: Infinity } as const;
  return JSON.parse(spawnSync(COMMAND, ["check", "--json", ...args], options).stdout);
}

test("every example's report is the command's, and has the declared type", async () => {
  const options = {
    stats: true,
    audit: true,
    vacuity: true,
    proof: true,
    blame: true,
    influence: true,
    coverage: true,
  };
  const flags = Object.keys(options).map((name) => `--${name}`);
  const reports = [await check("MODULE main VAR a : boolean; a : boolean; SPEC b")];
  for (const name of readdirSync("examples").filter((name) => /\.(gc|smv|xml|adb)$/.test(name))) {
    const model = file(`examples/${name}`);
    const files = name.endsWith(".adb") ? [model, file(model.name.replace(/adb$/, "query"))] : model;
    const algebra = model.text.includes("confidence.xml")
      ? file("examples/algebras/confidence.xml")
      : undefined;
    reports.push(await check(files, { ...options, algebra }));
    assert.deepEqual(reports.at(-1), command(model.name, ...flags), name);
    const { audit, properties } = reports.at(-1) ?? assert.fail();
    const accepted = audit?.states === null ? ["agrees", "unconfirmed"] : ["agrees"];
    for (const property of properties) assert.ok(accepted.includes(`${property.audit}`), name);
    reports.push(await check(files, { audit: true, auditStates: 0, algebra }));
    assert.deepEqual(reports.at(-1), command(model.name, "--audit", "--audit-states=0"), name);
  }
  assert.ok(reports.length > 10);

  // An object literal may have neither more nor fewer fields than its type.
  const typed = `import type { Report } from "../module/index.js";
    export const reports: Report[] = ${JSON.stringify(reports)};`;
  writeFileSync("target/tmp/reports.ts", typed);
  const tsc = [
    "tsc",
    "--ignoreConfig",
    "--noEmit",
    "--strict",
    "--module",
    "nodenext",
    "target/tmp/reports.ts",
  ];
  execFileSync("npx", tsc, { stdio: "inherit" });
});

test("each option does what the command's does", async () => {
  const macros = { name: "target/tmp/both.macros", text: "both(p, q) := p & q;" };
  writeFileSync(macros.name, macros.text);
  const cases: [string, Options, string[]][] = [
    [
      "microwave.gc",
      { ltl: "G F !heating", spec: ["EF heating", "AG both(heating, door = open)"], macros, reduced: true },
      [
        "--ltl=G F !heating",
        "--spec=EF heating",
        "--spec=AG both(heating, door = open)",
        `--macros=${macros.name}`,
        "--reduced",
      ],
    ],
    ["microwave.gc", { spec: "AF heating", fair: "heating" }, ["--spec=AF heating", "--fair=heating"]],
    ["microwave.gc", { spec: "AG heeting" }, ["--spec=AG heeting"]],
    ["microwave.gc", { algebra: "2x2", noTrace: true }, ["--algebra=2x2", "--no-trace"]],
    ["microwave.gc", { algebra: "nonesuch" }, ["--algebra=nonesuch"]],
    ["microwave.gc", { proof: { depth: 1, width: 1 } }, ["--proof", "--proof-depth=1", "--proof-width=1"]],
    ["locks.gc", { allowDeadEnds: true }, ["--allow-dead-ends"]],
    ["manual.xml", { specs: file("examples/manual.ctl") }, ["--specs=examples/manual.ctl"]],
  ];
  for (const [name, options, args] of cases) {
    const model = file(`examples/${name}`);
    assert.deepEqual(await check(model, options), command(model.name, ...args), args.join(" "));
  }
});

test("a model is a text, or several files", async () => {
  assert.deepEqual(verdicts(await check(`\uFEFF${light}`)), ["holds", "fails"]);
  const main = { name: "main.smv", text: "MODULE main VAR c : cell; SPEC AG c.on" };
  const cell = { name: "cell.smv", text: "MODULE cell VAR on : boolean; ASSIGN on := TRUE;" };
  assert.deepEqual(verdicts(await check([main, cell])), ["holds"]);
});

test("a limit gives a report", async () => {
  const late = await check(endless, { timeLimit: 0.05 });
  assert.deepEqual([late.limit, verdicts(late)], ["time", ["unknown"]]);
  assert.equal((await check(line(2000), { memoryLimit: 1 })).limit, "memory");
});

test("a bad argument is named", async () => {
  const cases: [unknown, unknown, RegExp][] = [
    [undefined, {}, /^model must be a text, a file or several files, not undefined$/],
    [[], {}, /not an empty array$/],
    [Buffer.from(light), {}, /^model must be a string, or an object .* not this Buffer$/],
    [[{ name: "a.smv" }], {}, /^model\[0\] must be/],
    [light, "AG p", /^options must be an object, not "AG p"$/],
    [light, { fairness: "p" }, /^options has no `fairness`. It may have: spec, ltl, specs, fair,/],
    [light, { spec: ["p", 3] }, /^spec\[1\] must be a string, not 3$/],
    [light, { stats: "yes" }, /^stats must be true or false, not "yes"$/],
    [light, { timeLimit: NaN }, /^timeLimit must be a number of seconds, not NaN$/],
    [light, { memoryLimit: 4096 }, /^memoryLimit must be a whole number from 1 to 500, not 4096$/],
    [light, { proof: { depth: 0 } }, /^proof.depth must be a whole number from 1 to 64, not 0$/],
    [light, { proof: null }, /^proof must be an object, not null$/],
    [light, { reduced: true, noTrace: true }, /cannot be used with/],
  ];
  for (const [model, options, message] of cases) {
    await assert.rejects(check(model as Model, options as Options), { name: "TypeError", message });
  }
});

test("the check after a crash works", () => {
  const script = `
    import { readFileSync } from "node:fs";
    import { check } from "${MODULE}";
    for (const model of JSON.parse(readFileSync(0, "utf8"))) {
      console.log(await check(model).then(({ properties }) => properties[0].verdict, ({ message }) => message));
    }`;
  const outcomes = (limit: string, heavy: string) => {
    const input = JSON.stringify([light, heavy, light]);
    return execFileSync("node", [limit, "--input-type=module", "--eval", script], {
      input,
      encoding: "utf8",
    });
  };
  assert.match(
    outcomes("--stack-size=80", line(1500)),
    /^holds\nThe checker crashed: Maximum call stack.*\nholds\n$/,
  );
  assert.match(
    outcomes("--wasm-max-mem-pages=320", line(20_000)),
    /^holds\nThe checker crashed: out of memory.*\nholds\n$/,
  );
});
