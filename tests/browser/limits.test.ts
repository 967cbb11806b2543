import assert from "node:assert/strict";
import { test } from "node:test";
import type { BrowserContext, Worker } from "playwright-core";
import { completed, shows, tab } from "./support/inspecting.ts";
import { depths } from "./support/limits.ts";
import { chainAlgebra, counter, endless, light, line, times } from "./support/models.ts";
import { visit } from "./support/visitor.ts";

test("Cancel stops a long check, again and again, and the next model is checked", async (t) => {
  const visitor = await visit(t);
  await visitor.open({ "endless.smv": endless });
  for (let round = 0; round < 3; round++) {
    await visitor.status.getByText(/nodes/).waitFor();
    await visitor.button("Cancel").click();
    assert.deepEqual(await visitor.results(), []);
    assert.equal(await visitor.status.innerText(), "Cancelled");
    await visitor.button("Check again").click();
  }
  await visitor.open({ "light.smv": light });
  assert.deepEqual(await visitor.results(), ["holds T", "fails F"]);
});

test("a worker that crashes is replaced, with the text intact", async (t) => {
  const crash = 'onmessage = () => { throw new Error("out of luck") }; postMessage("Ready")';
  const visitor = await visit(t, {
    prepare: (profile) =>
      profile.route(
        "**/worker.js",
        (route) => route.fulfill({ contentType: "text/javascript", body: crash }),
        { times: 1 },
      ),
    expectedError: /out of luck/,
  });
  assert.match(await visitor.page.getByRole("alert").innerText(), /out of luck/);
  const text = await visitor.editor.textContent();

  await visitor.button("Check again").click();
  assert.notDeepEqual(await visitor.results(), []);
  assert.equal(await visitor.editor.textContent(), text);
});

test("an assistant that crashes is replaced, with the text intact", { timeout: 120_000 }, async (t) => {
  const crash = 'onmessage = () => { throw new Error("out of luck") }';
  let hasEnded = () => {};
  const ended = new Promise<void>((resolve) => (hasEnded = resolve));
  const visitor = await visit(t, {
    prepare(profile) {
      const watch = (worker: Worker) => worker.url().endsWith("assistant.js") && worker.on("close", hasEnded);
      profile.on("page", (page) => page.on("worker", watch));
      const script = { contentType: "text/javascript", body: crash };
      return profile.route("**/assistant.js", (route) => route.fulfill(script), { times: 1 });
    },
    expectedError: /out of luck/,
  });
  await ended;
  const text = await visitor.editor.textContent();

  await visitor.append("-- still here");
  await visitor.editor.locator(".token-keyword").first().waitFor();
  assert.equal(await visitor.editor.textContent(), `${text}-- still here`);
});

test("a proof is given while another property's check never ends, and after that is cancelled", async (t) => {
  const visitor = await visit(t);
  await visitor.open({ "endless.smv": endless.replace("SPEC", "SPEC AX AX b1\nSPEC") });
  await tab(visitor, "Proof").click();
  const successor = visitor.page.getByRole("treeitem", { name: /After a step/ });
  await shows(successor, [/AX b1 is true/]);
  await visitor.button("Cancel").click();
  await successor.click();
  await shows(successor, [/AX b1 is true/, /, b1 is true/]);
});

/** A worker whose proofs go wrong in the given way. */
function sabotage(mishap: string) {
  return (profile: BrowserContext) =>
    profile.route("**/worker.js", async (route) => {
      const trap = `addEventListener("message", (event) => {
        if (!event.data.Ask?.Property?.[1].Proof) return;
        event.stopImmediatePropagation();
        postMessage("Begun");
        ${mishap};
      });`;
      await route.fulfill({
        contentType: "text/javascript",
        body: trap + (await (await route.fetch()).text()),
      });
    });
}

for (const [mishap, code] of [
  ["never ends", "for (;;);"],
  ["crashes", 'throw new Error("out of luck")'],
] as const) {
  test(`a question that ${mishap} costs no result, and the next is answered`, async (t) => {
    const visitor = await visit(t, { prepare: sabotage(code), expectedError: /out of luck/ });
    await visitor.open({ "light.smv": light });
    await completed(visitor);
    await tab(visitor, "Proof").click();
    if (mishap === "never ends") await visitor.button("Stop").click();
    await visitor.button("Try again").waitFor();

    await tab(visitor, "Depends on").click();
    await shows(visitor.page.locator('dt:text("Variables") + dd'), ["colour"]);
    assert.deepEqual(await visitor.results(), ["holds T", "fails F"]);
  });
}

