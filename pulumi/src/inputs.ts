// Gathers Inputs, and refuses what JavaScript or Pulumi would garble before the core could see it.

import * as pulumi from "@pulumi/pulumi";

import type { Job } from "./core";

type Path = (string | number)[];

/** The core's own limit on nesting, with room for the levels of the arguments. */
const maxDepth = 210;

const stringifiedOutput = /Calling \[to(String|JSON)\] on an \[Output<T>\]/;

/** The form of `apply` that also runs on values that are partly unknown. `Output` does not declare it. */
interface PartlyKnown {
  apply<T>(use: (value: unknown) => unknown, runWithUnknowns: true): pulumi.Output<T>;
}

/** Is `output.apply(use)`, but runs in a preview too, with `pulumi.unknown` for what is not known. */
export function applyToKnown<T>(output: object, use: (value: unknown) => unknown): pulumi.Output<T> {
  return (output as PartlyKnown).apply<T>(use, true);
}

/**
 * Returns a job's arguments as one Output, and calls `fail` for a value that is not data. Each is
 * checked before `pulumi.output` gets it, since that makes `{}` of a Date, a Map and the like.
 */
export function gather(job: Job, args: unknown, fail: (message: string) => never): pulumi.Output<unknown> {
  const checked = (value: unknown, path: Path): unknown => {
    if (pulumi.Output.isInstance(value)) {
      return applyToKnown(value, (settled) => checked(settled, path));
    }
    if (value instanceof Promise) {
      return value.then((settled) => checked(settled, path));
    }
    if (path.length > maxDepth) {
      fail(`${place(job, path.slice(0, 2))}: this holds itself, or nests deeper than the limit of 200 levels`);
    }
    const fault = faultOf(value);
    if (fault) {
      fail(`${place(job, path)}: ${fault}`);
    }
    if (typeof value !== "object" || value === null || pulumi.isUnknown(value)) {
      return value;
    }
    if (Array.isArray(value)) {
      return value.map((item, index) => checked(item, [...path, index]));
    }
    return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, checked(member, [...path, key])]));
  };
  return pulumi.output(checked(args, []));
}

function faultOf(value: unknown): string | undefined {
  switch (typeof value) {
    case "string":
      return faultOfText(value);
    case "number":
      return Number.isFinite(value) ? undefined : "a number must be finite";
    case "function":
      return "this is a function; call it";
    case "bigint":
      return "Pulumi has no bigint; give a number or a string";
    case "symbol":
      return "a symbol is not data; give a string";
    case "object":
      return value === null ? undefined : faultOfObject(value);
    default:
      return undefined;
  }
}

function faultOfText(text: string): string | undefined {
  if (stringifiedOutput.test(text)) {
    return (
      "this holds Pulumi's complaint about an Output that was made into a string, not the Output's value; " +
      "write inlay.sh`...` for shell commands, pulumi.interpolate`...` for other text, or give the Output itself"
    );
  }
  return text.isWellFormed() ? undefined : "this holds half of a surrogate pair, which is not text";
}

function faultOfKey(key: string): string | undefined {
  const fault = key === "__proto__" ? "Pulumi drops __proto__; set it in a text layer" : faultOfText(key);
  return fault && `in a key, ${fault}`;
}

function faultOfObject(value: object): string | undefined {
  if (pulumi.Resource.isInstance(value)) {
    return "this is a whole resource; give one of its outputs";
  }
  if (pulumi.asset.Asset.isInstance(value) || pulumi.asset.Archive.isInstance(value)) {
    return 'an asset is not data; give the text, as from readFileSync(path, "utf8")';
  }
  if (ArrayBuffer.isView(value)) {
    return 'bytes are not data; use toString("utf8"), or toString("base64") for contentBase64';
  }
  const type = Object.prototype.toString.call(value).slice("[object ".length, -1);
  if (type === "Object") {
    return Object.keys(value).map(faultOfKey).find(Boolean);
  }
  return type === "Array" ? undefined : `a ${type} is not data; give a string, an array or a plain object`;
}

/** Spells a path as the core does. */
function place(job: Job, path: Path): string {
  if (job === "sh") {
    const [list, index] = path;
    return list === "values" ? `value ${String(Number(index) + 1)}` : "the script";
  }
  const steps = path.map((step) => {
    if (typeof step === "number") {
      return `[${String(step)}]`;
    }
    return /^[\w-]+$/.test(step) ? `.${step}` : `.${JSON.stringify(step)}`;
  });
  return steps.join("").replace(/^\./, "") || "the arguments";
}
