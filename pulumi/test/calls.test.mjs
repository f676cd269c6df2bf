import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { execFileSync } from "node:child_process";
import { test } from "node:test";

import { config, sh, userdata } from "@inlay/pulumi";
import * as pulumi from "@pulumi/pulumi";

import { errorOf, settle, valueOf } from "./helpers.mjs";

const secret = pulumi.secret("hunter2");
const unknown = pulumi.output(pulumi.unknown);

test("an Input may stand at any depth", async () => {
  const file = pulumi.output({ configType: Promise.resolve("json"), content: { a: [pulumi.output({ b: Promise.resolve(pulumi.output(1)) })] } });
  const plain = userdata({ files: { "/a": { configType: "json", content: { a: [{ b: 1 }] } } } });
  const wrapped = userdata({ files: Promise.resolve({ "/a": file }) });
  assert.match(await valueOf(plain.rendered), /"b": 1/);
  assert.equal(await valueOf(wrapped.rendered), await valueOf(plain.rendered));
});

test("the user's keys are never renamed", async () => {
  const data = { configType: 1, files: { x: { contentType: 2 } }, max_bytes: 3, parts: [{ mergeType: 4 }] };
  for (const args of [{ content: data }, { configOverrides: data }, { layers: [data] }, { content: "{{ myData }}", vars: { myData: data } }]) {
    assert.deepEqual(JSON.parse(await valueOf(config({ configType: "json", ...args }).rendered)), data);
  }
  const boot = userdata({ script: ["env"], scriptEnv: { maxBytes: 1 }, files: { "/configType": { content: "" } } });
  assert.match(await valueOf(boot.rendered), /path: \/configType[^]*export maxBytes='1'/);
});

test("the directives work, with Outputs among their operands", async () => {
  const later = pulumi.output;
  for (const [configType, content, configOverrides, want] of [
    ["yaml", "a: 1\nb: 2\n", { a: { $delete: later("comment") } }, "# a: 1\nb: 2\n"],
    ["yaml", "[{a: 1, b: 1}, {a: 1, b: 2}]", { $by: ["a", later("b")], $merge: [{ a: 1, b: 2, c: 3 }] }, "[{a: 1, b: 1}, {a: 1, b: 2, c: 3}]"],
    ["json", "[1, 3]", { $append: [2], $before: later(3) }, "[1, 2, 3]"],
    ["json", "[2, 1]", { $append: [2], $after: 1 }, "[1, 2]"],
    ["yaml", "[{bus: ide}, {bus: usb}]", { $merge: [{ $match: { bus: later("ide") }, bus: "scsi" }] }, "[{bus: scsi}, {bus: usb}]"],
    ["ini", "[a]\nk=0\n[b]\nk=0\n", { $match: {}, k: 1 }, "[a]\nk=1\n[b]\nk=1\n"],
    ["xml", "<a><b k='1'/></a>", { a: { b: { $by: "@k", $merge: [{ "@k": later(1), "#text": "&" }] } } }, "<a><b k='1'>&amp;</b></a>"],
    ["sshd", "Subsystem a /a\nSubsystem b /b\n", { "Subsystem a": "/new" }, "Subsystem a /new\nSubsystem b /b\n"],
  ]) {
    assert.equal(await valueOf(config({ configType, content, configOverrides }).rendered), want);
  }
});

test("a table takes placeholders, text layers, rows, a schema and $as", async () => {
  const fstab = {
    configType: "fstab",
    content: "/dev/vdb {{ where }} xfs noatime 0 2\n",
    vars: { where: pulumi.output("/a b") },
    layers: ["tmpfs /tmp tmpfs defaults 0 0\n"],
    configOverrides: { $merge: [{ path: "/tmp", opts: { $append: [pulumi.output("nodev")] } }] },
  };
  assert.equal(await valueOf(config(fstab).rendered), "/dev/vdb /a\\040b xfs noatime 0 2\ntmpfs /tmp tmpfs defaults,nodev 0 0\n");
  assert.match((await errorOf(() => config({ ...fstab, schema: { maxItems: 1 } }))).message, /maxItems/);
  const hosts = { $as: "hosts", $merge: { $merge: [{ address: "192.0.2.2", names: ["b"] }] } };
  const { rendered } = config({ configType: "yaml", content: "hosts: |\n  192.0.2.1 a\n", configOverrides: { hosts } });
  assert.equal(await valueOf(rendered), "hosts: |\n  192.0.2.1 a\n  192.0.2.2 b\n");
});

