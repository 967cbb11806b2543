import assert from "node:assert/strict";
import { test } from "node:test";
import { barriers, check, completed, example, exported, shows, tab } from "./support/inspecting.ts";
import { Visitor, visit } from "./support/visitor.ts";

const [program, query] = [example("readers_writers.adb"), example("readers_writers.query")];

/** `Spinner` can run for ever, so `Client` is served only under weak fairness. */
const served = `procedure Served is
   task Server is entry Ask (C : in Character); end Server;
   task Client;
   task Spinner;
   procedure Say (Text : String) is begin null; end Say;
   task body Server is
      Last : Character range '<' .. '>' := '=';
   begin
      accept Ask (C : in Character) do
         Last := C;
      end Ask;
      if Last < '=' then Say ("<b>&amp;"); pragma Event (Low); end if;
   end Server;
   task body Client is begin Server.Ask ('<'); end Client;
   task body Spinner is begin loop pragma Event (Spin); end loop; end Spinner;
begin
   null;
end Served;`;

test("the lanes of a counterexample, and the automata, lead to the source", async (t) => {
  const visitor = await visit(t);
  const { page, trace } = visitor;
  await visitor.openExample("readers_writers.adb");
  assert.deepEqual(await visitor.results(), ["holds T", "holds T", "fails F"]);
  await completed(visitor);
  await visitor.status.getByText("No deadlock").waitFor();
  await shows(trace.locator(".task"), ["Control", "Writer"]);
  await shows(trace.locator(".step:has(.arrow) .statement"), ["Start_Write", "Stop_Write", "Start_Write"]);
  await shows(trace.locator(".changed text"), ["start_write = true", "start_write = false"]);
  assert.equal(await trace.locator(".arrow.loop").count(), 1);
  await trace.getByRole("link", { name: /^Control, line \d+: accept Stop_Write/ }).click();
  assert.equal(await page.evaluate("getSelection().toString()"), "accept Stop_Write");
  assert.equal(await page.getByLabel("Algebra", { exact: true }).count(), 0);
  assert.deepEqual(await barriers(visitor, "main"), []);

  await page.getByLabel("Only what matters").check();
  await trace.getByText(/\d folded steps/).waitFor();
  await page.getByLabel("Only what matters").uncheck();
  await tab(visitor, "Table").click();
  await page.getByText("A dash stands for a dead variable").waitFor();
  await visitor.button("Next state").click();

  await tab(visitor, "Automata").click();
  const automaton = page.locator('svg[data-diagram="automaton"]');
  await page.getByLabel("Task", { exact: true }).selectOption("Writer");
  await shows(automaton.locator(".joint"), ["Control.Start_Write", "Control.Stop_Write"]);
  const places = await automaton.locator(".state").allTextContents();
  await shows(automaton.locator(".here"), places.slice(0, 1));
  await visitor.button("Forward").click();
  await shows(automaton.locator(".here"), places.slice(1, 2));
  await automaton.locator(".state").last().click();
  await shows(page.locator(".lit-place"), ["Control.Stop_Write"]);
  assert.match(
    await exported(visitor, "automaton", "DOT"),
    /s3 -> s0 \[label="Control.Stop_Write", style=bold\]/,
  );
  assert.deepEqual(await barriers(visitor), []);

  await tab(visitor, "Model facts").click();
  assert.match((await visitor.download("Download as SMV")).text, /MODULE main/);
  const promela = await visitor.download("Download as Promela");
  assert.deepEqual([promela.name, /\bltl\b/.test(promela.text)], ["readers_writers.pml", true]);
});

test("a query joins its program, whichever is opened first", async (t) => {
  const visitor = await visit(t);
  await visitor.open({ "RW.QUERY": query });
  await visitor.open({ "RW.A": program });
  assert.deepEqual(await visitor.results(), ["holds T", "holds T", "fails F"]);
  await visitor.open({ "rw.ada": program });
  assert.deepEqual(await visitor.results(), []);
  await visitor.open({ "other.query": query });
  assert.equal((await visitor.results()).length, 3);
});

