// Serves web/dist on the port that the first argument names.

import { listen, site } from "./site.js";

try {
  const { origin } = await listen(site({ archives: "https://codeload.github.com" }), Number(process.argv[2] ?? 8080));
  console.log(`The page is at ${origin}/`);
} catch (error) {
  console.error(`Cannot serve the page: ${error instanceof Error ? error.message : error}`);
  console.error("To use another port: scripts/serve PORT");
  process.exitCode = 2;
}
