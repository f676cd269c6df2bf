package userdata

import (
	"mime"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/inlay-config/inlay/core/internal/budget"
	"github.com/inlay-config/inlay/core/internal/text"
	"github.com/inlay-config/inlay/internal/suggest"
)

// readParts sorts the parts into those that join the document and the others.
func readParts(parts []givenPart, request Request, b *budget.Budget, warn *warnings) (joining []source, others []piece, err error) {
	for _, part := range parts {
		p, err := readPart(part.at, part.Part, warn)
		if err != nil {
			return nil, nil, err
		}
		if p.kind != cloudConfig {
			if err := checkOtherPart(p, part.Content, request, b, warn); err != nil {
				return nil, nil, err
			}
			others = append(others, p)
			continue
		}
		config, err := textSource(p.from, part.Content, b)
		if err != nil {
			return nil, nil, err
		}
		if p.mergeType == "" && !config.hasMergeRule() {
			if has(config.root, "launch-index") {
				return nil, nil, p.from.errorf("its launch-index would apply to the whole document; give the part a merge_type to keep it apart")
			}
			joining = append(joining, config)
			continue
		}
		if err := config.checkFiles(); err != nil {
			return nil, nil, err
		}
		warnOfConfig(config.root, []source{config}, request, warn)
		if config.root.Len() > 0 {
			others = append(others, p)
		}
	}
	return joining, others, nil
}

// checkOtherPart judges a part that is no plain cloud-config. given is its text as it came.
func checkOtherPart(p piece, given string, request Request, b *budget.Budget, warn *warnings) error {
	// The body has gained or lost lines only at its start.
	added := strings.Count(p.body, "\n") - strings.Count(given, "\n")
	onLine := func(line int) place { return p.from.onLine(max(line-added, 1)) }
	if p.kind != template {
		if p.kind.isScript() || p.kind == boothook {
			warnOfFirstLine(p, onLine, warn)
			warnOfShell(p.body, onLine, warn)
		}
		return nil
	}
	if err := checkTemplate(p.body, func(offset int) place { return onLine(lineAt(p.body, offset)) }, warn); err != nil {
		return err
	}
	if p.runsAs() == boothook {
		warn.add(p.from, "cloud-init runs a template of a boothook only from 24.4 on; for an older image, use bootcmd in a template of cloud-config")
	}
	isShell := p.runsAs() == shellScript || p.runsAs() == boothook
	if isShell {
		warnOfFirstLine(p, onLine, warn)
	}
	if strings.Contains(p.body, "{%") || strings.Contains(p.body, "{#") {
		return nil // its lines may come out in any way
	}
	if isShell {
		warnOfShell(maskJinja(p.body), onLine, warn)
	} else if config, err := textSource(p.from, p.body, b); err == nil {
		warnOfConfig(config.root, []source{config}, request, warn)
	} else if b.Spend(0) != nil { // any other fault may be gone once Jinja has run
		return err
	}
	return nil
}

func readPart(at place, part Part, warn *warnings) (piece, error) {
	p := piece{from: at, body: part.Content, filename: part.Filename, mergeType: part.MergeType}
	if err := checkPartHeaders(at, part); err != nil {
		return piece{}, err
	}
	var err error
	if p.kind, err = partKind(at, part, warn); err != nil {
		return piece{}, err
	}
	if _, parameters, found := strings.Cut(part.ContentType, ";"); found {
		p.parameters = ";" + parameters
	}
	if strings.HasPrefix(string(p.kind), "text/") && !utf8.ValidString(p.body) {
		return piece{}, at.errorf("its type is text, but it is not UTF-8")
	}
	switch {
	case p.kind == template:
		if p.body, err = templateBody(at, p.body); err != nil {
			return piece{}, err
		}
	case p.kind == cloudConfig:
		p.body = withHeader(p.body, cloudConfigHeader)
	case p.kind.isScript() && !windowsScript().MatchString(p.body):
		p.body = withHeader(p.body, defaultShebang)
	case p.kind == kindOf(p.body):
		p.body = fromHeader(p.body)
	}
	return p, nil
}

// Agents for Windows read the same MIME, and have their own first lines.
var windowsScript = text.Lazily(`(?i)^\s*(#ps1|rem cmd|<powershell>|<script>)`)

var launchScript = text.Lazily(`(?i)^\x{FEFF}?\s*<(powershell|script)>`)

// partKind works out a part's kind from its content type and its first line.
func partKind(at place, part Part, warn *warnings) (kind, error) {
	detected := kindOf(part.Content)
	if part.ContentType == "" {
		if detected == "" && launchScript().MatchString(part.Content) {
			return bareWindows, nil
		}
		if detected == "" && encodedUserdata().MatchString(part.Content) {
			return "", at.errorf(encodedRemedy)
		}
		if detected == "" {
			return "", at.errorf("its first line does not say what it is; start it with #cloud-config or #!, or set content_type")
		}
		return detected, nil
	}
	at = at.with("content_type")
	mediaType, _, err := mime.ParseMediaType(part.ContentType)
	if err != nil || !strings.Contains(mediaType, "/") {
		return "", at.errorf("not a MIME type, such as %s", shellScript)
	}
	declared := kind(mediaType)
	switch {
	case strings.HasPrefix(mediaType, "multipart/") || strings.HasPrefix(mediaType, "message/"):
		return "", at.errorf("only MIME multipart can be nested, and this is none; give its parts one by one")
	case detected != "" && (declared == plainText || declared == shellScript):
		return detected, nil // as cloud-init does
	case detected == template && (declared == cloudConfig || declared == boothook):
		return template, nil // under these types cloud-init would not render it
	case detected != "" && detected != shellScript && declared.isScript(), detected != "" && detected != cloudConfig && declared == cloudConfig:
		return "", at.errorf("the content's first line marks it as %s; make the two agree", detected)
	case declared == plainText && isMIME(part.Content):
		warn.add(at, "cloud-init ignores MIME under this type; leave content_type out, to have it taken apart")
	case declared == plainText:
		warn.add(at, "cloud-init ignores plain text whose first line does not say what it is")
	}
	if hint := suggest.Hint(mediaType, knownKinds(), ""); hint != "" && !slices.Contains(knownKinds(), mediaType) {
		warn.add(at, "cloud-init ignores this type; %s", hint)
	}
	return declared, nil
}

var mergeType = text.Lazily(`(?i)^( *(list|dict|str)\([a-z_, -]*\) *(\+|$))*$`)

func checkPartHeaders(at place, part Part) error {
	switch {
	case strings.ContainsFunc(part.ContentType, func(r rune) bool { return r < ' ' || r > '~' }):
		return at.with("content_type").errorf("a MIME type is one line of ASCII")
	case strings.ContainsFunc(part.Filename, unicode.IsControl) || !utf8.ValidString(part.Filename):
		return at.with("filename").errorf("a file name is one line of text")
	case !mergeType().MatchString(part.MergeType):
		return at.with("merge_type").errorf("cloud-init would drop the part; write it in the form %s", addingMergeType)
	}
	return nil
}
