import js from "@eslint/js";
import reactHooks from "eslint-plugin-react-hooks";
import typescript from "typescript-eslint";

const SUB_PATH = "The site may be under a sub-path: use wouter's components, or src/address.ts.";

export default typescript.config(
  js.configs.recommended,
  typescript.configs.recommended,
  reactHooks.configs.flat.recommended,
  {
    rules: {
      eqeqeq: ["error", "always", { null: "ignore" }],
      "no-restricted-syntax": [
        "error",
        {
          selector: "JSXAttribute[name.name='dangerouslySetInnerHTML']",
          message: "Names and chat are shown as text, always.",
        },
        {
          selector:
            "JSXOpeningElement[name.name=/^[a-z]/] > JSXAttribute > Literal[value=/^\\u002F/]",
          message: SUB_PATH,
        },
      ],
    },
  },
  // The generator writes `{}` for a procedure without arguments.
  { files: ["client/protocol.ts"], rules: { "@typescript-eslint/no-empty-object-type": "off" } },
  {
    ignores: ["src/address.ts"],
    rules: {
      "no-restricted-globals": ["error", { name: "location", message: SUB_PATH }],
      "no-restricted-properties": [
        "error",
        { object: "window", property: "location", message: SUB_PATH },
      ],
      "no-restricted-imports": [
        "error",
        { name: "wouter/use-browser-location", message: SUB_PATH },
      ],
    },
  },
);
