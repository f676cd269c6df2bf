package cli

import (
	"regexp"
	"strconv"
	"strings"
)

// rewordedError is an error in the words of the command line.
type rewordedError struct {
	error
	message string
}

func (e rewordedError) Error() string { return e.message }
func (e rewordedError) Unwrap() error { return e.error }

func (in *invocation) reworded(err error) error {
	return rewordedError{err, in.renamePlace(in.reword(err.Error()))}
}

// phrases are those in which a message speaks of a request, each followed by what to say instead.
// They are whole phrases, since a file or a key may be called root or mode.
var phrases = []string{
	"set create to start it, or skip_missing to leave it out", "give --create to start it, or --skip-missing to leave it out",
	"create and skip_missing exclude each other: set one of them to false", "--create and --skip-missing exclude each other: give one of them",
	"create needs path; glob finds", "--create needs one file's name; --glob finds",
	"create needs path; a missing dest is", "--create is for a file that is edited in place; a missing --dest is",
	"skip_missing needs path, the file to edit if it is there", "--skip-missing is for a file that is edited in place",
	"conflicts: resolve changes files, so it needs path or dest", "--conflicts resolve changes files, so it needs one to write",
	"conflicts goes by", "--conflicts goes by",
	"list_extend would grow the lists in path", "--list-extend would grow the file's lists",
	"mode: preserve needs src", "--mode preserve needs a FILE",
	"no file is written without dest or path, so this has no effect:", "no file is written, so this has no effect:",
	"path holds a * and names no file; for every file that matches, give it as glob", "FILE holds a * and names no file; for every file that matches, add --glob",
	"name the file yourself with path", "name the file yourself",
	"which a JSON reply cannot carry: convert it, or give dest", "which only a file or stdin may have: convert it, or give it on stdin",
	"config_type is needed", "--type is needed",
	"set it to yaml, ini", "give yaml, ini",
	"so set that if", "so give that if",
	"set config_type to its dialect", "give its dialect as --type",
	"set config_type to the file's dialect", "give the file's dialect as --type",
	"set config_type to ", "use --type ",
	"check config_type", "check --type",
	"takes a config_type", "takes a format",
	"effective is for INI", "--effective is for INI",
	"set conflicts to ", "use --conflicts ",
	"turn backup off", "leave out --backup",
	"only unsafe_writes", "only --unsafe-writes",
	"set unsafe_writes", "add --unsafe-writes",
	"set default_section", "give --default-section",
	"set ini_multilines", "add --ini-multilines",
	"set ignore_none_type", "add --ignore-none-type",
	"or ignore_nulls", "or --ignore-nulls",
	"split_commas: false", "--split-commas=false",
	"yml_multilines: true", "--yml-multilines",
	"name the flag in attributes", "name the flag in --attributes",
	"validate must only", "--validate must only",
	"run validate for", "run --validate for",
	"; see stdout and stderr", "",
	"inside root that", "inside --root that",
	"with variable_start_string", "with --variable-start-string",
	"vars has no", "--vars has no",
	"for example with become", "for example with sudo",
}

// directives are for the commands that spare their user a layer.
var directives = []string{
	"use $delete: true", "leave out --comment",
	"use $delete", "use inlay delete",
	"add $separator", "add --separator",
	"use $separator", "use inlay append --separator",
	"a list directive needs", "this command needs",
	"set it with $replace", "set it with KEY:=JSON",
	"set a list with $replace", "set a list with KEY:=JSON",
	"position; add $before or $after", "position; give it to inlay merge, in a layer with $before or $after",
	"$delete needs a key above it", "inlay delete needs a key",
	"pick one with $by or $match", "pick one by a key of its own, as in Connector[@port=8080]",
	"pick one with $by and $merge", "pick one by a key of its own, as in server[server_name=shop.example].root",
	"a row is a map of its columns", "give a row as a line to inlay merge, or to inlay set as in [address=192.0.2.1].names=web; the columns here are",
	"give a list, with an item for each argument", `give a list with an item for each argument, as in KEY:='["a", "b"]'`,
}

// reword makes a message name flags, where it names the keys of a request.
func (in *invocation) reword(message string) string {
	message = strings.NewReplacer(phrases...).Replace(message)
	if in.layerFiles == nil {
		message = strings.NewReplacer(directives...).Replace(message)
	}
	if before, keys, found := strings.Cut(message, "so this has no effect: "); found {
		return before + "so this has no effect: --" + strings.ReplaceAll(flagName(keys), ", ", ", --")
	}
	return message
}

// renamePlace rewords the input that an error starts with. With --glob, the name of a file stands before that.
func (in *invocation) renamePlace(message string) string {
	if at := regexp.MustCompile(`(?:^|: )((edits|layers)\[(\d+)\])[,:]`).FindStringSubmatchIndex(message); at != nil {
		index, _ := strconv.Atoi(message[at[6]:at[7]])
		place := nameOf(in.file)
		if message[at[4]:at[5]] == "layers" && index < len(in.layerFiles) {
			place = nameOf(in.layerFiles[index])
		} else if at[2] > 0 {
			return message[:at[0]] + message[at[3]:]
		}
		return message[:at[2]] + place + message[at[3]:]
	}
	first := message[:max(strings.IndexAny(message, " ,:"), 0)]
	if first == in.file {
		return message
	}
	if first == "content" || first == "key" {
		return nameOf(in.file) + message[len(first):]
	}
	for _, f := range keyFlags {
		if first == f.key {
			return "--" + flagName(f.key) + message[len(first):]
		}
	}
	return message
}
