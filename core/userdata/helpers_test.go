package userdata_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/inlay-config/inlay/core/userdata"
	"github.com/inlay-config/inlay/core/value"
	"github.com/inlay-config/inlay/internal/cloudinittest"
)

type (
	request = userdata.Request
	parts   = []userdata.Part
	files   = map[string]userdata.File
	env     = map[string]string
)

func data(json string) value.Value {
	v, err := value.FromJSON([]byte(json))
	if err != nil {
		panic(err)
	}
	return v
}

func texts(layers ...string) []value.Value {
	var values []value.Value
	for _, layer := range layers {
		values = append(values, value.String(layer))
	}
	return values
}

func render(t *testing.T, r request) userdata.Result {
	t.Helper()
	result, err := userdata.Render(r)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func boot(t *testing.T, r request) cloudinittest.Boot {
	t.Helper()
	return cloudinittest.Read(t, render(t, r).Bytes)
}

func equal[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}

const anySum = "0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef"

func edit(path string, e userdata.Edit) request {
	return request{Edits: map[string]userdata.Edit{path: e}}
}

func binary(architecture, url, sha256 string) request {
	return request{InlayBinary: map[string]userdata.Binary{architecture: {URL: url, SHA256: sha256}}}
}

// mimeOf joins parts, each with its headers and a blank line, under a boundary that none of them holds.
func mimeOf(parts ...string) string {
	boundary := fmt.Sprint("B", len(strings.Join(parts, "")))
	head, mark := "Content-Type: multipart/mixed; boundary="+boundary+"\nMIME-Version: 1.0\n", "\n--"+boundary
	return head + mark + "\n" + strings.Join(parts, mark+"\n") + mark + "--\n"
}
