package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"
)

const (
	maxSize  = 32 * mebibyte
	maxDepth = 200
	// farDepth is enough to overflow a parser that recurses without counting.
	farDepth = 5_000_000
)

// excess is input beyond a limit. Its refusal must name the limit.
type excess struct {
	name, limit string
	format      format
	// peak is the most memory that the refusal may take, in MiB.
	peak int64
	// input returns the file's text and the request. They are large, so each is made only for its own row.
	input func() (string, object)
}

// nestings are the ways to nest in each format, as text of a given depth.
var nestings = []struct {
	format format
	name   string
	text   func(depth int) string
}{
	{yamlFormat, "flow lists", func(n int) string { return "deep: " + nest("[", "1", "]", n) + "\n" }},
	{yamlFormat, "block lists", func(n int) string { return "deep:\n" + nest("- ", "1", "", n) + "\n" }},
	{tomlFormat, "arrays", func(n int) string { return "deep = " + nest("[", "1", "]", n) + "\n" }},
	{tomlFormat, "inline tables", func(n int) string { return "deep = " + nest("{a=", "1", "}", n) + "\n" }},
	{tomlFormat, "dotted keys", func(n int) string { return nest("a.", "a = 1\n", "", n) }},
	{tomlFormat, "table names", func(n int) string { return "[" + nest("a.", "a]\n", "", n) }},
	{jsonFormat, "lists", func(n int) string { return `{"deep": ` + nest("[", "1", "]", n) + "}\n" }},
	{jsonFormat, "objects", func(n int) string { return nest(`{"a":`, "1", "}", n+1) + "\n" }},
	{xmlFormat, "elements", func(n int) string { return nest("<a>", "", "", n) }},
}

// denseLists are the ways to fit the most values into a given size.
var denseLists = []struct {
	format                    format
	name, opening, item, last string
}{
	{yamlFormat, "in brackets", "list: [", "1,", "1]\n"},
	{yamlFormat, "in brackets, over lines", "list: [\n ", "1,", "1]\n"},
	{yamlFormat, "with dashes", "list:\n", "- 1\n", "- 1\n"},
	{tomlFormat, "in brackets", "list = [", "1,", "1]\n"},
	{jsonFormat, "in brackets", `{"list": [`, "1,", "1]}\n"},
	{xmlFormat, "in elements", "<a>", "<b>1</b>", "</a>\n"},
}

func nest(opening, middle, closing string, depth int) string {
	return strings.Repeat(opening, depth) + middle + strings.Repeat(closing, depth)
}

// aliasBomb returns YAML that expands to ten billion nodes. item is the pattern of
// one use of the level below.
func aliasBomb(opening, item, closing string) string {
	var text strings.Builder
	text.WriteString("level0: &level0 {a: 1}\n")
	for level := 1; level <= 10; level++ {
		items := make([]string, 10)
		for i := range items {
			items[i] = fmt.Sprintf(item, i, level-1)
		}
		fmt.Fprintf(&text, "level%d: &level%[1]d %s%s%s\n", level, opening, strings.Join(items, ", "), closing)
	}
	return text.String()
}