test("a pasted program gets predicates and weak fairness, which travel in a link", async (t) => {
  const visitor = await visit(t);
  const { page } = visitor;
  await visitor.editor.press("ControlOrMeta+a");
  await page.keyboard.insertText(served);
  await visitor.button("Define predicates").click();
  await visitor.editor.locator(".token-comment", { hasText: "A predicate names" }).waitFor();
  await visitor.append('(defpredicate "asked" (after "call(Client;Serv');
  await page.keyboard.press("Control+Space");
  await page.getByRole("option", { name: /^Server/ }).click();
  await visitor.append(
    '.Ask)"))\n(defpredicate "low" (after "Low"))\n(defpredicate "spin" (after "Spin"))\n',
  );
  const field = page.getByLabel("New property", { exact: true });
  await field.fill("AF ");
  await page.getByRole("group", { name: "Predicates" }).getByRole("button", { name: "low" }).click();
  await page.keyboard.press("Enter");
  await visitor.add("property", "AG !(low & !spin)");
  assert.deepEqual(await visitor.results(), ["fails F", "fails F"]);
  await shows(visitor.trace.locator(".return .statement"), ["end Ask"]);
  await visitor.trace.getByText(`Say ("<b>&amp;")`, { exact: true }).waitFor();
  assert.match(await exported(visitor, "trace", "SVG"), /Say \("&lt;b&gt;&amp;amp;"\)/);
  await visitor.button("Use a pattern").click();
  assert.equal(await page.locator("datalist option[value=asked]").count(), 1);
  await page.keyboard.press("Escape");

  const fairness = (it: Visitor) => it.page.getByLabel("Weak fairness on tasks");
  await fairness(visitor).check();
  assert.deepEqual(await visitor.results(), ["holds T", "fails F"]);
  const friend = await Visitor.arrive(page.context(), await visitor.share());
  assert.deepEqual(await friend.results(), ["holds T", "fails F"]);
  await fairness(friend).uncheck();
  await friend.button("model.query").click();
  await friend.append("(weak-fairness)");
  await friend.page.getByText("Asked for in").waitFor();
  assert.deepEqual(await friend.results(), ["holds T", "fails F"]);
  assert.deepEqual([await fairness(friend).isChecked(), await fairness(friend).isEnabled()], [true, false]);
});

test("deadlock, proper termination and a range violation are told apart", async (t) => {
  const visitor = await check(t, "dining.adb", example("dining.adb"));
  const { page, trace } = visitor;
  await shows(visitor.rows, ["deadlockThe program can get stuck"]);
  await trace.getByText(/Philosophers\(0\) waits to call/).waitFor();
  assert.doesNotMatch(await page.locator(".results, .settings").allInnerTexts().then(String), /dead end/i);
  await trace.locator(".state").last().locator(".number").click();
  await visitor.button("Simulate from here").click();
  await page.getByText("Deadlock: no task can move").waitFor();

  await visitor.openExample("model.adb");
  assert.deepEqual(await visitor.results(), ["holds T", "holds T"]);
  await tab(visitor, "State graph").click();
  await page.locator('svg[data-diagram="states"]').getByText("terminated", { exact: true }).last().waitFor();
  await tab(visitor, "Simulator").click();
  await page.getByRole("region", { name: "Initial states" }).getByRole("button").click();
  await page.getByRole("button", { name: "Client calls Server.Ask" }).click();
  await page.getByRole("button", { name: "no task moves" }).click();
  await page.getByText("The program has terminated properly.").waitFor();

  const counter =
    "procedure Count is N : Integer range 0 .. 1 := 0; begin loop N := N + 1; end loop; end Count;";
  await visitor.open({ "<img src=x>.adb": counter });
  await shows(trace.locator(".statement"), ["N := N + 1"]);
  await shows(visitor.rows, [/^error.*2/]);
});

test("a hundred tasks, and one of hundreds of places, can be looked through", async (t) => {
  const steps = Array.from({ length: 350 }, (_, index) => `Sinks (${(index % 100) + 1}).Put;`);
  const text = `procedure Wide is
    task type Sink is entry Put; end Sink;
    Sinks : array (1 .. 100) of Sink;
    task body Sink is begin loop select accept Put; or terminate; end select; end loop; end Sink;
    begin\n${steps.join("\n")}\nend Wide;`;
  const visitor = await check(t, "wide.adb", text);
  const places = visitor.page.locator('svg[data-diagram="automaton"] .state');
  await tab(visitor, "Automata").click();
  await shows(places, [/^line 4may end$/]);
  await visitor.page.getByLabel("Task", { exact: true }).selectOption("Wide");
  await shows(places.and(visitor.page.locator(".open")), ["line 106"]);
  await visitor.button("Last").click();
  await shows(places.last(), ["completedmay end"]);
});
