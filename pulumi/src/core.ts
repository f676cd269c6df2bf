// The Go core, as WebAssembly. ../internal/bridge is the other side of this boundary.

import { randomUUID } from "node:crypto";
import * as fs from "node:fs";
import { join } from "node:path";
import { compileFunction } from "node:vm";

import * as pulumi from "@pulumi/pulumi";

export type Job = "userdata" | "config" | "sh";

interface Reply {
  result?: unknown;
  error?: string;
  warnings?: string[];
}

type Core = (job: Job, json: string, unknownMark: string) => string;

/** What Go's loader and the core add to their global object. */
interface Exports {
  Go: new () => { importObject: WebAssembly.Imports; run(instance: WebAssembly.Instance): Promise<void> };
  inlay: Core;
}

/** Stands in JSON for a value that is not known yet. */
const unknownMark = randomUUID();

let loaded: Core | undefined;

export function call(job: Job, args: unknown): Reply {
  const json = JSON.stringify(args ?? null, (_key, value: unknown) => (pulumi.isUnknown(value) ? unknownMark : value));
  const core = loaded ?? load();
  // A call that throws leaves Go's runtime unusable, so the next one starts anew.
  loaded = undefined;
  try {
    const reply = JSON.parse(core(job, json, unknownMark)) as Reply;
    loaded = core;
    return reply;
  } catch (error) {
    if (error instanceof RangeError) {
      return { error: "some text nests too deeply for JavaScript's stack" };
    }
    throw error;
  }
}

/** Loads without waiting, since Pulumi ends a program that awaits nothing of its own. */
function load(): Core {
  // Go gets a global object of its own, so it neither changes the program's nor reaches any file.
  const scope = { Object, Array, Uint8Array, Date, TextEncoder, TextDecoder, console, crypto, performance } as unknown as Exports;
  // The timers of Go's garbage collector must not keep the program alive.
  const setIdleTimeout = (run: () => void, delay: number): NodeJS.Timeout => setTimeout(run, delay).unref();
  const filename = join(__dirname, "wasm_exec.js");
  const loader = compileFunction(fs.readFileSync(filename, "utf8"), ["globalThis", "fs", "setTimeout"], { filename });
  Reflect.apply(loader, undefined, [scope, fs, setIdleTimeout]);

  const go = new scope.Go();
  const module = new WebAssembly.Module(fs.readFileSync(join(__dirname, "core.wasm")));
  void go.run(new WebAssembly.Instance(module, go.importObject));
  return scope.inlay;
}
