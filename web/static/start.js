// Starts the page, or says why it cannot.

try {
  const { default: start } = await import(new URL("page.js", import.meta.url).href);
  await start();
} catch (error) {
  document.getElementById("unsupported")?.removeAttribute("hidden");
  throw error;
} finally {
  document.getElementById("loading")?.remove();
}

export {};
