import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { test } from "node:test";

import * as inlay from "@inlay/pulumi";

import { valueOf } from "./helpers.mjs";

// Each is a job, with the same arguments in TypeScript and in HCL.
const cases = {
  "keys in any order, and numbers of any size": [
    "config",
    { configType: "yaml", content: { z: 1e21, b: 1.5e-7, 10: "no", 9: [0.1, -0], Z: { "😀": null, "～": true } } },
    `{ config_type = "yaml", content = { z = 1e21, b = 1.5e-7, "10" = "no", "9" = [0.1, 0], Z = { "😀" = null, "～" = true } } }`,
  ],
  "layers and placeholders": [
    "config",
    { configType: "toml", content: "# Kept.\nrate = 0.5\nname = {{ name }}\n", vars: { name: 'a "b"' }, layers: ["mode = 0o640"], configOverrides: { rate: 1 }, gzip: true },
    `{ config_type = "toml", content = "# Kept.\\nrate = 0.5\\nname = {{ name }}\\n", vars = { name = "a \\"b\\"" }, layers = ["mode = 0o640"], config_overrides = { rate = 1.0 }, gzip = true }`,
  ],
  "a dialect": [
    "config",
    { configType: "sshd", content: "#Port 22\nMatch User ci\n  X11Forwarding no\n", configOverrides: { Port: 2222, PasswordAuthentication: false } },
    `{ config_type = "sshd", content = "#Port 22\\nMatch User ci\\n  X11Forwarding no\\n", config_overrides = { Port = 2222, PasswordAuthentication = false } }`,
  ],
  "every kind of piece, compressed": [
    "userdata",
    {
      cloud: "aws",
      gzip: true,
      content: { timezone: "UTC", packages: ["git"] },
      configOverrides: { packages: ["jq"] },
      files: { "/b": { contentBase64: "AP8=", permissions: "0600" }, "/a": { configType: "json", content: { token: "é", region: 1 } } },
      script: ["set -e", inlay.sh`agent up --key=${"it's"}`],
      scriptEnv: { B: 2, A: "x y" },
      parts: [{ content: "echo é", contentType: "text/cloud-boothook", filename: "hook" }],
    },
    `{
      cloud = "aws", gzip = true
      content = { timezone = "UTC", packages = ["git"] }
      config_overrides = { packages = ["jq"] }
      files = { "/b" = { content_base64 = "AP8=", permissions = "0600" }, "/a" = { config_type = "json", content = { token = "é", region = 1 } } }
      script = ["set -e", "agent up --key='it'\\\\''s'"]
      script_env = { B = 2, A = "x y" }
      parts = [{ content = "echo é", content_type = "text/cloud-boothook", filename = "hook" }]
    }`,
  ],
  "edits, and MIME to extend": [
    "userdata",
    {
      content: "Content-Type: multipart/mixed; boundary=B\n\n--B\n\n#!/bin/sh\nls\n--B--\n",
      inlayBinary: { arm64: { url: "file:///b", sha256: "b".repeat(64) }, amd64: { url: "file:///a", sha256: "a".repeat(64) } },
      edits: {
        "/b.toml": { skipMissing: true, configOverrides: { skipMissing: 1, a: "é😀" } },
        "/a": { validate: "true %s", directoryMode: "0700", create: true, configType: "env", layers: ["A=1", null] },
      },
    },
    `{
      content = "Content-Type: multipart/mixed; boundary=B\\n\\n--B\\n\\n#!/bin/sh\\nls\\n--B--\\n"
      inlay_binary = { amd64 = { url = "file:///a", sha256 = "${"a".repeat(64)}" }, arm64 = { url = "file:///b", sha256 = "${"b".repeat(64)}" } }
      edits = {
        "/a" = { config_type = "env", create = true, directory_mode = "0700", layers = ["A=1", null], validate = "true %s" }
        "/b.toml" = { config_overrides = { a = "é😀", skipMissing = 1.0 }, skip_missing = true }
      }
    }`,
  ],
  "nothing at all": ["userdata", {}, "{}"],
};

mkdirSync("terraform");
writeFileSync(
  "terraform/main.tf",
  `terraform {
    required_providers {
      inlay = { source = "terraform.local/inlay/inlay" }
    }
  }
  output "results" {
    value = [${Object.values(cases).map(([job, , hcl]) => `provider::inlay::${job}(${hcl})`)}]
  }`,
);
const terraform = (...args) => execFileSync("terraform", args, { cwd: "terraform", encoding: "utf8" });
terraform("apply", "-auto-approve");
const results = JSON.parse(terraform("output", "-json", "results"));

for (const [i, [name, [job, args]]] of Object.entries(cases).entries()) {
  test(`the provider gives the same outputs: ${name}`, async () => {
    const outputs = {};
    for (const [key, output] of Object.entries(inlay[job](args))) {
      outputs[key] = await valueOf(output);
    }
    assert.deepEqual(outputs, results[i]);
  });
}
