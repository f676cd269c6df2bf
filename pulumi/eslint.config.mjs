// Run from the top of the repository, by tools/scripts/lint.
import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

export default defineConfig(
  { files: ["**/*.mjs", "**/*.ts"], extends: [js.configs.recommended] },
  { files: ["**/*.ts"], extends: [typescript.configs.strict] },
  {
    files: ["pulumi/src/**/*.ts"],
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: { "@typescript-eslint/explicit-function-return-type": "error" },
  },
);
