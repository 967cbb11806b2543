import assert from "node:assert/strict";
import { test } from "node:test";
import { chainAlgebra, light } from "./support/models.ts";
import { visit } from "./support/visitor.ts";

const windows = (text: string) => text.replaceAll("\n", "\r\n");
const utf16 = (text: string) => Buffer.from(`\ufeff${windows(text)}`, "utf16le");

const ways: Record<string, (text: string) => Buffer> = {
  "with a byte order mark and CRLF": (text) => Buffer.from(`\ufeff${windows(text)}`),
  "with lone CR": (text) => Buffer.from(text.replaceAll("\n", "\r")),
  "in UTF-16": utf16,
  "in big-endian UTF-16": (text) => utf16(text).swap16(),
  "in Latin-1": (text) => Buffer.from(text, "latin1"),
};

test("a model and the files that go with it are read however they were saved and named", async (t) => {
  const visitor = await visit(t);
  const texts = {
    GC: "-- café\nNAME m\nVAR p : boolean;\nRULES\n  true : p := !p -- naïve\n",
    XML: `<!-- café -->\n${chainAlgebra(["no", "maybe", "yes"]).replaceAll("ID=", "id=")}`,
    CTL: "-- café\n\nsoon(p) -- the first\n   \n-- and then\nAG maybe\n",
    MACROS: "-- café\nsoon(f) := AF f;\n",
  };
  for (const [index, [way, encode]] of Object.entries(ways).entries()) {
    const files = Object.entries(texts).map(([extension, text]) => [`M${index}.${extension}`, encode(text)]);
    await visitor.open(Object.fromEntries(files));
    assert.deepEqual(await visitor.results(), ["holds yes", "partial maybe"], way);
  }
});

test("a model with no extension and a formula can be pasted from slides", async (t) => {
  const visitor = await visit(t);
  await visitor.open({ slides: light.replaceAll(" ", "\u00a0").replace("->", "→") });
  await visitor.add("property", "\u200b□\u00a0¬(colour = red ∧ colour ≠ red)");
  assert.deepEqual(await visitor.results(), ["holds T", "fails F", "holds T"]);
});
