import js from "@eslint/js";
import globals from "globals";

const bundled = { STYLE: "readonly", wasm_bindgen: "readonly", workerMain: "readonly" };

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error", "no-var": "error" } },
  {
    files: ["page/*.js", "arcade/*.js"],
    languageOptions: { globals: { ...globals.browser, ...bundled } },
    rules: {
      // A game's text must stay text.
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property })),
      ],
    },
  },
  { files: ["tests/**/*.js"], languageOptions: { globals: { ...globals.browser, ...globals.node } } },
];
