// Stand-ins for a cloud's resources, so that the example needs no account.

import * as pulumi from "@pulumi/pulumi";

/** A secret that exists only once `up` has made it. It holds what a shell would trip over. */
export class Key extends pulumi.dynamic.Resource {
  declare readonly key: pulumi.Output<string>;

  constructor(name: string) {
    const create = async () => ({ id: name, outs: { key: `it's "$HOME" ${Math.random().toString(36).slice(2)}` } });
    super({ create }, name, { key: undefined }, { additionalSecretOutputs: ["key"] });
  }
}

export class Machine extends pulumi.dynamic.Resource {
  constructor(name: string, args: { userDataBase64: pulumi.Input<string> }) {
    super({ create: async () => ({ id: name, outs: {} }) }, name, args);
  }
}
