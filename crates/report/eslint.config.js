import js from "@eslint/js";

export default [
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "max-len": ["error", { code: 120 }],
      "no-eval": "error",
      "no-shadow": "error",
      // TypeScript checks this, and knows the browser's and Node's names.
      "no-undef": "off",
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  {
    files: ["script/*.js"],
    // The files are joined into one script, so one may use what another declares.
    languageOptions: { sourceType: "script" },
    rules: {
      "no-console": "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML", "write"].map((property) => ({
          property,
          message: "Posts must stay text: use textContent.",
        })),
      ],
      "no-unused-vars": ["error", { vars: "local" }],
    },
  },
];
