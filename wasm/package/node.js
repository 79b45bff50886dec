// The entry for Node, which loads the module at once, so that no `init` is needed.

import { readFileSync } from "node:fs";
import { initSync } from "./assessor.js";

initSync({ module: readFileSync(new URL("assessor_bg.wasm", import.meta.url)) });

export * from "./assessor.js";
export { default } from "./assessor.js";
