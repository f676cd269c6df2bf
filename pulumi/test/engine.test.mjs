import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import process from "node:process";
import { test } from "node:test";

import * as inlay from "@inlay/pulumi";
import { LocalWorkspace } from "@pulumi/pulumi/automation/index.js";

import { Key, Machine } from "../out/resources.js";
import { ignoreStrayRejections } from "./helpers.mjs";

/** What the engine puts for a string that is not known. */
const unknownString = "04da6b54-80e4-46f7-96ec-b56ff0331ba9";

mkdirSync("state");
const stack = await LocalWorkspace.createStack(
  { projectName: "test", stackName: "test", program: async () => undefined },
  {
    envVars: {
      PULUMI_BACKEND_URL: `file://${resolve("state")}`,
      PULUMI_HOME: resolve("home"),
      PULUMI_CONFIG_PASSPHRASE: "test",
      PULUMI_SKIP_UPDATE_CHECK: "true",
      PULUMI_DISABLE_AUTOMATIC_PLUGIN_ACQUISITION: "true",
      PATH: `${resolve("node_modules/@pulumi/pulumi")}:${process.env.PATH}`,
    },
  },
);

function filesIn(folder) {
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true });
  return entries.filter((entry) => entry.isFile()).map((entry) => readFileSync(join(entry.parentPath, entry.name), "utf8"));
}

test("a boot script with another resource's secret", async (t) => {
  const installAgent = () => inlay.sh`
    agent() { printf '%s\n' "$@"; }
  `;
  const program = async () => {
    const region = "eu-west-1";
    const key = new Key("key");
    const boot = inlay.userdata({
      cloud: "aws",
      script: [installAgent(), inlay.sh`agent up --auth-key=${key.key}`],
      files: { "/etc/agent.yaml": { configType: "yaml", content: { region, token: key.key } } },
      edits: { "/etc/default/agent": { configOverrides: { TOKEN: key.key } } },
    });
    new Machine("web", { userDataBase64: boot.base64 });
    const mistake = inlay.userdata({ content: { runcmds: ["true"] } });
    return { key: key.key, base64: boot.base64, sha256: boot.sha256, warnings: mistake.warnings };
  };

  const events = [];
  const onEvent = (event) => events.push(event);
  const preview = await stack.preview({ program, diff: true, onEvent });
  await t.test("is unknown in the preview", () => {
    const steps = events.map((event) => event.resourcePreEvent?.metadata);
    assert.equal(steps.find((step) => step?.urn.endsWith("::web")).new.inputs.userDataBase64, unknownString);
  });

  const up = await stack.up({ program, diff: true, onEvent, showSecrets: false });
  await t.test("is secret, and depends on the key", async () => {
    assert.ok(up.outputs.base64.secret && up.outputs.sha256.secret);
    const { resources } = (await stack.exportStack()).deployment;
    const [key, machine] = ["::key", "::web"].map((name) => resources.find(({ urn }) => urn.endsWith(name)));
    assert.deepEqual(machine.propertyDependencies.userDataBase64, [key.urn]);
  });

  await t.test("has its warning in Pulumi's log", () => {
    assert.equal(up.outputs.warnings.value.length, 1);
    const logged = events.map((event) => event.diagnosticEvent).filter((entry) => entry?.message.includes(up.outputs.warnings.value[0]));
    assert.deepEqual(logged.map((entry) => entry.severity), ["warning", "warning"], "once in the preview, and once at up");
  });

  const again = await stack.up({ program, expectNoChanges: true });
  await t.test("does not change in a second up", () => {
    assert.deepEqual(again.summary.resourceChanges, { same: 3 });
  });

  await t.test("is in neither the state nor the output", () => {
    const state = filesIn("state").join("");
    assert.match(state, /userDataBase64/);
    // Pulumi's own debug trace holds every resource's properties.
    const shown = events.filter((event) => event.diagnosticEvent?.severity !== "debug");
    for (const text of [state, JSON.stringify(shown), ...[preview, up, again].flatMap(({ stdout, stderr }) => [stdout, stderr])]) {
      // The key's last word is the random one, and no format escapes it.
      assert.ok(!text.includes(up.outputs.key.value.split(" ").at(-1)));
      assert.ok(!text.includes(up.outputs.base64.value.slice(0, 60)));
    }
  });

  // The Go test boots this.
  writeFileSync("userdata", Buffer.from(up.outputs.base64.value, "base64"));
  writeFileSync("key", up.outputs.key.value);
});

test("a mistake in what is known fails the preview", async () => {
  ignoreStrayRejections();
  const program = async () => {
    const boot = inlay.userdata({ script: [inlay.sh`agent up ${new Key("key").key}`], files: { "/a": { content: "", permission: "0600" } } });
    new Machine("web", { userDataBase64: boot.base64 });
  };
  await assert.rejects(stack.preview({ program }), /inlay\.userdata: files\."\/a"\.permission: .*did you mean permissions/);
});
