import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { mock, test } from "node:test";

import "@pulumi/pulumi";

import { valueOf } from "./helpers.mjs";

test("CommonJS and ES modules share one core, which loads at the first call and sets no global", async () => {
  const instances = mock.method(globalThis.WebAssembly, "Instance");
  const globals = Object.getOwnPropertyNames(globalThis);

  const required = createRequire(import.meta.url)("@inlay/pulumi");
  const imported = await import("@inlay/pulumi");
  assert.equal(instances.mock.callCount(), 0);

  for (const inlay of [required, imported, required]) {
    assert.equal(await valueOf(inlay.userdata({ script: [inlay.sh`a ${1}`] }).rendered), "#!/bin/sh\na '1'\n");
  }
  assert.equal(instances.mock.callCount(), 1);
  assert.deepEqual(Object.getOwnPropertyNames(globalThis), globals);
  assert.deepEqual(Object.keys(required).sort(), ["config", "sh", "userdata"]);
});
