// Package multipart takes MIME apart as cloud-init does. The standard library is stricter:
// it wants one kind of line end and a closing boundary, which userdata often lacks.
package multipart

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"errors"
	"io"
	"mime"
	"mime/quotedprintable"
	"strings"

	"github.com/klauspost/compress/gzip"

	"github.com/inlay-config/inlay/core/internal/text"
)

// Entity is a message, or a part of one.
type Entity struct {
	// Headers go by their names in lower case.
	Headers map[string]string
	Body    string
}

var headerLine = text.Lazily(`^([!-9;-~]+):[ \t]*`)

// Read parts the headers from the body. A line that is no header ends them too.
func Read(text string) Entity {
	values := map[string][]string{}
	name := ""
	for line := range strings.Lines(text) {
		bare := strings.TrimRight(line, "\r\n")
		if found := headerLine().FindStringSubmatch(bare); found != nil {
			if name = strings.ToLower(found[1]); values[name] != nil {
				name = "" // the first one counts
			}
			bare = bare[len(found[0]):]
		} else if strings.HasPrefix(bare, "From ") { // as in a mailbox
			name = ""
		} else if bare != "" && bare[0] != ' ' && bare[0] != '\t' {
			break
		}
		if text = text[len(line):]; line == "\n" || line == "\r\n" {
			break
		}
		values[name] = append(values[name], bare)
	}
	entity := Entity{map[string]string{}, text}
	for name, lines := range values {
		entity.Headers[name] = strings.TrimSpace(strings.Join(lines, ""))
	}
	return entity
}

// IsMultipart reports whether a content type is that of an entity with parts.
func IsMultipart(contentType string) bool {
	return strings.HasPrefix(strings.ToLower(strings.TrimSpace(contentType)), "multipart/")
}

// looseParameter also finds a value that needs quotes and lacks them, as in boundary=//.
var looseParameter = text.Lazily(`(?i);\s*([\w-]+)\s*=\s*(?:"([^"]*)"|([^;]*))`)

func (e Entity) parameter(header, name string) string {
	if _, parameters, err := mime.ParseMediaType(e.Headers[header]); err == nil {
		return parameters[name]
	}
	for _, found := range looseParameter().FindAllStringSubmatch(e.Headers[header], -1) {
		if strings.EqualFold(found[1], name) {
			return found[2] + strings.TrimSpace(found[3])
		}
	}
	return ""
}

// Boundary returns what separates the parts, or "".
func (e Entity) Boundary() string { return e.parameter("content-type", "boundary") }

// Filename returns the name of a part, or "".
func (e Entity) Filename() string {
	return cmp.Or(e.parameter("content-disposition", "filename"), e.parameter("content-type", "name"))
}

// Parts returns those of a multipart, and the text after its closing boundary.
func (e Entity) Parts() (parts []Entity, epilogue string) {
	mark := "--" + e.Boundary()
	start, offset := -1, 0
	add := func(end int) {
		if start >= 0 { // the line end before a boundary belongs to it
			parts = append(parts, Read(strings.TrimSuffix(strings.TrimSuffix(e.Body[start:end], "\n"), "\r")))
		}
	}
	for line := range strings.Lines(e.Body) {
		switch strings.TrimRight(line, " \t\r\n") {
		case mark:
			add(offset)
			start = offset + len(line)
		case mark + "--":
			add(offset)
			return parts, e.Body[offset+len(line):]
		}
		offset += len(line)
	}
	add(offset)
	return parts, ""
}

// Decode returns the body as it was before its transfer encoding.
func (e Entity) Decode() (string, error) {
	var data []byte
	var err error
	switch strings.ToLower(e.Headers["content-transfer-encoding"]) {
	case "", "7bit", "8bit", "binary":
		return e.Body, nil
	case "base64":
		data, err = base64.RawStdEncoding.DecodeString(strings.TrimRight(strings.Join(strings.Fields(e.Body), ""), "="))
	case "quoted-printable":
		data, err = io.ReadAll(quotedprintable.NewReader(strings.NewReader(e.Body)))
	default:
		return "", errors.New("its Content-Transfer-Encoding is not known; use 7bit, base64 or quoted-printable")
	}
	if err != nil {
		return "", errors.New("it is not in the Content-Transfer-Encoding that it states; encode it again")
	}
	return string(data), nil
}

var gzipType = text.Lazily(`(?i)^application/(gzip|gzip-compressed|gzipped|x-compress|x-compressed|x-gunzip|x-gzip|x-gzip-compressed)\s*(;|$)`)

// IsCompressed reports whether cloud-init unpacks the part, and then looks at its first line.
func (e Entity) IsCompressed() bool { return gzipType().MatchString(e.Headers["content-type"]) }

// Decompress returns what gzip data holds, and stops after more than limit bytes.
func Decompress(data string, limit int) (string, error) {
	var out bytes.Buffer
	reader, err := gzip.NewReader(strings.NewReader(data))
	if err == nil {
		_, err = out.ReadFrom(io.LimitReader(reader, int64(limit)+1))
	}
	if err != nil {
		return "", errors.New("it is not the gzip data that its Content-Type announces; compress it again")
	}
	return out.String(), nil
}
