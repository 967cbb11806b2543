import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import { answer, lamp, task, walk } from "./support/coursework.ts";
import { type Visitor, visit } from "./support/visitor.ts";

type Step = (visitor: Visitor) => Promise<unknown>;

const press =
  (name: string): Step =>
  (visitor) =>
    visitor.button(name).click();

const turnTo =
  (tab: string, example?: string): Step =>
  async (visitor) => {
    if (example) await visitor.openExample(example);
    await visitor.settled();
    await visitor.page.getByRole("tab", { name: tab }).click();
  };

/** Each state is reached from the one before, with its dialog closed. */
const states: Record<string, Step> = {
  "the start page": async () => {},
  "the examples": press("Examples"),
  "the shortcuts": press("Keyboard shortcuts"),
  "the reference": async (visitor) => {
    await visitor.button("Reference").click();
    await visitor.page.getByRole("article").waitFor();
  },
  "the pattern picker": async (visitor) => {
    await visitor.button("Use a pattern").click();
    await visitor.page.getByLabel("Pattern", { exact: true }).selectOption({ index: 10 });
  },
  "typed formulas with a mistake": async (visitor) => {
    await visitor.add("fairness constraint", "heating");
    await visitor.page.getByLabel("On: heating").uncheck();
    await visitor.add("property", "AG heeting");
  },
  "a mistake in the model": (visitor) => visitor.append("SPEC dor = open"),
  "a dead end and a notice": (visitor) => visitor.openExample("locks.gc"),
  "saved work": press("Your work"),
  "several values": (visitor) => visitor.openExample("release.gc"),
  "the algebra editor": press("Edit the algebra"),
  "a broken law": async (visitor) => {
    await visitor.button("Edit the algebra").click();
    await visitor.page.getByRole("textbox", { name: "Order" }).fill("fail_no < fail_yes");
  },
  "a proof": turnTo("Proof", "partial.gc"),
  "the causes of a partial value": turnTo("Uncertainty"),
  "a path as lanes": async (visitor) => {
    await visitor.openExample("peterson.gc");
    await visitor.page.getByText("Lanes", { exact: true }).click();
  },
  "a path as a table": (visitor) => visitor.page.getByText("Table", { exact: true }).click(),
  blame: turnTo("Blame"),
  "the simulator": turnTo("Simulator"),
  "the state graph": turnTo("State graph"),
  "the model's facts": turnTo("Model facts"),
  "an LTL proof": turnTo("Proof", "crossing.smv"),
  "vacuity and warnings": turnTo("Vacuity", "alarm.gc"),
  "a query": (visitor) => visitor.openExample("thermostat.gc"),
  "an author's file": (visitor) => visitor.open({ "exercise.toml": lamp }),
  "the student link": press("Make the student link"),
  "a modelling task with a hint": async (visitor) => {
    await visitor.button("Try it as a student").click();
    await visitor.button("Show hint 1 of 2").click();
    await visitor.append("-- edited");
  },
  "a formula task": async (visitor) => {
    await task(visitor, 2).click();
    await answer(visitor, "F on");
  },
  "a prediction": async (visitor) => {
    await task(visitor, 3).click();
    await visitor.page.getByRole("radio").first().check();
  },
  "a path task": async (visitor) => {
    await task(visitor, 4).click();
    await walk(visitor, ["on = false", "press", "press"]);
    await visitor.button("Use this path, looping from state 2").click();
  },
  "handing in": async (visitor) => {
    await visitor.button("Hand in").click();
    await visitor.page.getByLabel("Your name").fill("Student One");
  },
};

/** Serious and critical findings, and whatever sticks out of the window. */
async function faults({ page }: Visitor): Promise<string[]> {
  const { violations } = await page.evaluate<axe.AxeResults>(
    'axe.run({ resultTypes: ["violations"], preload: false })',
  );
  const grave = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  const overflowing = await page
    .locator("html, dialog")
    .evaluateAll((all) =>
      all.filter((it) => it.scrollWidth > it.clientWidth).map((it) => `${it.tagName} overflows`),
    );
  return [
    ...grave.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id} at ${target}`)),
    ...overflowing,
  ];
}

for (const width of [1400, 375]) {
  test(`axe finds nothing serious at ${width} pixels, in either theme`, async (t) => {
    const visitor = await visit(t, { viewport: { width, height: 800 }, reducedMotion: "reduce" });
    await visitor.page.evaluate(axe.source);
    const found: string[] = [];
    for (const [state, reach] of Object.entries(states)) {
      await reach(visitor);
      await visitor.settled();
      await visitor.page.locator(".spinner").first().waitFor({ state: "detached" });
      for (const colorScheme of ["light", "dark"] as const) {
        await visitor.page.emulateMedia({ colorScheme });
        found.push(...(await faults(visitor)).map((fault) => `${state}, ${colorScheme}: ${fault}`));
      }
      if (await visitor.page.getByRole("dialog").count()) await visitor.button("Close").click();
    }
    assert.deepEqual(found, []);
  });
}
