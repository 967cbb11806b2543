import init from "#wasm/tertium_app.js";
import { holdRelease, prepareForOffline } from "../../offline/register.ts";
import "../markdown.ts";
import "../reference.ts";

holdRelease();
init().then(prepareForOffline, (error) => {
  const loading = document.querySelector(".loading");
  if (loading) loading.textContent = `Tertium could not start. Try reloading the page. (${error})`;
  reportError(error);
});
