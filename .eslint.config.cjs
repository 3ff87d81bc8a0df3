// scripts/lint installs the packages under build/, and names that folder in NODE_PATH.
const js = require("@eslint/js");
const globals = require("globals");

module.exports = [
  { ignores: ["build*/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-shadow": "error", "no-var": "error", "prefer-const": "error" } },
  {
    files: ["gen/report/web/**", "bindings/js/**", "tests/**"],
    ignores: ["gen/report/web/puzzle.js"],
    languageOptions: { globals: globals.browser },
  },
  { files: ["tests/**"], languageOptions: { globals: globals.node } },
];
