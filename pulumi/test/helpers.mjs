import assert from "node:assert/strict";
import process from "node:process";

/** Returns the value of an Output, with what Pulumi knows of it. */
export async function settle(output) {
  return { value: await output.promise(), known: await output.isKnown, secret: await output.isSecret };
}

export async function valueOf(output) {
  const { value, known } = await settle(output);
  assert.ok(known, "the Output is unknown");
  return value;
}

/** Every Output made from a failed one fails too, which the test runner would count against the test. */
export function ignoreStrayRejections() {
  process.removeAllListeners("unhandledRejection").on("unhandledRejection", () => undefined);
}

/** Returns the error of a call, whether it is thrown or comes in the Output. */
export async function errorOf(call) {
  ignoreStrayRejections();
  try {
    const result = call();
    await (result.promise ? result : result.rendered).promise();
  } catch (error) {
    return error;
  }
  assert.fail("there was no error");
}
