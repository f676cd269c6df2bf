package core_test

import (
	"errors"
	"fmt"

	"github.com/inlay-config/inlay/core"
	"github.com/inlay-config/inlay/core/value"
)

func ExampleRender() {
	overrides, _ := value.FromJSON([]byte(`{"port": 8443, "motd": "Staff only.\nSessions are logged.\n"}`))
	result, err := core.Render(core.Request{
		Format:    core.YAML,
		Content:   "port: 80  # public\nmode: 0640\n",
		Overrides: overrides,
	})
	if err != nil {
		panic(err)
	}
	fmt.Print(result.Content)
	for _, change := range result.Changes {
		fmt.Println(change.Action, change.Path)
	}
	// Output:
	// port: 8443  # public
	// mode: 0640
	// motd: |
	//   Staff only.
	//   Sessions are logged.
	// set port
	// add motd
}

func ExampleRender_layers() {
	site, _ := value.FromJSON([]byte(`{"Service": {"Environment": {"$append": ["B=2"]}}}`))
	result, err := core.Render(core.Request{
		Format:  core.INI,
		Content: "[Service]\nEnvironment=A=1\n#User=root\n",
		Layers:  []value.Value{site, value.String("[Service]\nUser=app\n")},
	})
	if err != nil {
		panic(err)
	}
	fmt.Print(result.Content)
	// Output:
	// [Service]
	// Environment=A=1
	// Environment=B=2
	// #User=root
	// User=app
}

func ExampleRender_placeholders() {
	result, err := core.Render(core.Request{
		Format:  core.YAML,
		Content: "endpoints: '{{ ips }}'\n",
		Vars:    value.Map(value.Entry{Key: "ips", Value: value.List(value.String("192.0.2.2"), value.String("192.0.2.3"))}),
	})
	if err != nil {
		panic(err)
	}
	fmt.Print(result.Content)
	// Output:
	// endpoints:
	//   - 192.0.2.2
	//   - 192.0.2.3
}

func ExampleRead() {
	reading, err := core.Read(core.Request{Format: "sshd", Content: "Port 22\nPermitRootLogin no\npermitrootlogin yes\n"})
	if err != nil {
		panic(err)
	}
	root, _ := reading.Data.Get("PermitRootLogin")
	fmt.Println(root.Text())
	// Output: no
}

func ExampleError() {
	_, err := core.Render(core.Request{Format: core.TOML, Name: "app.toml", Content: "user = 'app'\npassword = hunter2\n"})
	if refusal, ok := errors.AsType[*core.Error](err); ok {
		fmt.Println(refusal.Line, refusal.Syntax)
		fmt.Println(refusal)
	}
	// Output:
	// 2 true
	// app.toml, line 2: not valid TOML: a value is malformed, or a string lacks its quotes; correct it, or check config_type
}

func ExampleSameData() {
	request := core.Request{Format: core.JSON}
	fmt.Println(core.SameData(request, `{"a": 1, "b": 2}`, `{"b":2,"a":1} // sorted otherwise`))
	fmt.Println(core.SameData(request, `{"a": 1}`, `{"a": "1"}`))
	// Output:
	// true
	// false
}

func ExampleEdit() {
	result, err := core.Render(core.Request{
		Format:  core.YAML,
		Content: "users:\n  - name: app\n    uid: 1000  # fixed\n",
		Edits:   []core.Edit{{Key: "users[name=app].uid", Value: value.String("1001"), KeepType: true}},
	})
	fmt.Println(result.Content, err)
	// Output:
	// users:
	//   - name: app
	//     uid: 1001  # fixed
	//  <nil>
}

func ExampleGet() {
	found, err := core.Get(core.Request{Format: "sshd", Content: "permitrootlogin no\n"}, "PermitRootLogin")
	fmt.Println(found.Values[0].Text(), err)
	// Output: no <nil>
}
