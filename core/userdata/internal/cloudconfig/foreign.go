package cloudconfig

import (
	"strings"

	"github.com/inlay-config/inlay/core/internal/tree"
)

// Foreign names what a document plainly is, and says where it belongs, if it is no
// cloud-config. Otherwise it returns "".
func Foreign(root *tree.Node) string {
	const asConfig = "; build it as a config file, which has the same size checks and outputs"
	has := func(key string) bool { return root.Get(key) != nil }
	for entry := range root.Entries() {
		if entry.Key != "version" && IsKey(entry.Key) {
			return ""
		}
	}
	switch {
	case root.Get("ignition").Is(tree.Map):
		return "its key ignition marks it as Ignition config" + asConfig
	case has("variant") && has("version"):
		return "its keys variant and version mark it as Butane config" + asConfig
	case has("version") && (has("machine") || has("cluster")), root.Get("machine").Is(tree.Map) && root.Get("cluster").Is(tree.Map):
		return "its keys mark it as Talos config" + asConfig
	case strings.HasPrefix(textOf(root.Get("apiVersion")), "node.eks.aws/"):
		return "its apiVersion marks it as a NodeConfig for nodeadm; move it to parts, with the content_type application/node.eks.aws"
	case root.Len() == 1 && root.Get("network").Is(tree.Map), has("version") && (has("ethernets") || has("config")):
		return "its keys mark it as network config, which userdata cannot carry; give it to the cloud's own argument for that"
	}
	return ""
}