test("undefined is left out, and null is data", async () => {
  const { rendered } = config({ configType: "yaml", content: "a: 1\nb: 2\n", configOverrides: { a: undefined, b: null }, gzip: undefined });
  assert.equal(await valueOf(rendered), "a: 1\nb: null\n");
  assert.equal(await valueOf(userdata({ script: [undefined, "a", null] }).rendered), "#!/bin/sh\na\n");
});

test("a byte order mark and CRLF stay", async () => {
  const { rendered } = config({ configType: "ini", content: "\ufeff[a]\r\nb = é\r\n", configOverrides: { a: { c: "😀" } } });
  assert.equal(await valueOf(rendered), "\ufeff[a]\r\nb = é\r\nc = 😀\r\n");
});

test("every output is secret if an argument is, and unknown while one is", async () => {
  for (const [input, want] of [
    ["a", { known: true, secret: false }],
    [secret, { known: true, secret: true }],
    [unknown, { known: false, secret: false }],
    [pulumi.secret(unknown), { known: false, secret: true }],
  ]) {
    const fragment = sh`echo ${input}`;
    const results = [userdata({ script: [fragment] }), config({ configType: "toml", content: { a: [{ b: input }] } })];
    results.push(userdata({ edits: { "/etc/ssh/sshd_config": { configOverrides: { AllowUsers: { $append: [input] } } } } }));
    results.push(userdata({ inlayBinary: { amd64: { url: pulumi.interpolate`file:///${input}`, sha256: "a".repeat(64) } } }));
    for (const output of [fragment, ...results.flatMap(Object.values)]) {
      const { known, secret } = await settle(output);
      assert.deepEqual({ known, secret }, want);
    }
  }
});

test("an unknown value is no error wherever it stands", async () => {
  const outputs = [
    sh`${unknown} $((${unknown} + 1)) {1..${unknown}} "${unknown}" ${[unknown]}`,
    userdata(unknown).rendered,
    userdata({ files: unknown, parts: [unknown], script: unknown, scriptEnv: { A: unknown }, cloud: unknown, gzip: unknown }).rendered,
    userdata({ files: { "/a": unknown, "/b": { configType: unknown, content: { a: 1 }, permissions: unknown } } }).rendered,
    config({ configType: "yaml", content: "a: {{ b.c }}", vars: { b: unknown }, layers: [unknown] }).rendered,
  ];
  for (const output of outputs) {
    assert.equal((await settle(output)).known, false);
  }
});

test("sh leaves backslashes to the shell", async () => {
  assert.equal(await valueOf(sh`sed 's/\(a\)\./\1\n/' \\ \$a \u`), String.raw`sed 's/\(a\)\./\1\n/' \\ \$a \u`);
  assert.equal(await valueOf(sh`echo \${a} \`b\` \\\${c} \\${"d"}`), "echo ${a} `b` \\${c} \\\\'d'");
});

test("a value survives the joining of fragments, and a second shell", async () => {
  const text = "a\r\n  'b' \"$(echo c)\" \\\nEOF\n";
  const print = sh`printf %s ${pulumi.secret(text)}`;
  const { rendered } = userdata({ script: [print, sh`sh -c ${print}`, sh`printf '[%s]' ${[1.5, true, pulumi.output("d e")]}`] });
  for (const shell of ["dash", "bash"]) {
    assert.equal(execFileSync(shell, { input: await valueOf(rendered), encoding: "utf8" }), `${text}${text}[1.5][true][d e]`);
  }
});

const circle = { a: {} };
circle.a.b = circle;
const remedy = "this holds Pulumi's complaint .* write inlay.sh`...`";

