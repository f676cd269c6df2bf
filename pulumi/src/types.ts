import type * as pulumi from "@pulumi/pulumi";

/** An argument that may be an Output or a Promise, and may be left out. */
type Optional<T> = pulumi.Input<T | null | undefined>;

/** Plain data, with Outputs and Promises at any depth. Its keys are never renamed. */
export type Data = string | number | boolean | null | undefined | object;

type Scalar = string | number | boolean;

/** A value of an `sh` template. A list gives one word for each item. */
export type ShellValue = pulumi.Input<Scalar | readonly pulumi.Input<Scalar>[]>;

/** The formats of config files, and their dialects. */
// `make docs` writes this list.
export type ConfigType =
  | "yaml" | "ini" | "toml" | "json" | "xml" | "env" | "sshd" | "ssh"
  | "sysctl" | "keyvalue" | "spaced" | "postfix" | "postgresql" | "properties" | "systemd" | "php"
  | "php-fpm" | "mysql" | "samba" | "git" | "shell" | "hosts" | "nginx" | "redis"
  | "chrony" | "login-defs" | "auditd" | "useradd" | "oslo" | "ceph" | "fstab" | "pam"
  | "limits" | "access" | "pg_hba" | "crontab" | "system-crontab" | "authorized_keys" | "lines" | "modprobe"
  | "sudoers" | "nsswitch" | "resolv" | "apache" | "logrotate" | "apt";

/** The clouds whose size limits are known. */
export type Cloud = "aws" | "azure" | "digitalocean" | "gce" | "hetzner" | "openstack";

/** The arguments that cloud-config shares with any other document. */
export interface MergeArgs {
  /** The document: text, or data to write in its format. */
  content?: Data;
  /** Overrides, merged in order. Text keeps the order of its keys and the spelling of its numbers. */
  layers?: Optional<readonly Data[]>;
  /** Data to merge after `layers`. */
  configOverrides?: Data;
  /** Values for the `{{ placeholders }}` in `content`. Unset, braces are ordinary text. */
  vars?: object | null | undefined;
  /** What opens a placeholder. Defaults to `{{`. */
  variableStartString?: Optional<string>;
  /** What closes a placeholder. Defaults to `}}`. */
  variableEndString?: Optional<string>;
  /** Keep an override's multi-line string whole; `false` splits it into lines. Defaults to `true`. */
  ymlMultilines?: Optional<boolean>;
  /** Skip null values in the overrides' maps. */
  ignoreNulls?: Optional<boolean>;
}

/** The arguments that make a config file. */
export interface DocumentArgs extends MergeArgs {
  /** The format of `content`, of text layers and of the result. */
  configType: pulumi.Input<ConfigType>;
  /** Add a list's items to the existing list, instead of replacing it. */
  listExtend?: Optional<boolean>;
  /** Split an override's string that holds a comma into a list. */
  splitCommas?: Optional<boolean>;
  /** In INI, let null remove a key; `false` writes the key bare. */
  ignoreNoneType?: Optional<boolean>;
  /** In INI, allow multi-line values. */
  iniMultilines?: Optional<boolean>;
  /** The section for top-level values. */
  defaultSection?: Optional<string>;
  /** Follow OpenStack's `config_template`. */
  compat?: Optional<boolean>;
  /** A JSON Schema, as data or text, that the result must meet. */
  schema?: Data;
}

/** The arguments that say how a result reaches a machine. */
export interface DeliveryArgs {
  /** Compress what `base64` holds. */
  gzip?: Optional<boolean>;
  /** Make it an error to exceed this cloud's size limit. */
  cloud?: Optional<Cloud>;
  /** Make it an error for `size` to exceed this. */
  maxBytes?: Optional<number>;
}

/** An entry of `files`. With `configType`, its content is built as a config file. */
export interface FileArgs extends Partial<DocumentArgs> {
  /** The file's bytes, in place of `content`. */
  contentBase64?: Optional<string>;
  /** An octal mode, such as `"0640"`. */
  permissions?: Optional<string>;
  /** `user` or `user:group`. */
  owner?: Optional<string>;
  /** Add to the file, instead of replacing it. */
  append?: Optional<boolean>;
  /** Write the file after users are made and packages are installed. */
  defer?: Optional<boolean>;
}

/** An item of `parts`. With `configType`, its content is built as a config file. */
export interface PartArgs extends Partial<DocumentArgs> {
  /** The MIME type. The default follows from the first line of the content. */
  contentType?: Optional<string>;
  /** What cloud-init stores a script as. Scripts run in the order of these names. */
  filename?: Optional<string>;
  /** Keeps a cloud-config part apart, for cloud-init to merge at boot. */
  mergeType?: Optional<string>;
}

