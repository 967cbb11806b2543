import assert from "node:assert/strict";
import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { before, test } from "node:test";
import { buildSync } from "esbuild";
import { light } from "../browser/support/models.ts";
import { browse, checkout, elsewhere, run } from "./support.ts";

const project = elsewhere();
const write = (name: string, text: string) => writeFileSync(join(project, name), text);

/** A script that hands the model's verdicts to the function `tell`. */
const consumer = (from: string, tell: string) => `import { check } from "${from}";
  const { properties } = await check(${JSON.stringify(light)});
  ${tell}(properties.map(({ verdict }) => verdict).join(" "));`;

before(() => {
  const [{ filename }] = JSON.parse(run(project, "npm", "pack", "--json", join(checkout, "target/module")));
  write("package.json", `{ "type": "module", "private": true }`);
  run(project, "npm", "install", "--offline", "--no-audit", `./${filename}`);
});

test("the packed module has its README and licences, and checks a model in Node", () => {
  const files = readdirSync(join(project, "node_modules/tertium"));
  for (const name of ["README.md", "LICENSE-MIT", "LICENSE-APACHE"]) assert.ok(files.includes(name), name);
  write("main.js", consumer("tertium", "console.log"));
  assert.equal(run(project, "node", "main.js"), "holds fails\n");
});

test("TypeScript accepts a right use of it, and refuses wrong ones", () => {
  write(
    "typed.ts",
    `import { check, type Options, type Verdict } from "tertium";
    const options: Options = { spec: "AG p", ltl: ["G p"], proof: { depth: 2 }, algebra: { name: "a", text: "" } };
    const report = await check([{ name: "a.smv", text: "" }], options);
    export const verdicts: Verdict[] = report.properties.map(({ verdict }) => verdict);
    // @ts-expect-error
    await check("", { timeLimit: "10" });
    // @ts-expect-error
    await check("", { fairness: "p" });
    // @ts-expect-error
    report.properties[0].trace.states;`,
  );
  const tsc = join(checkout, "node_modules/.bin/tsc");
  for (const module of ["nodenext", "preserve"])
    run(project, tsc, "--noEmit", "--strict", "--module", module, "typed.ts");
});

test("it checks a model in Chromium: in a page and in a worker, bundled and not", async (t) => {
  const unbundled = "./node_modules/tertium/index.js";
  for (const [name, tell] of Object.entries({ page: "show", worker: "postMessage" })) {
    write(`${name}.js`, consumer(unbundled, tell));
    const stdin = { contents: consumer("tertium", tell), resolveDir: project };
    buildSync({
      stdin,
      bundle: true,
      minify: true,
      format: "esm",
      outfile: join(project, `bundled-${name}.js`),
    });
  }
  write(
    "index.html",
    `<!doctype html><body><script>
      const show = (textContent) => document.body.append(Object.assign(document.createElement("p"), { textContent }));
      for (const prefix of ["./", "./bundled-"]) {
        import(prefix + "page.js");
        new Worker(prefix + "worker.js", { type: "module" }).onmessage = ({ data }) => show(data);
      }
    </script>`,
  );
  const lines = (await browse(t, project, "")).locator("p");
  await lines.nth(3).waitFor();
  assert.deepEqual(await lines.allTextContents(), Array(4).fill("holds fails"));
});
