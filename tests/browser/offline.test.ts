import assert from "node:assert/strict";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type TestContext, test } from "node:test";
import { type Files, writeRelease } from "../../web/build/release.ts";
import { serveSite } from "../../web/server/site.ts";
import { example } from "./support/inspecting.ts";
import { endless, light } from "./support/models.ts";
import { Visitor, visit } from "./support/visitor.ts";

/** The built files, with an edition that the reference shows and that each worker announces. */
function edition(name: string): Files {
  const folder = join("dist", readdirSync("dist").find((entry) => !entry.includes(".")) ?? "");
  const files: Files = new Map(readdirSync(folder).map((file) => [file, readFileSync(join(folder, file))]));
  files.set("reference.html", `Edition ${name}`);
  return files.set("worker.js", `self.edition = "${name}"; ${files.get("worker.js")}`);
}

/** A server of its own, which lets browsers cache everything for a day, and a visit to it. */
async function deploy(t: TestContext) {
  const root = mkdtempSync(join(tmpdir(), "tertium-"));
  writeRelease(root, edition("one"));
  const site = await serveSite({ root, base: "/deep/down/", caching: "max-age=86400" });
  t.after(() => {
    site.close();
    rmSync(root, { recursive: true });
  });
  const visitor = await visit(t, { url: site.url, serviceWorkers: "allow" });
  await visitor.page.evaluate(`navigator.serviceWorker.controller ||
    new Promise((resolve) => (navigator.serviceWorker.oncontrollerchange = () => resolve()))`);
  /** Leaves the service worker as the only source. */
  const disconnect = async () => {
    site.close();
    const profile = visitor.page.context();
    const session = await profile.newCDPSession(profile.pages()[0] ?? visitor.page);
    await session.send("Network.clearBrowserCache");
  };
  return { root, visitor, disconnect, newTab: () => Visitor.arrive(visitor.page.context(), "", site.url) };
}

/** The editions of a file and of a worker that the tab loads only now. */
async function editionsLoadedBy(visitor: Visitor): Promise<string[]> {
  await visitor.open({ "endless.smv": endless });
  await visitor.button("Cancel").click();
  const spawned = visitor.page.waitForEvent("worker", (worker) => worker.url().endsWith("/worker.js"));
  await visitor.open({ "light.smv": light });
  assert.deepEqual(await visitor.results(), ["holds T", "fails F"]);
  await visitor.button("Reference").click();
  const reference = await visitor.page.getByText(/^Edition/).innerText();
  await visitor.button("Close").click();
  return [reference.replace("Edition ", ""), await (await spawned).evaluate<string>("self.edition")];
}

function updated(visitor: Visitor): Promise<unknown> {
  return visitor.page.evaluate(`new Promise((resolve) => {
    navigator.serviceWorker.oncontrollerchange = () => resolve();
    navigator.serviceWorker.ready.then((registration) => registration.update());
  })`);
}

test("after one visit the site works with no network, links and deferred code included", async (t) => {
  const { visitor, disconnect } = await deploy(t);
  const url = visitor.page.url();
  await disconnect();
  assert.deepEqual(await editionsLoadedBy(visitor), ["one", "one"]);

  const later = await Visitor.arrive(
    visitor.page.context(),
    await visitor.share(),
    `${url}index.html?from=mail`,
  );
  assert.deepEqual(await later.results(), ["holds T", "fails F"]);
  await later.open({ "DieHard.tla": example("DieHard.tla") });
  assert.deepEqual(await later.results(), ["holds T"]);
});

test("after a deployment an old tab keeps its release, and a new tab gets the new one", async (t) => {
  const { root, visitor: old, newTab, disconnect } = await deploy(t);
  writeRelease(root, edition("two"));
  await updated(old);
  const fresh = await newTab();
  await disconnect();
  assert.deepEqual(await editionsLoadedBy(old), ["one", "one"]);
  assert.deepEqual(await editionsLoadedBy(fresh), ["two", "two"]);

  await old.reload();
  assert.deepEqual(await editionsLoadedBy(old), ["two", "two"]);
  // No tab needs the first release any more, which the next visit notices.
  const last = await newTab();
  await last.page.evaluate(`(async () => { while ((await caches.keys()).length > 1); })()`);
});

test("a release that is only half uploaded does not replace the cached one", async (t) => {
  const { root, visitor, disconnect } = await deploy(t);
  writeRelease(root, edition("two"));
  const folder = readdirSync(root).find((entry) => !entry.includes(".")) ?? "";
  rmSync(join(root, folder, "tertium_worker_bg.wasm"));
  const outcome = await visitor.page.evaluate(`navigator.serviceWorker.ready.then((registration) =>
    new Promise((resolve) => {
      registration.onupdatefound = () => (registration.installing.onstatechange = (it) => resolve(it.target.state));
      registration.update();
    }))`);
  assert.equal(outcome, "redundant");
  await disconnect();
  await visitor.reload();
  assert.deepEqual(await editionsLoadedBy(visitor), ["one", "one"]);
});

test("the page works in a browser without service workers or locks", async (t) => {
  const remove = "delete Navigator.prototype.serviceWorker; delete Navigator.prototype.locks";
  const visitor = await visit(t, { serviceWorkers: "allow", prepare: (it) => it.addInitScript(remove) });
  await visitor.open({ "light.smv": light });
  assert.deepEqual(await visitor.results(), ["holds T", "fails F"]);
});
