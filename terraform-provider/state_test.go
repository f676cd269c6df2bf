package main

import (
	"path/filepath"
	"testing"
)

func TestStateOfTheFirstReleaseOpensWhole(t *testing.T) {
	type resource struct {
		Address, Type, Name string
		Values              map[string]any
		Instances           []struct{ Attributes map[string]any }
	}
	underBothTools(t, func(w *workspace) {
		state := readFile(w.T, "testdata/state-v0", filepath.Base(w.Name())+".json")
		w.write("terraform.tfstate", state)
		w.configure(readFile(w.T, "testdata/state-v0/main.tf"))

		shown := decode[struct {
			Values struct {
				Root struct{ Resources []resource } `json:"root_module"`
			}
		}](w.T, w.run("show", "-json")).Values.Root.Resources
		stored := decode[struct{ Resources []resource }](w.T, state).Resources
		w.equal("resources", []int{len(stored), len(shown)}, []int{3, 3})
		for i, old := range stored {
			for name, want := range old.Instances[0].Attributes {
				if dynamic, ok := want.(map[string]any); ok && dynamic["type"] != nil {
					want = dynamic["value"]
				}
				w.equal(shown[i].Address+"."+name, shown[i].Values[name], want)
			}
		}
		w.run("plan", "-detailed-exitcode")
	})
}
