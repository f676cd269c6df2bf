package safefile

import (
	"errors"
	"os/exec"
	"path/filepath"
	"strings"
)

// Label holds the wanted parts of an SELinux context. An empty part stays as it
// is, and "_default" takes the policy's. A file with no context ignores them.
type Label struct{ User, Role, Type, Level string }

func (l Label) apply(context string, policy func() string) (string, error) {
	parts := splitContext(context)
	if parts == nil {
		return context, nil
	}
	for i, wanted := range []string{l.User, l.Role, l.Type, l.Level}[:len(parts)] {
		if wanted == "_default" {
			defaults := splitContext(policy())
			if i >= len(defaults) {
				return "", errors.New("the SELinux policy gives no default for this file, or matchpathcon is not installed: name the part instead of _default")
			}
			wanted = defaults[i]
		}
		if wanted != "" {
			parts[i] = wanted
		}
	}
	return strings.Join(parts, ":"), nil
}

// splitContext keeps the colons of a level such as s0:c1,c2.
func splitContext(context string) []string {
	if parts := strings.SplitN(context, ":", 4); len(parts) >= 3 {
		return parts
	}
	return nil
}

// newContext returns the context that a new file starts from: the policy's, or
// its directory's if parts are to be set. Empty leaves it to the kernel.
func (t *target) newContext(label Label) string {
	if t.directory == nil {
		return ""
	}
	directory := readContext(t.directory)
	if directory == "" {
		return ""
	}
	context := policyContext(t.path)
	if context != "" || label == (Label{}) {
		return context
	}
	return directory
}

// policyContext returns the policy's context for a regular file at path, or "".
func policyContext(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	// It is in sbin, which a user's PATH often lacks.
	program := "/usr/sbin/matchpathcon"
	if found, err := exec.LookPath("matchpathcon"); err == nil {
		program = found
	}
	output, err := exec.Command(program, "-n", "-m", "file", path).Output()
	context := strings.TrimSpace(string(output))
	if err == nil && splitContext(context) != nil {
		return context
	}
	return ""
}
