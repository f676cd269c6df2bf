package dialect

import (
	"errors"
	"net"
	"net/netip"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/inlay-config/inlay/core/internal/fault"
	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/format/statement"
	"github.com/inlay-config/inlay/core/internal/format/statement/scan"
	"github.com/inlay-config/inlay/core/internal/text"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// PGHBA is PostgreSQL's pg_hba.conf. The first row that matches decides.
var PGHBA = statement.Dialect{
	Name:     "pg_hba",
	Files:    []string{"pg_hba.conf"},
	Oddities: []format.Oddity{lastBackslash},
	Grammar: scan.Rows{
		Marks: "#", Cut: cutHBA, JoinsRows: true, JoinsComments: true,
		IsInclude: func(line string) bool { return strings.HasPrefix(line, "include") },
	},
	Rules: statement.Rules{
		Table: &table{
			Columns: []string{"type", "databases", "users", "address", "method", "options"},
			Name:    hbaName, Repeats: statement.FirstWins, Needs: func(r row) []string { return append(hbaName(r), "method") },
			GoesAbove: hbaMatch.isCovered, Mend: mendHBA,
		},
		Keys: cellsOf(traits{
			{Trait: written(oneOf(hbaTypes), ""), Keys: "type"},
			{Trait: listOf(&hbaItem, ",", hbaItems), Keys: "databases users"},
			{Trait: written(&hbaAddress, ""), Keys: "address"},
			{Trait: written(oneOf("trust reject scram-sha-256 md5 password gss sspi ident peer ldap radius cert pam bsd oauth"), ""), Keys: "method"},
			{Trait: listOf(&hbaOption, " ", hbaWords), Keys: "options"},
		}),
		KeepsMark: true,
	},
	Layout: statement.Layout{Delimiter: " "},
}

const hbaTypes = "local host hostssl hostnossl hostgssenc hostnogssenc"

var isHBAType = words(hbaTypes)

func hbaWords(line string) []text.Span {
	return fieldsBy(scan.BlankJoins(line), blanks, inQuotes(false))
}
func hbaItems(list string) []text.Span {
	return fieldsBy(scan.BlankJoins(list), blanks+",", inQuotes(false))
}

func cutHBA(line string) []text.Span {
	uncommented := fieldsBy(line, "#", inQuotes(false))
	var words []text.Span
	for _, word := range hbaWords(sliceOf(line, uncommented[0])) {
		if last := len(words) - 1; last >= 0 && line[words[last].End-1] == ',' { // a list goes on after a comma
			words[last].End = word.End
		} else {
			words = append(words, word)
		}
	}
	if len(words) < 4 || !isHBAType(sliceOf(line, words[0])) {
		return nil
	}
	method := 4
	if sliceOf(line, words[0]) == "local" {
		method = 3
	} else if isAddress(sliceOf(line, words[3])) { // a mask follows it
		method = 5
	}
	if len(words) <= method {
		return nil
	}
	return []text.Span{words[0], words[1], words[2], together(words[3:method]), words[method], together(words[method+1:])}
}

func hbaName(r row) []string {
	if r.Text("type") == "local" {
		return []string{"type", "databases", "users"}
	}
	return []string{"type", "databases", "users", "address"}
}

var hbaMatch = firstMatch{
	// The names come first, since they cost the least and tell the most rows apart.
	criteria: []criterion{
		hbaNames("users"), hbaNames("databases"),
		{hbaTransports, func(r row, part string) bool { return slices.Contains(hbaTransports(r), part) }},
		{hbaNetworks, holdsHBAAddress},
	},
	decision: []string{"method", "options"},
}

func hbaTransports(r row) []string {
	switch kind := r.Text("type"); kind {
	case "host":
		return []string{"plain", "hostssl", "hostgssenc"}
	case "hostnossl":
		return []string{"plain", "hostgssenc"}
	case "hostnogssenc":
		return []string{"plain", "hostssl"}
	default:
		return []string{kind}
	}
}

func hbaNetworks(r row) []string {
	if r.Text("address") == "all" {
		return []string{"0.0.0.0/0", "::/0"}
	}
	return []string{r.Text("address")}
}

// holdsHBAAddress takes a host that is given by name to be in the network of all IPv4 addresses.
func holdsHBAAddress(r row, part string) bool {
	address := r.Text("address")
	return address == "all" || address == "0.0.0.0/0" && !strings.Contains(part, "/") || holdsHost(address, part)
}

func hbaNames(column string) criterion {
	return criterion{
		parts: func(r row) []string { return r.Items(column) },
		holds: func(r row, name string) bool {
			held := r.Items(column)
			return slices.Contains(held, name) || slices.Contains(held, "all") && (column != "databases" || name != "replication")
		},
	}
}

func mendHBA(rows *statement.Rows) error {
	if len(rows.Now) == 0 && len(rows.Old) > 0 {
		return errors.New("PostgreSQL will not start with no rows; keep one, if only to reject")
	}
	for i, r := range rows.Now {
		if r.Text("type") == "local" && r.Has("address") {
			return errors.New("a local row has no address; leave that column out")
		}
		isGiven := slices.ContainsFunc([]string{"type", "method", "options"}, func(column string) bool { return rows.Given(i, column) != nil })
		if mismatch := hbaMismatch(r); isGiven && mismatch != "" {
			return fault.At(tree.Path{i}, "PostgreSQL would refuse the file, since %s", mismatch)
		}
	}
	if line := rows.UnreadableLine(); line > 0 {
		rows.Warn("line %d is no row, and PostgreSQL refuses a file with such a line; correct or remove it", line)
	}
	return hbaMatch.warnOfUnreached(rows)
}

// hbaOptionMethods holds, by the start of its name, the methods that take an option.
var hbaOptionMethods = [][2]string{
	{"map=", "ident peer gss sspi cert oauth"}, {"ldap", "ldap"}, {"radius", "radius"}, {"pam", "pam"}, {"krb_realm=", "gss sspi"}, {"include_realm=", "gss sspi"},
}

// hbaMismatch says which of a row's columns do not go together, and the remedy, or returns "".
func hbaMismatch(r row) string {
	kind, method := r.Text("type"), r.Text("method")
	switch {
	case method == "peer" && kind != "local", method == "gss" && kind == "local", method == "cert" && kind != "hostssl":
		return "peer is only for a local row, gss for the others, and cert for hostssl; change the type or the method"
	case kind != "hostssl" && slices.ContainsFunc(r.Items("options"), func(option string) bool { return strings.HasPrefix(option, "client") }):
		return "clientcert and clientname are only for hostssl; change the type, or $remove the option"
	}
	for _, option := range r.Items("options") {
		for _, known := range hbaOptionMethods {
			if strings.HasPrefix(option, known[0]) && !slices.Contains(strings.Fields(known[1]), method) {
				return "an option of this row is for another method; $remove it, or $delete the options"
			}
		}
	}
	return ""
}

// hbaAddress reads an address with a mask as the network that it is.
var hbaAddress = statement.Syntax{
	Read:      func(spelling string) (string, bool) { return usualNetwork(scan.BlankJoins(spelling)), true },
	Normalize: usualNetwork,
	Bare: func(value string) (string, bool) {
		_, err := netip.ParsePrefix(value)
		isName := madeOf(value, "._-") && strings.ContainsFunc(value, unicode.IsLetter)
		return value, err == nil || isName
	},
	Limits: "all but a network such as 192.0.2.0/24, a host's name, all, samehost or samenet",
}

func usualNetwork(s string) string {
	if parts := strings.Fields(s); len(parts) == 2 {
		mask, _ := netip.ParseAddr(parts[1])
		if ones, bits := net.IPMask(mask.AsSlice()).Size(); bits > 0 {
			s = parts[0] + "/" + strconv.Itoa(ones)
		}
	}
	if network, err := netip.ParsePrefix(s); err == nil {
		return network.String()
	}
	return s
}

var isHBAKeyword = words("all sameuser samerole samegroup replication")

// hbaItem is a name. Quotes take from a keyword, a +role or a @file its meaning, which text keeps.
var hbaItem = statement.Syntax{
	Read: func(spelling string) (string, bool) {
		name := readHBA(spelling)
		return name, name == spelling || !isHBAKeyword(name) && upTo(name, "+@") > 0
	},
	Bare: func(value string) (string, bool) {
		return value, value != "" && !strings.ContainsAny(value, " \t\n,#\"") && !strings.HasSuffix(value, `\`)
	},
	Double: func(value string) (string, bool) {
		return strings.ReplaceAll(value, `"`, `""`), upTo(value, "+@") > 0 && !strings.Contains(value, "\n")
	},
	Limits: "line breaks, and blanks, commas or quotes after a first + or @, and give a name that is not empty",
}

func readHBA(spelling string) string {
	var out strings.Builder
	quoted := false
	for at := 0; at < len(spelling); at++ {
		switch {
		case quoted && strings.HasPrefix(spelling[at:], `""`):
			out.WriteByte('"')
			at++
		case spelling[at] == '"':
			quoted = !quoted
		default:
			out.WriteByte(spelling[at])
		}
	}
	return out.String()
}

// hbaOption is name=value, with quotes around a value that needs them.
var hbaOption = statement.Syntax{
	Read:      func(spelling string) (string, bool) { return readHBA(spelling), strings.Contains(spelling, "=") },
	Normalize: withoutValueQuotes,
	Bare: func(option string) (string, bool) {
		name, value, has := strings.Cut(option, "=")
		if _, isPlain := hbaItem.Bare(value); !isPlain {
			value = `"` + strings.ReplaceAll(value, `"`, `""`) + `"`
		}
		return name + "=" + value, has && name != "" && madeOf(name, "_") && !strings.Contains(value, "\n")
	},
	Limits: "line breaks, and give each option as name=value",
}

// withoutValueQuotes takes name="value" as people copy it from a file.
func withoutValueQuotes(option string) string {
	name, value, _ := strings.Cut(option, "=")
	if inside, quoted := unquoted(value, '"', false); quoted {
		return name + "=" + inside
	}
	return option
}
