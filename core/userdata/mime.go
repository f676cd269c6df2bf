package userdata

import (
	"cmp"
	"encoding/base64"
	"net/url"
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/text"
)

const (
	defaultBoundary = "MIMEBOUNDARY"
	crlf            = "\r\n"
)

var legalBoundary = text.Lazily(`^[0-9A-Za-z'()+_,./:=? -]{0,69}[0-9A-Za-z'()+_,./:=?-]$`)

// pack returns one piece bare where that means the same to cloud-init, and
// otherwise MIME. The MIME is written here so that no library can move its bytes.
func pack(pieces []piece, boundary string, warn *warnings) (string, error) {
	if boundary != "" && !legalBoundary().MatchString(boundary) {
		return "", place{"boundary"}.errorf("a boundary has at most 70 letters, digits and '()+_,-./:=? or inner spaces")
	}
	if len(pieces) == 0 {
		return "", nil
	}
	if i := slices.IndexFunc(pieces, func(p piece) bool { return p.kind == bareWindows }); i >= 0 {
		if len(pieces) > 1 || boundary != "" {
			return "", pieces[i].from.errorf("a script for Windows is sent bare only if it is alone; join the parts, or set content_type to %s for an agent that reads MIME", shellScript)
		}
		return strings.TrimPrefix(pieces[i].body, byteOrderMark), nil
	}
	lone := pieces[0]
	if len(pieces) == 1 && boundary == "" && !lone.needsMIME && lone.kind == kindOf(lone.body) {
		if !passesForMIME(lone.body) {
			return lone.body, nil
		}
		if lone.kind == shellScript {
			warn.add(lone.from, "cloud-init would take this script for MIME, since it holds a MIME-Version header, so it is wrapped in MIME; only cloud-init can run it")
		}
	}
	return joinParts(pieces, cmp.Or(boundary, defaultBoundary))
}

// passesForMIME is the test by which cloud-init tells MIME from bare userdata.
func passesForMIME(body string) bool {
	return strings.Contains(strings.ToLower(body[:min(len(body), 4096)]), "mime-version:")
}

func joinParts(pieces []piece, boundary string) (string, error) {
	var out strings.Builder
	header := func(name, text string) {
		if text != "" {
			out.WriteString(name + ": " + text + crlf)
		}
	}
	header("Content-Type", `multipart/mixed; boundary="`+boundary+`"`)
	header("MIME-Version", "1.0")
	for _, p := range pieces {
		encoding, body := encodeBody(p.body)
		if strings.Contains(body, "--"+boundary) {
			return "", place{"boundary"}.errorf("%s holds the boundary, and would be cut short there; set another boundary", p.name())
		}
		out.WriteString(crlf + "--" + boundary + crlf)
		header("Content-Type", string(p.kind)+p.parameters)
		header("Content-Transfer-Encoding", encoding)
		header("Content-Disposition", disposition(p.filename))
		header("X-Merge-Type", p.mergeType)
		out.WriteString(crlf + body)
	}
	out.WriteString(crlf + "--" + boundary + "--" + crlf)
	return out.String(), nil
}

// encodeBody keeps ASCII text readable. cloud-init drops or garbles any other
// body unless it is in base64.
func encodeBody(body string) (encoding, encoded string) {
	if !strings.ContainsFunc(body, needsBase64) {
		return "7bit", body
	}
	var lines []string
	for chunk := range slices.Chunk([]byte(body), base64.StdEncoding.DecodedLen(76)) {
		lines = append(lines, base64.StdEncoding.EncodeToString(chunk))
	}
	return "base64", strings.Join(lines, crlf)
}

func needsBase64(r rune) bool { return r > '~' || (r < ' ' && r != '\t' && r != '\r' && r != '\n') }

var quotableFilename = text.Lazily(`^[\w .,()/+@-]+$`)

func disposition(filename string) string {
	switch {
	case filename == "":
		return ""
	case quotableFilename().MatchString(filename):
		return `attachment; filename="` + filename + `"`
	default: // RFC 2231
		return "attachment; filename*=utf-8''" + strings.ReplaceAll(url.QueryEscape(filename), "+", "%20")
	}
}
