package cli

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/inlay-config/inlay/core"
	"github.com/inlay-config/inlay/core/value"
	"github.com/inlay-config/inlay/internal/keypath"
	"github.com/inlay-config/inlay/internal/request"
	"github.com/inlay-config/inlay/internal/suggest"
)

func getCommand() *cobra.Command {
	c := &cobra.Command{
		Use:   "get FILE [KEY]",
		Short: "Print a value",
		Example: `inlay get app.yaml server.port
inlay get app.yaml 'users[0]'
inlay get --effective /etc/ssh/sshd_config PasswordAuthentication`,
		Long: `It prints a scalar as it is, and anything else as JSON. With no KEY it prints
the whole file's data. For a key that is absent it prints nothing, and exits 2.`,
		SuggestFor:        []string{"read", "show", "print", "cat"},
		Args:              cobra.MatchAll(operands(1, 2), fileFirst),
		ValidArgsFunction: completeKeys("", 1),
		RunE: func(c *cobra.Command, args []string) error {
			args = append(args, keypath.Root)
			return (&invocation{Command: c, file: args[0]}).get(args[1])
		},
	}
	c.Flags().Bool("effective", false, "read all the files that the program reads")
	addKeyFlags(c, false)
	completeFlags(c)
	return c
}

// inspection returns the request to read the file, and write nothing.
func (in *invocation) inspection() (request.Request, error) {
	r, err := in.request(false)
	if err == nil {
		r.Jobs[0].Inspect, r.Jobs[0].Effective = true, isOn(in.Command, "effective")
	}
	return r, err
}

func (in *invocation) get(key string) error {
	if key == "" {
		return errors.New("KEY is empty; name a key, or leave it out for the whole file")
	}
	r, err := in.inspection()
	if err != nil {
		return err
	}
	r.Jobs[0].Key = key
	results, err := in.run(r)
	switch {
	case err != nil:
		return err
	case results[0].Missing:
		return fmt.Errorf("%s does not exist", in.file)
	case len(results[0].Values) == 0:
		if isTerminal(os.Stderr) {
			say(absent(key, results[0].Job.Merge))
		}
		return errNo
	}
	var output bytes.Buffer
	for _, found := range results[0].Values {
		if err := write(&output, found); err != nil {
			return err
		}
		output.WriteByte('\n')
	}
	return emit(output.String())
}

func write(output *bytes.Buffer, v value.Value) error {
	if v.Kind() == value.KindString {
		output.WriteString(v.Text())
		return nil
	}
	encoded, err := v.MarshalJSON()
	if err == nil && isTerminal(os.Stdout) {
		return json.Indent(output, encoded, "", "  ")
	}
	output.Write(encoded)
	return err
}

// absent tells a person that a key is not there, and which one may have been meant.
func absent(key string, document core.Request) string {
	keys, _ := core.Keys(document) // with none there is no hint
	meant, found := suggest.Meant(key, keys)
	for i := 0; i < len(keys) && !found; i++ {
		meant, found = keys[i], strings.HasSuffix(keys[i], "."+key)
	}
	if !found || meant == key {
		return "there is no such key"
	}
	return "there is no such key; did you mean " + meant + "?"
}

func isTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }
