package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// family is where a program keeps the file to edit, and the others that it reads.
type family struct {
	dialect, path, include string
	// dropIn has a %d for each file's number.
	dropIn string
}

var families = []family{
	{"sshd", "etc/ssh/sshd_config", "Include sshd_config.d/*.conf\n", "etc/ssh/sshd_config.d/%d.conf"},
	{"sysctl", "etc/sysctl.d/00-site.conf", "", "etc/sysctl.d/%d.conf"},
	{"php", "etc/php/8.2/cli/php.ini", "", "etc/php/8.2/cli/conf.d/%d.ini"},
}

const (
	familySize = 20
	// Debian's sshd_config has 3.2 KB, of which a handful of lines are settings and the rest comments.
	stockSize, stockSettings = 3200, 8
)

func (b *bench) family() {
	runs := 10 * b.runs
	table(fmt.Sprintf("One edit among %d files of %d bytes, each with %d settings; median of %d runs.", familySize, stockSize, stockSettings, runs),
		"Dialect", "A lone file", "In the family", "Ratio", "At most 2")
	for _, f := range families {
		b.row(f.dialect+", family", func(dir string) ([]string, error) {
			costs, err := medians(dir, runs, f.job(b.inlay, 1), f.job(b.inlay, familySize))
			if err != nil {
				return nil, err
			}
			times := ratio(costs[1].Wall, costs[0].Wall)
			return []string{costs[0].String(), costs[1].String(), fmt.Sprintf("%.1f", times), verdict(times <= 2)}, nil
		})
	}
}

// stock returns a file that is mostly comments. Its first key is the given one.
func stock(f format, first string, number int) string {
	settings := section{name: "Service", comment: "Settings"}
	for i := range stockSettings {
		settings.entries = append(settings.entries, entry{key: cmp.Or(first, fmt.Sprint("key", number, "x", i)), value: "old"})
		first = ""
	}
	const comment = "# What the next setting does.\n"
	text := f.write([]section{settings})
	return strings.Repeat(comment, (stockSize-len(text))/len(comment)) + text
}

// job edits one of so many files. The last of the others has a conflict, whose warning shows that they were read.
func (f family) job(inlay string, size int) job {
	syntax := dialectFormat(f.dialect)
	before := f.include + stock(syntax, "asked", 0)
	var overrides any = newWord
	for _, step := range slices.Backward(syntax.path("Service", "asked")) {
		overrides = object{step: overrides}
	}
	request := object{"root": ".", "path": "/" + f.path, "config_type": f.dialect, "config_overrides": overrides}
	last := fmt.Sprintf(f.dropIn, 10+size-1)
	j := requestJob(inlay, request, f.path, before, func(reply, got string) error {
		if got != strings.Replace(before, "old", newWord, 1) || strings.Contains(reply, last) != (size > 1) {
			return errors.New("the file or the warning is not the expected one")
		}
		return nil
	})
	for i := 1; i < size; i++ {
		j.files[fmt.Sprintf(f.dropIn, 10+i)] = stock(syntax, "", i)
	}
	if size > 1 {
		j.files[last] = stock(syntax, "asked", size)
	}
	return j
}