func excesses() []excess {
	inFile := func(text string) (string, object) {
		return text, object{"config_overrides": object{"added": object{"key": 1}}}
	}
	inRequest := func(f format, key string, value any) (string, object) {
		return f.write(services(1)), object{key: value}
	}
	oversized := func(f format) string { return f.write(servicesOfSize(f, maxSize+mebibyte)) }
	listBomb, mergeBomb := aliasBomb("[", "*level%[2]d", "]"), aliasBomb("{", "k%d: {<<: *level%d}", "}")

	var all []excess
	add := func(f format, name, limit string, input func() (string, object)) {
		all = append(all, excess{f.name + ", " + name, limit, f, 512, input})
	}
	for _, f := range formats {
		add(f, "a file of 33 MiB", "32 MiB", func() (string, object) { return inFile(oversized(f)) })
	}
	add(yamlFormat, "`content` of 33 MiB", "32 MiB", func() (string, object) {
		return inRequest(yamlFormat, "content", oversized(yamlFormat))
	})
	add(yamlFormat, "a text layer of 33 MiB", "32 MiB", func() (string, object) {
		return inRequest(yamlFormat, "layers", []string{oversized(yamlFormat)})
	})
	add(yamlFormat, "a data layer of over 33 MiB", "32 MiB", func() (string, object) {
		line := func(int) any { return strings.Repeat("x", 100) }
		return inRequest(yamlFormat, "config_overrides", json.RawMessage(jsonFormat.write(wide((maxSize+mebibyte)/100, line))))
	})
	for _, nesting := range nestings {
		for _, depth := range []int{maxDepth + 1, farDepth} {
			add(nesting.format, fmt.Sprintf("%s %d deep", nesting.name, depth), "200", func() (string, object) {
				return inFile(nesting.text(depth))
			})
		}
	}
	// The worst place for the fault: a parser has built nearly all that it may before it gets there.
	for _, f := range []format{yamlFormat, tomlFormat, jsonFormat} {
		add(f, "lists 201 deep at the end of 31 MiB", "200", func() (string, object) {
			last := section{name: "last", entries: []entry{{key: "deep", value: literal(nest("[", "1", "]", maxDepth+1))}}}
			return inFile(f.write(append(servicesOfSize(f, maxSize-mebibyte), last)))
		})
	}
	add(jsonFormat, "overrides 5000 deep", "200", func() (string, object) {
		return inRequest(jsonFormat, "config_overrides", json.RawMessage(nest(`{"a":`, "1", "}", 5000)))
	})
	add(yamlFormat, "an alias bomb", "alias", func() (string, object) { return inFile(listBomb) })
	add(yamlFormat, "an alias bomb of `<<`", "alias", func() (string, object) { return inFile(mergeBomb) })
	add(yamlFormat, "an alias bomb as a layer", "alias", func() (string, object) {
		return inRequest(yamlFormat, "layers", []string{listBomb})
	})
	add(dialectFormat("sshd"), "a layer with two million items", "million items", func() (string, object) {
		return "", object{"config_overrides": eachInJSON(2_000_000, `{"AllowUsers": [`, `"u§"`, "]}")}
	})
	for _, dense := range denseLists {
		add(dense.format, "31 MiB of digits "+dense.name, "4 million", func() (string, object) {
			return inFile(dense.opening + strings.Repeat(dense.item, (maxSize-mebibyte)/len(dense.item)) + dense.last)
		})
	}
	return append(all, multipliers()...)
}

func (b *bench) limits() {
	const target = 2 * time.Second
	table(fmt.Sprintf("Refusing input beyond a limit; median of %d runs.", b.runs),
		"Input", "Inlay", "Target")
	for _, excess := range excesses() {
		b.row(excess.name, func(dir string) ([]string, error) {
			costs, err := medians(dir, b.runs, excess.job(b.inlay))
			if err != nil {
				return nil, err
			}
			met := costs[0].Wall <= target && costs[0].Peak <= excess.peak*mebibyte
			return []string{costs[0].String(), fmt.Sprintf("%v, %d MiB: %s", target, excess.peak, verdict(met))}, nil
		})
	}
}

func (e excess) job(inlay string) job {
	text, request := e.input()
	job := edit{e.format, text, text, request}.job(inlay)
	job.exitCode = 1
	job.check = func(stdout, file string) error {
		var reply struct{ Msg string }
		if err := json.Unmarshal([]byte(stdout), &reply); err != nil {
			return fmt.Errorf("the reply is not JSON: %w", err)
		}
		if !strings.Contains(reply.Msg, e.limit) {
			return fmt.Errorf("the refusal does not say %q: %.300s", e.limit, reply.Msg)
		}
		if file != text {
			return errors.New("the file was changed")
		}
		return nil
	}
	return job
}
