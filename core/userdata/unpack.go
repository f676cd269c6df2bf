package userdata

import (
	"cmp"

	"github.com/inlay-config/inlay/core"
	"github.com/inlay-config/inlay/core/internal/text"
	"github.com/inlay-config/inlay/core/userdata/internal/multipart"
	"github.com/inlay-config/inlay/core/value"
)

// givenPart is an item of parts, or a part of the MIME that an argument holds.
type givenPart struct {
	Part
	at place
}

// maxNesting bounds the passes over MIME within MIME.
const maxNesting = 10

// unpacker takes apart the MIME in a request.
type unpacker struct {
	parts []givenPart
	// boundary is that of the first MIME. The result keeps it, since some readers want their own.
	boundary string
	// inflated counts the bytes that came out of gzip.
	inflated int
	warn     *warnings
}

// unpack returns the request's parts with none that is MIME. If its content is, those
// parts come first, and the request is left with no content.
func unpack(request *Request, warn *warnings) ([]givenPart, error) {
	u := unpacker{warn: warn}
	if message, found := asMIME(Part{Content: request.Content}); found {
		if len(request.Vars.Entries()) > 0 && !request.Partial {
			return nil, place{"vars"}.errorf("content is MIME, whose parts have no placeholders; fill them where it is made, and leave vars out")
		}
		request.Content, request.Vars = "", value.Value{}
		if err := u.addParts(place{"content"}, message, 1); err != nil {
			return nil, err
		}
	}
	for i, part := range request.Parts {
		at := place{"parts", i}
		message, found := asMIME(part)
		switch {
		case isBlank(part.Content):
		case !found:
			u.parts = append(u.parts, givenPart{part, at})
		case part.Filename != "" || part.MergeType != "":
			return nil, at.errorf("this is MIME, whose parts have their own filename and merge_type; leave those out")
		default:
			if err := u.addParts(at, message, 1); err != nil {
				return nil, err
			}
		}
	}
	request.Boundary = cmp.Or(request.Boundary, u.boundary)
	return u.parts, nil
}

// asMIME reads a part that is multipart by its own headers or by its content type. Under any other type, it is text.
func asMIME(part Part) (multipart.Entity, bool) {
	if kindOf(part.Content) != "" || part.ContentType != "" && !multipart.IsMultipart(part.ContentType) {
		return multipart.Entity{}, false
	}
	// YAML reads as headers too, so a large document is spared the whole pass.
	text := fromHeader(part.Content)
	if multipart.IsMultipart(multipart.Read(text[:min(len(text), 4096)]).Headers["content-type"]) {
		return multipart.Read(text), true
	}
	return multipart.Entity{Headers: map[string]string{"content-type": part.ContentType}, Body: part.Content}, part.ContentType != ""
}

func isMIME(text string) bool {
	_, is := asMIME(Part{Content: text})
	return is
}

// encodedUserdata is the base64 of gzip, or of how MIME starts.
var encodedUserdata = text.Lazily(`^(H4sI|Q29udGVudC1UeXBl|TUlNRS1WZXJzaW9u)[\w+/=\s]*$`)

const encodedRemedy = "this is userdata in base64; give it as text, such as rendered with gzip and base64_encode off"

func (u *unpacker) addParts(at place, message multipart.Entity, depth int) error {
	entities, epilogue := message.Parts()
	switch {
	case depth > maxNesting:
		return at.errorf("MIME nests deeper than the limit of %d levels; give its parts one by one", maxNesting)
	case message.Boundary() == "" || len(entities) == 0:
		return at.errorf("this is MIME, but no line of it is the boundary that its Content-Type names; make them agree, and indent no line")
	case !isBlank(epilogue):
		u.warn.add(at, "cloud-init ignores the text after the closing boundary, so it is left out; give it as a part of its own")
	}
	if u.boundary == "" {
		u.boundary = defaultBoundary
		if legalBoundary().MatchString(message.Boundary()) {
			u.boundary = message.Boundary()
		}
	}
	for i, entity := range entities {
		if err := u.add(at.with("parts", i), entity, depth); err != nil {
			return err
		}
	}
	return nil
}

func (u *unpacker) add(at place, entity multipart.Entity, depth int) error {
	if multipart.IsMultipart(entity.Headers["content-type"]) {
		return u.addParts(at, entity, depth+1)
	}
	if entity.Headers["launch-index"] != "" {
		return at.errorf("its Launch-Index header would be lost, and it would run on every machine; remove that header")
	}
	part := Part{
		ContentType: cmp.Or(entity.Headers["content-type"], string(plainText)),
		Filename:    entity.Filename(),
		MergeType:   cmp.Or(entity.Headers["merge-type"], entity.Headers["x-merge-type"]),
	}
	var err error
	part.Content, err = entity.Decode()
	if err == nil && entity.IsCompressed() {
		part.ContentType = string(plainText)
		part.Content, err = multipart.Decompress(part.Content, core.MaxSize-u.inflated)
		u.inflated += len(part.Content)
	}
	switch {
	case err != nil:
		return at.errorf("%s", err)
	case u.inflated > core.MaxSize:
		return at.errorf("with this one, the compressed parts hold more than the limit of %d MiB; have the machine download what is large", core.MaxSize>>20)
	case !isBlank(part.Content):
		u.parts = append(u.parts, givenPart{part, at})
	}
	return nil
}
