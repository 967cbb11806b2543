import { enterCompactMode, isCompact } from "#embed";
import init from "#wasm/tertium_app.js";
import { holdRelease, prepareForOffline } from "../../offline/register.ts";
import { defineMarkdownText } from "../markdown-text.ts";
import "../reference.ts";

if (isCompact()) enterCompactMode();
defineMarkdownText(() => import("./markdown.js"));
holdRelease();
init().then(
  // A reader of course notes has not asked for a copy of the site.
  () => (isCompact() ? undefined : prepareForOffline()),
  (error) => {
    const loading = document.querySelector(".loading");
    if (loading) loading.textContent = `Tertium could not start. Try reloading the page. (${error})`;
    reportError(error);
  },
);