for (const [call, message] of [
  [() => userdata({ script: ["a", `up ${secret}`] }), `^inlay.userdata: script\\[1\\]: ${remedy}`],
  [() => userdata({ script: [secret.apply(() => "up " + secret), unknown] }), `script\\[0\\]: ${remedy}`],
  [() => userdata({ files: { "/a": { content: JSON.stringify({ secret }) } } }), `files."/a".content: ${remedy}`],
  [() => userdata({ files: { [`/${secret}`]: { content: "" } } }), `files: in a key, ${remedy}`],
  [() => config({ configType: "ini", vars: { a: [`${secret}`] } }), `^inlay.config: vars.a\\[0\\]: ${remedy}`],
  [() => sh`a ${1} ${`${secret}`}`, `^inlay.sh: value 2: ${remedy}`],
  [() => sh(`a ${secret}`), "template tag"],
  [() => sh`a \`b ${secret}\``, "^inlay.sh: value 1, on line 1: .*backquotes"],
  [() => sh`a ${secret.apply(() => undefined)}`, "value 1, on line 1: it is null or undefined"],

  [() => userdata({ content: { a: new Date() } }), "content.a: a Date is not data"],
  [() => userdata({ content: { a: secret.apply(() => [Promise.resolve(new Set())]) } }), "content.a\\[0\\]: a Set is not data"],
  [() => userdata({ scriptEnv: new Map([["A", "hunter2"]]) }), "scriptEnv: a Map is not data"],
  [() => userdata({ files: { "/a": { content: Buffer.from("hunter2") } } }), "bytes are not data"],
  [() => userdata({ files: { "/a": { content: new pulumi.asset.StringAsset("hunter2") } } }), "an asset is not data"],
  [() => userdata({ script: [() => "hunter2"] }), "script\\[0\\]: this is a function; call it"],
  [() => userdata({ content: { a: pulumi.output(NaN) } }), "content.a: a number must be finite"],
  [() => userdata({ content: { a: 1n } }), "content.a: Pulumi has no bigint"],
  [() => userdata({ script: ["hunter2\ud800"] }), "script\\[0\\]: .*surrogate"],
  [() => userdata({ content: JSON.parse('{"__proto__": 1}') }), "content: in a key, .*__proto__"],
  [() => userdata({ content: circle }), "content.a: this holds itself"],
  [() => userdata("hunter2"), "the arguments: this must be an object"],

  [() => userdata({ scirptEnv: {} }), "scirptEnv: there is no such argument; did you mean scriptEnv\\?"],
  [() => userdata({ script_env: {} }), "script_env: there is no such argument; in TypeScript it is scriptEnv"],
  [() => userdata({ parts: [{ content: "a", content_type: "b" }] }), "parts\\[0\\].content_type: .*in TypeScript it is contentType"],
  [() => userdata({ files: { "/a": { contentBase64: secret.apply((s) => s + "!") } } }), 'files."/a".contentBase64: this is not base64'],
  [() => userdata({ files: { "/a": { content: { secret } } } }), "set configType beside it"],
  [() => userdata({ files: { "/a": { content: secret, permissions: 0o600 } } }), "permissions: .*as a string"],
  [() => userdata({ script: [secret], maxBytes: 5 }), "^inlay.userdata: maxBytes: "],
  [() => config({ content: secret }), "configType: this argument is required"],
  [() => config({ configType: "toml", configOverrides: { max_bytes: [null, secret] } }), "configOverrides, at max_bytes"],
  [() => config({ configType: "json", content: pulumi.interpolate`{"a": ${secret}}` }), "content, line 1"],
  [() => config({ configType: "yaml", content: { port: secret }, schema: { properties: { port: { type: "integer" } } } }), "port.*integer"],
  [() => userdata({ strict: true, configOverrides: { runcmds: [secret] } }), "configOverrides.*did you mean runcmd"],

  // What is known is checked while the rest is not.
  [() => sh`a \${b:-${unknown}}`, "value 1, on line 1"],
  [() => sh`a ${unknown} ${null}`, "value 2, on line 1"],
  [() => userdata({ script: [unknown], cloud: "amazon" }), "cloud: "],
  [() => userdata({ script: [unknown], content: "a: [" }), "content, line "],
  [() => userdata({ script: ["a".repeat(20_000), unknown], cloud: "aws" }), "cloud: .*16,?384"],
  [() => userdata({ files: { "etc/a": { content: unknown } } }), "absolute"],
  [() => userdata({ script: [sh`a ${unknown}`, "#cloud-config\n"] }), "script\\[1\\]: .*move it to parts"],
  [() => userdata({ content: { write_files: [{ path: "/a", content: unknown, permissions: 0o644 }] } }), "write_files\\[0\\].permissions"],
  [() => config({ configType: "toml", content: { a: unknown, b: null } }), "at b: .*null"],
  [() => config({ configType: "yaml", content: "a: {{ a }}\nb: {{ typo }}\n", vars: { a: unknown } }), "line 2.*typo"],
]) {
  test(`error: ${message}`, async () => {
    const error = await errorOf(call);
    assert.match(error.message, new RegExp(message));
    assert.doesNotMatch(error.stack, /hunter2/);
    assert.match(error.stack, /calls\.test\.mjs/);
  });
}

test("text that nests too deeply is refused, and the next call works", async () => {
  for (const configType of ["yaml", "json", "toml"]) {
    const content = (configType === "toml" ? "a = " : "") + "[".repeat(9000) + "]".repeat(9000);
    const error = await errorOf(() => config({ configType, content, configOverrides: { b: 1 } }));
    assert.match(error.message, /^inlay.config: content.*(nest|deep)/);
  }
  const error = await errorOf(() => sh({ raw: ["$(".repeat(100_000), ""] }, 1));
  assert.match(error.message, /^inlay.sh: .*nests too deeply/);
  assert.equal(await valueOf(sh`a ${1}`), "a '1'");
});
