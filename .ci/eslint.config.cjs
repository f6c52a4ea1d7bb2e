const js = require("@eslint/js");
const globals = require("globals");

const page = ["src/report/**"];

module.exports = [
  js.configs.recommended,
  { ignores: page, languageOptions: { sourceType: "commonjs", globals: globals.node } },
  { files: page, languageOptions: { sourceType: "module", globals: globals.browser } },
];
