import * as pulumi from "@pulumi/pulumi";

import { evaluate } from "./evaluate";
import type { ConfigArgs, Result, ShellValue, UserdataArgs } from "./types";

export type * from "./types";

/** Builds cloud-init userdata that boots as written. */
export function userdata(args: UserdataArgs): Result {
  return spread(evaluate("userdata", args, userdata));
}

/** Sets values into a config file. Every other byte stays as it is. */
export function config(args: ConfigArgs): Result {
  return spread(evaluate("config", args, config));
}

/**
 * A template tag for shell commands. Each value reaches the shell as literal text, whether it
 * stands bare, in quotes or in a here-document.
 *
 * Backslashes are the shell's, except that `\${` gives `${` and a backslash escapes a backtick.
 * Indentation common to all lines is dropped.
 */
export function sh(texts: TemplateStringsArray, ...values: ShellValue[]): pulumi.Output<string> {
  if (!Array.isArray(texts.raw)) {
    throw new TypeError("inlay.sh is a template tag: write inlay.sh`...`, with no parentheses");
  }
  return evaluate("sh", { texts: texts.raw.map(unescape), values }, sh);
}

/** Undoes the only escapes that a template literal cannot do without. */
function unescape(raw: string): string {
  return raw.replace(/(\\+)(\$\{|`)?/g, (whole, backslashes: string, escaped?: string) =>
    escaped ? "\\".repeat(Math.floor(backslashes.length / 2)) + escaped : whole,
  );
}

function spread(outputs: pulumi.Output<pulumi.Unwrap<Result>>): Result {
  const { rendered, base64, size, sha256, warnings } = outputs;
  return { rendered, base64, size, sha256, warnings };
}
