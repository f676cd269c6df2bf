// Runs the program as `pulumi up` would, with its state in out/ and so with no login.

import { mkdirSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";

import { LocalWorkspace } from "@pulumi/pulumi/automation";

import { program } from "./program";

async function main() {
  mkdirSync("out/state", { recursive: true });
  const envVars = {
    PULUMI_BACKEND_URL: `file://${resolve("out/state")}`,
    PULUMI_HOME: resolve("out/home"),
    PULUMI_CONFIG_PASSPHRASE: "example",
    PULUMI_SKIP_UPDATE_CHECK: "true",
    PULUMI_DISABLE_AUTOMATIC_PLUGIN_ACQUISITION: "true",
    // The plugin that runs dynamic resources.
    PATH: `${resolve("node_modules/@pulumi/pulumi")}:${process.env.PATH}`,
  };
  const stack = await LocalWorkspace.createOrSelectStack({ projectName: "boot-script", stackName: "dev", program }, { envVars });
  const { outputs } = await stack.up({ onOutput: (text) => process.stdout.write(text), showSecrets: false });
  writeFileSync("out/boot.sh", outputs.script.value);
}

void main();
