import * as pulumi from "@pulumi/pulumi";

import { call } from "./core";
import type { Job } from "./core";
import { applyToKnown, gather } from "./inputs";

/**
 * Runs a job of the core once its Inputs have settled. Pulumi carries secrets and dependencies
 * over to the result. While an Input is unknown so is the result, and the rest is checked.
 */
export function evaluate<T>(job: Job, args: unknown, entry: (...args: never[]) => unknown): pulumi.Output<T> {
  // By the time that an Output settles, the stack no longer holds the user's call.
  const caller = { stack: "" };
  Error.captureStackTrace(caller, entry);
  const fail = (message: string): never => {
    const error = new Error(`inlay.${job}: ${message}`);
    error.stack = caller.stack.replace(/^.*/, () => String(error));
    throw error;
  };

  return applyToKnown<T>(gather(job, args, fail), (known) => {
    const { result, error, warnings } = call(job, known);
    for (const warning of warnings ?? []) {
      void pulumi.log.warn(`inlay.${job}: ${warning}`);
    }
    if (error) {
      fail(error);
    }
    return pulumi.containsUnknowns(known) ? pulumi.unknown : result;
  });
}
