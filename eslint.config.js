import js from "@eslint/js";

const markup = "A model's text must stay text: use html() or text().";

export default [
  { ignores: ["build/"] },
  js.configs.recommended,
  {
    rules: {
      "no-undef": "off", // tsc knows the globals, and checks this
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML", "html"].map((property) => ({
          property,
          message: markup,
        })),
      ],
    },
  },
];
