import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target/", "test-corpus/", "wasm/pkg/", "web/dist/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["web/static/**", "tests/**"], languageOptions: { globals: globals.browser } },
  { ignores: ["web/static/**"], languageOptions: { globals: globals.node } },
];
