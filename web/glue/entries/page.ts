import init from "#wasm/tertium_app.js";

init().catch((error) => {
  const loading = document.querySelector(".loading");
  if (loading) loading.textContent = `Tertium could not start. Try reloading the page. (${error})`;
  reportError(error);
});
