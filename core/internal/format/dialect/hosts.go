package dialect

import (
	"fmt"
	"net/netip"
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/format/statement"
	"github.com/inlay-config/inlay/core/internal/format/statement/scan"
	"github.com/inlay-config/inlay/core/internal/text"
)

// Hosts is /etc/hosts, as glibc reads it.
var Hosts = statement.Dialect{
	Name:    "hosts",
	Files:   []string{"etc/hosts"},
	Grammar: scan.Rows{Marks: "#", Cut: cutHosts},
	Rules: statement.Rules{
		Table: &statement.Table{
			Columns: []string{"address", "names"}, Name: statement.NamedBy("address"), Repeats: statement.FirstWins,
			Needs: statement.NamedBy("address", "names"), Mend: moveNames,
		},
		Keys: statement.Keys{
			Usual: key{Repeats: statement.LastWins, Syntax: &hostAddress},
			Facts: &facts{Traits: traits{{Trait: written(&hostNames, " "), Keys: "names"}}},
		},
		KeepsMark: true,
	},
	Layout: statement.Layout{Delimiter: "\t"},
}

func cutHosts(line string) []text.Span {
	line = strings.TrimRight(line[:upTo(line, "#")], blanks)
	end := upTo(line, blanks)
	if !isAddress(line[:end]) {
		return nil
	}
	return []text.Span{{End: end}, {Start: text.Source(line).SkipBlanks(end), End: len(line)}}
}

func isAddress(s string) bool {
	address, err := netip.ParseAddr(s)
	return err == nil && address.Zone() == ""
}

// usualAddress returns one spelling for all those of an address.
func usualAddress(s string) string {
	if !isAddress(s) {
		return s
	}
	return netip.MustParseAddr(s).String()
}

var hostAddress = statement.Syntax{
	Read:      func(spelling string) (string, bool) { return usualAddress(spelling), isAddress(spelling) },
	Bare:      func(value string) (string, bool) { return value, isAddress(value) },
	Normalize: usualAddress, Static: true,
	Limits: "all but one IPv4 or IPv6 address, with no zone, mask or leading zeros",
}

var (
	hostName  = statement.Syntax{Read: literally, Bare: notEmpty(trimmed(" \t\v\f#")), Limits: hostNameLimits}
	hostNames = statement.Syntax{
		Read: asOneLine,
		Bare: notEmpty(singleSpaced("#")), Item: &hostName, Limits: hostNameLimits,
	}
)

const hostNameLimits = "line breaks, blanks and #; give several names as a list"

// moveNames takes each name that a row was given away from the other rows of its address family,
// since a lookup gives the addresses of them all. A name that was removed leaves every row of its address.
func moveNames(rows *statement.Rows) error {
	addressOf := func(row int) string { return rows.Now[row].Text("address") }
	inFamily := func(row int, name string) string {
		return fmt.Sprint(strings.Contains(addressOf(row), ":"), " ", strings.ToLower(name))
	}
	atAddress := func(row int, name string) string { return addressOf(row) + " " + strings.ToLower(name) }
	owners, removed := map[string][]int{}, map[string]bool{}
	for row := range rows.Now {
		for _, name := range rows.Given(row, "names") {
			owners[inFamily(row, name)] = append(owners[inFamily(row, name)], row)
		}
		for _, name := range rows.Removed(row, "names") {
			removed[atAddress(row, name)] = true
		}
	}
	for row := range rows.Now {
		goes := func(name string) bool {
			taken := owners[inFamily(row, name)]
			return removed[atAddress(row, name)] || taken != nil && !slices.Contains(taken, row)
		}
		if err := rows.RemoveItems(row, "names", goes); err != nil {
			return err
		}
	}
	return nil
}
