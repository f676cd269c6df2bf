package jinja

import "slices"

// given are the names that cloud-init puts before a template, and Jinja's own.
const given = "ds v1 sys_info merged_cfg merged_system_cfg base64_encoded_keys sensitive_keys features system_info " +
	"availability_zone cloud_id cloud_name distro distro_release distro_version instance_id kernel_release local_hostname " +
	"machine platform public_ssh_keys python_version region subplatform system_platform variant " +
	"true false none True False None not range dict lipsum cycler joiner namespace loop caller varargs kwargs self super"

// Undefined returns the expressions that start from a name which nothing defines,
// and have no fallback for that.
func Undefined(tags []Tag) (found []Tag) {
	// A name in any statement may be set there, or tested before its use.
	mentioned := map[string]bool{}
	for _, tag := range tags {
		for _, token := range tag.tokens {
			mentioned[token] = mentioned[token] || tag.Statement
		}
	}
	for _, tag := range tags {
		if tag.Statement || len(tag.tokens) == 0 || slices.ContainsFunc(tag.tokens, func(token string) bool { return among(token, "default d if is or and") }) {
			continue
		}
		if name := tag.tokens[0]; isName(name) && !among(name, given) && !mentioned[name] {
			found = append(found, tag)
		}
	}
	return found
}