test("a model with 6,000 variables does not overflow the worker's stack", async (t) => {
  const visitor = await visit(t);
  const all = (operator: string) => times(6000, (index) => `b${index}`, operator);
  await visitor.open({
    "deep.smv": `MODULE main
      VAR ${times(6000, (index) => `b${index} : boolean;`)}
      ASSIGN ${times(6000, (index) => `init(b${index}) := FALSE; next(b${index}) := !b${index};`)}
      SPEC AX (${all(" & ")})
      SPEC AG (${all(" | ")})`,
  });
  assert.deepEqual(await visitor.results(), ["holds T", "fails F"]);
});

const deepFormulas: Record<string, (depth: number) => string> = {
  brackets: (depth) => `${"(".repeat(depth)}n >= 0${")".repeat(depth)}`,
  negations: (depth) => `${"!!".repeat(depth)}(n >= 0)`,
  "temporal operators": (depth) => `${"AX ".repeat(depth)}n >= 0`,
  implications: (depth) => `${"n = 1 -> ".repeat(depth)}n >= 0`,
  sums: (depth) => `${"0 + ".repeat(depth)}n >= 0`,
  cases: (depth) => `${"case TRUE : ".repeat(depth)}n >= 0${"; esac".repeat(depth)}`,
  definitions: (depth) =>
    `d0 DEFINE ${times(depth, (index) => `d${index} := d${index + 1} | n = 1;`)} d${depth} := n >= 0;`,
};

for (const [shape, formula] of Object.entries(deepFormulas)) {
  test(`deeply nested ${shape} get an answer or a refusal`, async (t) => {
    const visitor = await visit(t);
    for (const depth of [60, 120, 240, 480, 1000, 3000, 20_000]) {
      await visitor.open({ [`deep${depth}.smv`]: `${counter(3)}SPEC ${formula(depth)}` });
      await visitor.settled();
      assert.match(
        await visitor.status.innerText(),
        depth === 60 ? /^1 holds/ : /^(1 holds|Not checked)/,
        `depth ${depth}`,
      );
    }
  });
}

test("each limit on nesting leaves room on a worker's stack", async (t) => {
  const visitor = await visit(t);
  for (const [index, [what, { most, far, files }]] of Object.entries(depths).entries()) {
    for (const size of [most, Math.min(far, 30_000)]) {
      const renamed = Object.entries(files(size)).map(([name, text]) => [`${index}-${size}${name}`, text]);
      await visitor.open(Object.fromEntries(renamed));
      await visitor.settled();
      assert.match(await visitor.status.innerText(), size === most ? /^1 holds/m : /^Not checked/, what);
    }
  }
});

test("a trace of 10,000 steps is drawn a page at a time", async (t) => {
  const visitor = await visit(t);
  await visitor.open({ "long.smv": `${counter(10_000)}INVARSPEC n < 10000` });
  assert.deepEqual(await visitor.results(), ["fails F"]);
  assert.equal(await visitor.trace.locator(".state").count(), 30);
  await visitor.button("Last").first().click();
  assert.equal(await visitor.trace.locator(".changed text").last().textContent(), "n = 10000");
});

test("a trace of 400 variables shows the changes, and a whole state on request", async (t) => {
  const visitor = await visit(t);
  await visitor.open({ "wide.smv": line(400) });
  assert.deepEqual(await visitor.results(), ["fails F"]);
  const state = visitor.trace.getByRole("group", { name: "State 2", exact: true });
  assert.deepEqual(await state.locator(".chip text").allTextContents(), [
    "c0 = false",
    "c1 = true",
    "398 unchanged",
  ]);
  await state.getByRole("link").click();
  assert.equal(await state.locator(".changed, .unchanged").count(), 400);
});

test("properties beyond a thousand are on further pages", async (t) => {
  const visitor = await visit(t);
  await visitor.open({ "many.smv": counter(3) + times(1002, (index) => `SPEC n <= ${index}`) });
  assert.equal((await visitor.results()).length, 1000);
  assert.equal(await visitor.status.innerText(), "1,002 hold");
  await visitor.button("Next").click();
  assert.equal((await visitor.results()).length, 2);
});

test("an algebra of 256 values is drawn whole", async (t) => {
  const visitor = await visit(t);
  await visitor.open({
    "idle.gc": "NAME idle VAR p : boolean; INIT p RULES true : skip SPEC v200",
    "chain.xml": chainAlgebra(Array.from({ length: 256 }, (_, index) => `v${index}`)),
  });
  assert.deepEqual(await visitor.results(), ["partial v200"]);
  assert.equal(await visitor.lattice.locator(".node").count(), 256);
});
