// For the package, its demo and its tests. ./check runs it from the top of the checkout.
import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error", "no-eval": "error" } },
  { files: ["**/*.js"], languageOptions: { globals: { ...globals.browser, ...globals.node } } },
  ...typescript.configs.recommendedTypeChecked.map((config) => ({ ...config, files: ["**/*.ts"] })),
  {
    files: ["**/*.ts"],
    languageOptions: {
      parserOptions: { project: ["./tsconfig.json", "./godot/tsconfig.json"], tsconfigRootDir: import.meta.dirname },
    },
    rules: {
      "@typescript-eslint/no-unused-vars": ["error", { argsIgnorePattern: "^_" }],
      // The exports of a WebAssembly module have no `this`.
      "@typescript-eslint/unbound-method": "off",
    },
  },
];