/** An entry of `edits`: an edit in place, at boot. `configType` follows from the path by default. */
export interface EditArgs extends Partial<Omit<DocumentArgs, "content" | "listExtend">> {
  /** Patterns of the files to edit. The entry's key is then only its name. */
  glob?: Optional<string | readonly pulumi.Input<string>[]>;
  /** A folder that stands for `/`. */
  root?: Optional<string>;
  /** Start a missing file, and its folder. */
  create?: Optional<boolean>;
  /** Leave a missing file missing. */
  skipMissing?: Optional<boolean>;
  /** What to do where another file beats a value. Defaults to `warn`. */
  conflicts?: Optional<"warn" | "error" | "resolve" | "ignore">;
  /** A command that must accept the new content, with `%s` for its file. */
  validate?: Optional<string>;
  /** Keep the old content beside the file. */
  backup?: Optional<boolean>;
  /** The file's mode, such as `"0640"` or `"go-r"`. */
  mode?: Optional<string>;
  /** The mode of the folders that are created. */
  directoryMode?: Optional<string>;
  /** The file's user. */
  owner?: Optional<string>;
  /** The file's group. */
  group?: Optional<string>;
  /** The user of the SELinux label. */
  seuser?: Optional<string>;
  /** The role of the SELinux label. */
  serole?: Optional<string>;
  /** The type of the SELinux label. */
  setype?: Optional<string>;
  /** The level of the SELinux label. */
  selevel?: Optional<string>;
  /** The file's flags, as for `chattr`. */
  attributes?: Optional<string>;
  /** Edit the file that a link points to. Defaults to `true`. */
  follow?: Optional<boolean>;
  /** Rewrite in place a file that cannot be replaced. */
  unsafeWrites?: Optional<boolean>;
}

/** The architectures of Inlay's binaries for Linux. */
export type Architecture = "amd64" | "arm" | "arm64" | "ppc64le" | "s390x";

/** An entry of `inlayBinary`. */
export interface BinaryArgs {
  /** Where the bare binary is: `https://`, `http://` or `file:///`. */
  url: pulumi.Input<string>;
  /** Its SHA-256, in hexadecimal. */
  sha256: pulumi.Input<string>;
}

/** The arguments of `config`. */
export interface ConfigArgs extends DocumentArgs, DeliveryArgs {}

/** The arguments of `userdata`. Its `content` is the cloud-config document, or MIME to extend. */
export interface UserdataArgs extends MergeArgs, DeliveryArgs {
  /** Files to write, by absolute path. */
  files?: Optional<Record<string, Optional<FileArgs>>>;
  /** Edits of the files that the image or a package ships, by absolute path. They run before `script`. */
  edits?: Optional<Record<string, Optional<EditArgs>>>;
  /** Where a machine gets the binary for `edits` and `script`. Without one, the image needs its own. */
  inlayBinary?: Optional<Partial<Record<Architecture, Optional<BinaryArgs>>>>;
  /** Fragments that are joined in order into one boot script. Build those that hold values with `sh`. */
  script?: Optional<readonly Optional<string>[]>;
  /** Variables to export at the top of `script`, as literal text. */
  scriptEnv?: Optional<Record<string, Optional<Scalar>>>;
  /** Other pieces of userdata, in any form that cloud-init reads. */
  parts?: Optional<readonly Optional<PartArgs>[]>;
  /** The MIME boundary. Setting it asks for MIME even where there is only one piece. */
  boundary?: Optional<string>;
  /** A JSON Schema, as data or text, that replaces the built-in check of cloud-config's keys and types. */
  schema?: Data;
  /** Make each likely mistake an error. */
  strict?: Optional<boolean>;
}

/** What `userdata` and `config` give. Each is secret if an argument is. */
export interface Result {
  /** The result as text, never compressed. */
  readonly rendered: pulumi.Output<string>;
  /** The result in base64, compressed first if `gzip` is set. */
  readonly base64: pulumi.Output<string>;
  /** The number of bytes that `base64` decodes to. */
  readonly size: pulumi.Output<number>;
  /** The SHA-256 of those bytes, in hexadecimal. */
  readonly sha256: pulumi.Output<string>;
  /** Likely mistakes, which Pulumi's log shows too. */
  readonly warnings: pulumi.Output<string[]>;
}
