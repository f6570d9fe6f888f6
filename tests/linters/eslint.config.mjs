import js from "@eslint/js";
import globals from "globals";

// The top-level names that one of the page's scripts declares and another uses.
const shared = ["Connection", "createPlayer", "PageInput", "Painter", "Parts"];

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error" } },
  {
    files: ["**/*.js"],
    languageOptions: {
      sourceType: "script",
      globals: { ...globals.browser, ...Object.fromEntries(shared.map((name) => [name, "readonly"])) },
    },
    rules: { "no-unused-vars": ["error", { vars: "local" }], "no-redeclare": ["error", { builtinGlobals: false }] },
  },
];
