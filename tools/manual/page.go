package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/inlay-config/inlay/internal/cli"
)

// page is text in roff's man macros. The library's generator would repeat each flag on a page for every command.
type page struct{ strings.Builder }

var escaper = strings.NewReplacer(`\`, `\e`, "-", `\-`, "'", `\(aq`, `"`, `\(dq`, "~", `\(ti`, "^", `\(ha`, "`", `\(ga`)

func (p *page) macro(name, argument string) {
	fmt.Fprintln(p, strings.TrimSpace("."+name+" "+escaper.Replace(argument)))
}

func (p *page) text(text string) {
	for line := range strings.Lines(text) {
		fmt.Fprintln(p, `\&`+escaper.Replace(strings.TrimSuffix(line, "\n")))
	}
}

func (p *page) verbatim(text string) {
	p.macro("EX", "")
	p.text(text)
	p.macro("EE", "")
}

func (p *page) item(name, text string) {
	p.macro("TP", "")
	p.macro("B", name)
	p.text(text)
}

func (p *page) flags(c *cobra.Command, wanted func(*pflag.Flag) bool) {
	c.Flags().VisitAll(func(flag *pflag.Flag) {
		if wanted(flag) {
			p.item(cli.DescribeFlag(flag))
		}
	})
}

// manPage has all that the help has, on one page.
func manPage(root *cobra.Command, version string) string {
	var p page
	fmt.Fprintf(&p, ".TH INLAY 1 \"\" \"Inlay %s\" \"User Commands\"\n", escaper.Replace(version))
	p.macro("SH", "NAME")
	fmt.Fprintln(&p, `inlay \- `+strings.ToLower(root.Short))
	p.macro("SH", "SYNOPSIS")
	p.verbatim("inlay COMMAND FILE [ARGUMENT...] [FLAG...]\ninlay [REQUEST]")
	p.macro("SH", "DESCRIPTION")
	p.verbatim(root.Example)
	p.macro("PP", "")
	p.text("Success prints nothing. Flags may stand anywhere, and -- ends them. The FILE - filters stdin to stdout.\n" + root.Long)

	set, _, _ := root.Find([]string{"set"})
	merge, _, _ := root.Find([]string{"merge"})
	isShared := func(flag *pflag.Flag) bool {
		return set.Flags().Lookup(flag.Name) != nil && merge.Flags().Lookup(flag.Name) != nil
	}
	p.macro("SH", "COMMANDS")
	for _, c := range root.Commands() {
		p.macro("SS", "inlay "+c.Use)
		p.text(c.Short + ".\n" + c.Long)
		p.macro("PP", "")
		p.verbatim(c.Example)
		p.flags(c, func(flag *pflag.Flag) bool { return !isShared(flag) || c.Flags().Lookup("check") == nil })
	}
	p.macro("SH", "FLAGS OF THE COMMANDS THAT EDIT")
	p.flags(set, isShared)
	for _, topic := range cli.Topics() {
		if topic.Name != "flags" { // which are above
			p.macro("SH", strings.ToUpper(topic.Name))
			p.verbatim(topic.Page())
		}
	}
	p.macro("SH", "EXIT STATUS")
	p.item("0", "Success.")
	p.item("1", "An error.")
	p.item("2", "With --check, the file would change. With get, the key is absent.")
	p.macro("SH", "ENVIRONMENT")
	p.item("NO_COLOR", "If it is set and not empty, a diff has no colour.")
	return p.String()
}
