import * as inlay from "@inlay/pulumi";
import type * as pulumi from "@pulumi/pulumi";

import { Key, Machine } from "./resources";

// Any function, in any file, can give a fragment. The values need no quoting and no apply.
function storePassword(password: pulumi.Input<string>): pulumi.Output<string> {
  return inlay.sh`
    mkdir -p "$DESTDIR/etc/app"
    cat >"$DESTDIR/etc/app/password" <<EOF
    ${password}
    EOF
  `;
}

function joinNetwork(key: pulumi.Input<string>): pulumi.Output<string> {
  return inlay.sh`printf %s ${key} >"$DESTDIR/etc/app/network-key"`;
}

export async function program() {
  const database = new Key("database");
  const network = new Key("network");

  const boot = inlay.userdata({
    cloud: "aws",
    script: ["set -e; umask 077", storePassword(database.key), joinNetwork(network.key)],
  });
  new Machine("web", { userDataBase64: boot.base64 });

  return { script: boot.rendered };
}
