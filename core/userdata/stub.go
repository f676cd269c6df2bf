package userdata

import (
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core"
	"github.com/inlay-config/inlay/core/internal/text"
	"github.com/inlay-config/inlay/core/userdata/internal/stub"
	"github.com/inlay-config/inlay/internal/suggest"
)

// maxEdits is the most files that the binary takes in one batch.
const maxEdits = 1000

// withStub puts the script for the edits and the binary before the other pieces. It takes in
// those that Inlay wrote for earlier userdata, so that all the edits are one batch.
func withStub(pieces []piece, request Request, warn *warnings) ([]piece, error) {
	var all stub.Stub
	pieces = slices.DeleteFunc(pieces, func(p piece) bool {
		earlier, isStub := stub.Parse(strings.ReplaceAll(p.body, crlf, "\n")) // as a checkout on Windows has it
		isStub = isStub && p.kind == shellScript && p.filename == stub.Filename
		if isStub {
			all = all.Then(earlier)
		}
		return isStub
	})
	binaries, err := readBinaries(request.InlayBinary, warn)
	if err != nil {
		return nil, err
	}
	at := place{"edits"}
	if len(all.Edits)+len(request.Edits) > maxEdits {
		return nil, at.errorf("there are more than the limit of %d for one batch; use glob, or edit the rest in script", maxEdits)
	}
	edits, err := encodeEdits(request, warn)
	if err != nil {
		return nil, err
	}
	if all = all.Then(stub.Stub{Binaries: binaries, Edits: edits}); all.IsEmpty() {
		return pieces, nil
	}
	if len(all.Edits) == 0 {
		at = place{"inlay_binary"}
	}
	script := all.Script()
	if len(script) > core.MaxSize {
		return nil, at.errorf("they are larger than the limit of %d MiB; have the machine download what is large", core.MaxSize>>20)
	}
	return slices.Insert(pieces, 0, piece{from: at, kind: shellScript, body: script, filename: stub.Filename, needsMIME: true}), nil
}

var (
	checksum = text.Lazily(`^[0-9a-fA-F]{64}$`)
	archive  = text.Lazily(`\.(t?gz|zip|xz)$`)
)

func readBinaries(given map[string]Binary, warn *warnings) (map[string]stub.Binary, error) {
	binaries := map[string]stub.Binary{}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		at, binary := place{"inlay_binary", name}, given[name]
		if stub.Machines[name] == "" {
			return nil, at.errorf("there is no such architecture; %s", architectureHint(name))
		}
		if binary.URL != Unknown {
			if err := checkURL(at.with("url"), binary.URL, warn); err != nil {
				return nil, err
			}
		}
		if binary.SHA256 != Unknown && !checksum().MatchString(binary.SHA256) {
			return nil, at.with("sha256").errorf("give the binary's SHA-256, as 64 hexadecimal digits and nothing more")
		}
		binaries[name] = stub.Binary{URL: binary.URL, SHA256: strings.ToLower(binary.SHA256)}
	}
	return binaries, nil
}

func architectureHint(given string) string {
	for name, machine := range stub.Machines {
		if machine == given {
			return "did you mean " + name + "?"
		}
	}
	names := slices.Sorted(maps.Keys(stub.Machines))
	return suggest.Hint(given, names, "the architectures are "+strings.Join(names, ", "))
}

func checkURL(at place, text string, warn *warnings) error {
	if strings.ContainsFunc(text, func(r rune) bool { return r <= ' ' || r > '~' || r == '"' || r == '\\' }) {
		return at.errorf("a URL is one line of ASCII with no space, double quote or backslash; percent-encode those")
	}
	parsed, err := url.Parse(text)
	isLocal := strings.HasPrefix(text, "file:///")
	isRemote := err == nil && parsed.Host != "" && (parsed.Scheme == "http" || parsed.Scheme == "https")
	switch {
	case isLocal && strings.ContainsAny(text, "%?#"):
		return at.errorf("after file:// comes a plain path, with no %%, ? or #; rename the file")
	case err != nil || !isLocal && !isRemote:
		return at.errorf("give a URL that starts with https://, http:// or file:///")
	case archive().MatchString(parsed.Path):
		warn.add(at, "this names an archive, which the machine does not unpack; give the URL of the bare binary")
	}
	return nil
}
