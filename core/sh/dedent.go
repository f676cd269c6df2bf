package sh

import "strings"

// dedent drops what only lays a script out in the program that holds it.
func dedent(texts []string) []string {
	// lines[i] holds the lines of texts[i]. Past the first text, the first of them
	// only continues the line that a value is on.
	lines := make([][]string, len(texts))
	var starts []*string
	var indents []string
	for i, text := range texts {
		lines[i] = strings.Split(strings.ReplaceAll(text, "\r\n", "\n"), "\n")
		for j, line := range lines[i] {
			if i > 0 && j == 0 {
				continue
			}
			starts = append(starts, &lines[i][j])
			valueFollows := j == len(lines[i])-1 && i < len(texts)-1
			indent := indentOf(line)
			if indent != line || valueFollows {
				indents = append(indents, indent)
			}
		}
	}
	common := commonPrefix(indents)
	for _, line := range starts {
		*line = (*line)[len(commonPrefix([]string{common, *line})):]
	}

	last := lines[len(lines)-1]
	if len(last) > 1 && isBlank(last[len(last)-1]) {
		last[len(last)-1] = ""
	}
	if len(lines[0]) > 1 && isBlank(lines[0][0]) {
		lines[0] = lines[0][1:]
	}
	dedented := make([]string, len(texts))
	for i := range lines {
		dedented[i] = strings.Join(lines[i], "\n")
	}
	return dedented
}

func indentOf(line string) string { return line[:len(line)-len(strings.TrimLeft(line, " \t"))] }

func isBlank(line string) bool { return indentOf(line) == line }

func commonPrefix(texts []string) string {
	if len(texts) == 0 {
		return ""
	}
	prefix := texts[0]
	for _, text := range texts[1:] {
		shared := 0
		for shared < min(len(prefix), len(text)) && prefix[shared] == text[shared] {
			shared++
		}
		prefix = prefix[:shared]
	}
	return prefix
}
