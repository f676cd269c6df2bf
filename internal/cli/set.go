package cli

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/inlay-config/inlay/core"
	"github.com/inlay-config/inlay/core/value"
	"github.com/inlay-config/inlay/internal/keypath"
)

func setCommand() *cobra.Command {
	c := &cobra.Command{
		Use:   "set FILE KEY=VALUE...",
		Short: "Set values",
		Example: `inlay set /etc/ssh/sshd_config PasswordAuthentication=no MaxAuthTries=3
inlay set app.yaml server.port=8443 'users[name=app].shell=/bin/false'
inlay set app.yaml 'server.names:=["a.example", "b.example"]'
inlay set .env --from-env TOKEN=API_TOKEN`,
		Long: `A VALUE is data. It takes the type of the value that it replaces, if it spells
one. For a new key, true, false and numbers are typed. KEY:=JSON gives any data,
or a directive such as {"$default": 1}.`,
		SuggestFor:        []string{"edit", "put", "update", "write"},
		Args:              cobra.MatchAll(operands(1, 0), fileFirst),
		ValidArgsFunction: completeKeys("=", 0),
	}
	c.Flags().Bool("string", false, "take each VALUE as text")
	c.Flags().StringArray("from-env", nil, "`KEY=NAME` takes the value from that variable")
	c.Flags().StringArray("from-file", nil, "`KEY=PATH` takes the value from that file")
	return editing(c, fillSet)
}

func fillSet(in *invocation, args []string, merge *core.Request) error {
	fromEnv, _ := in.Flags().GetStringArray("from-env")
	fromFile, _ := in.Flags().GetStringArray("from-file")
	for _, source := range []struct {
		name, form  string
		assignments []string
		read        func(string) (string, error)
	}{
		{"argument", "KEY=VALUE", args, nil},
		{"--from-env", "KEY=NAME", fromEnv, readVariable},
		{"--from-file", "KEY=PATH", fromFile, in.readValue},
	} {
		for i, assignment := range source.assignments {
			edit, err := editOf(assignment, source.form, source.read, !isOn(in.Command, "string"))
			if err != nil {
				return fmt.Errorf("%s: %w", nth(source.name, i), err)
			}
			merge.Edits = append(merge.Edits, edit)
		}
	}
	if len(merge.Edits) == 0 {
		return fmt.Errorf("usage: inlay %s; see inlay help set", in.Use)
	}
	return nil
}

// nth names an argument by its place, since its text may be a secret.
func nth(name string, index int) string {
	if name == "argument" {
		return fmt.Sprintf("argument %d after the file", index+1)
	}
	return fmt.Sprintf("%s number %d", name, index+1)
}

// editOf reads KEY=TEXT or KEY:=TEXT. With read, the text only says where the value is.
func editOf(assignment, form string, read func(string) (string, error), isTyped bool) (edit core.Edit, err error) {
	key, text, found := keypath.Cut(assignment)
	switch {
	case !strings.Contains(assignment, "="):
		return edit, fmt.Errorf("it must be %s, with no blank around the =", form)
	case !found:
		return edit, fmt.Errorf("it must be %s, with each quote and bracket of the key closed", form)
	}
	if read != nil {
		if text, err = read(text); err != nil {
			return edit, err
		}
	}
	key, isJSON := strings.CutSuffix(key, ":")
	if !isJSON {
		// A new secret is text, even if it happens to be all digits.
		return core.Edit{Key: key, Value: value.String(text), KeepType: isTyped, GuessType: read == nil}, nil
	}
	data, err := value.FromJSON([]byte(text))
	if err != nil {
		return edit, fmt.Errorf("%w; for text, write = in place of :=", err)
	}
	return core.Edit{Key: key, Value: data}, nil
}

// readVariable does not quote the name, since KEY=$NAME is an easy slip that puts the secret there.
func readVariable(name string) (string, error) {
	text, isSet := os.LookupEnv(name)
	if !isSet {
		return "", errors.New("no such variable is set; export it, and give its name without a $")
	}
	return text, nil
}

// readValue drops the line end of a file of one line, as echo and editors add it.
func (in *invocation) readValue(path string) (string, error) {
	text, err := in.readFile(path)
	if line, rest, found := strings.Cut(text, "\n"); found && rest == "" {
		text = strings.TrimSuffix(line, "\r")
	}
	return text, err
}
