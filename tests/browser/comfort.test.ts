import assert from "node:assert/strict";
import { test } from "node:test";
import { type Visitor, visit } from "./support/visitor.ts";

const phone = { viewport: { width: 375, height: 667 } };

function focused(visitor: Visitor): Promise<string | undefined> {
  return visitor.page.evaluate(() => document.activeElement?.closest("[aria-label]")?.ariaLabel ?? undefined);
}

test("the tour leads from the start page through a counterexample to a mended model, once", async (t) => {
  const visitor = await visit(t, phone);
  const tour = visitor.page.getByRole("complementary", { name: "Tour" });
  assert.deepEqual(await visitor.results(), ["holds T", "fails F"]);
  await visitor.button("Continue").click();
  await visitor.rows.first().click();
  await visitor.button("Continue").click();
  await tour.getByText("The counterexample shows the bug").waitFor();
  assert.match((await visitor.trace.textContent()) ?? "", /start.*open_door/s);

  await visitor.button("Continue").click();
  await visitor.button("Do it for me").click();
  assert.deepEqual(await visitor.results(), ["holds T", "holds T"]);
  await visitor.button("See more examples").click();
  assert.ok((await visitor.page.locator(".card").count()) >= 15);
  await visitor.reload();
  assert.equal(await tour.count(), 0);

  await visitor.button("Examples").click();
  await visitor.button("Take the tour").click();
  await tour.getByText("This is a model").waitFor();
  assert.deepEqual(await visitor.results(), ["holds T", "fails F"]);
});

test("the reference is loaded on demand, and its links stay inside it", async (t) => {
  const requests: string[] = [];
  const visitor = await visit(t, {
    prepare: async (profile) => profile.on("request", (request) => requests.push(request.url())),
  });
  assert.ok(!requests.some((url) => url.includes("reference")));
  const article = visitor.page.getByRole("article");
  await visitor.page.keyboard.press("F1");
  for (const topic of ["Properties", "Patterns", "SMV", "XML", "Algebras", "GCLang"]) {
    await visitor.page.getByRole("navigation", { name: "Topics" }).getByText(topic).click();
    assert.match(await article.getByRole("heading", { level: 3 }).innerText(), new RegExp(topic));
  }
  await visitor.page.getByRole("navigation", { name: "Topics" }).getByText("SMV").click();
  await article.locator('[data-page="properties"][data-section="spellings"]').click();
  assert.equal(await visitor.page.locator(":focus").innerText(), "Spellings");
  assert.equal(await article.getAttribute("aria-label"), "Properties");
  assert.equal(new URL(visitor.page.url()).hash, "");

  const broken = await visitor.page.locator("article [data-page]").evaluateAll((links) => {
    const ids = links.map(({ dataset }) => `manual-${dataset.page}-${dataset.section}`.replace(/-$/, ""));
    return ids.filter((id) => !document.getElementById(id));
  });
  assert.deepEqual(broken, []);
});

test("the theme follows the system until it is switched, and is remembered", async (t) => {
  const visitor = await visit(t, { colorScheme: "dark" });
  const isWhite = () =>
    visitor.page.evaluate(() => getComputedStyle(document.body).backgroundColor === "rgb(255, 255, 255)");
  assert.equal(await isWhite(), false);
  await visitor.button("Theme: system").click();
  await visitor.reload();
  assert.equal(await isWhite(), true);

  await visitor.button("Theme: light").click();
  await visitor.page.emulateMedia({ colorScheme: "light" });
  await visitor.button("Theme: dark").waitFor();
  assert.equal(await isWhite(), false);
});

test("the split moves by mouse and by keyboard, and is remembered", async (t) => {
  const visitor = await visit(t, { viewport: { width: 1000, height: 700 } });
  const { mouse } = visitor.page;
  const width = async () => (await visitor.page.getByRole("region", { name: "Model" }).boundingBox())?.width;
  await mouse.move(502, 400);
  await mouse.down();
  await mouse.move(350, 400);
  await mouse.up();
  await mouse.move(700, 400);
  assert.equal(await width(), 350);
  await visitor.page.getByRole("separator").press("ArrowRight");
  await visitor.reload();
  assert.equal(await width(), 400);
});

test("shortcuts reach each part of the page, and are listed", async (t) => {
  const visitor = await visit(t);
  const { keyboard } = visitor.page;
  // The driver takes a moment to start listening for it.
  const chooser = visitor.page.waitForEvent("filechooser");
  await keyboard.press("ControlOrMeta+k");
  await keyboard.type("EF !heating -- why?\n");
  assert.equal((await visitor.results()).length, 3);
  await keyboard.press("ControlOrMeta+e");
  assert.equal(await focused(visitor), "Model text");
  const text = await visitor.editor.innerText();
  await keyboard.press("ControlOrMeta+Enter");
  assert.equal(await visitor.editor.innerText(), text);

  await Promise.all([visitor.page.waitForEvent("download"), keyboard.press("ControlOrMeta+s")]);
  await Promise.all([chooser, keyboard.press("ControlOrMeta+o")]);
  await keyboard.press("ControlOrMeta+j");
  assert.equal(await focused(visitor), "Properties");

  await keyboard.press("?");
  assert.match(await visitor.page.getByRole("dialog").innerText(), /\+K\s+Type a property/);
  await keyboard.press("Enter");
  await visitor.page.getByRole("dialog").waitFor({ state: "detached" });
  assert.equal(await focused(visitor), "Properties");
});

test("Tab goes through the whole page without being trapped", async (t) => {
  const visitor = await visit(t);
  const stops = new Set<string | undefined>();
  for (let presses = 0; presses < 80; presses++) {
    await visitor.page.keyboard.press("Tab");
    stops.add(await focused(visitor));
  }
  for (const stop of ["Open a model", "Model text", "Load macros", "Width of the model", "New property"]) {
    assert.ok(stops.has(stop), stop);
  }
});
