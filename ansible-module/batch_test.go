package main

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"
)

func batch(defaults object, items ...object) object {
	request := object{"files": append([]object{}, items...)}
	maps.Copy(request, defaults)
	return request
}

// column returns one key of each file's reply, as JSON.
func column(reply object, key string) string {
	var values []any
	for _, file := range reply["files"].([]any) {
		values = append(values, file.(object)[key])
	}
	return encoded(values)
}

func TestBatch(t *testing.T) {
	path := oldFile(t)
	one, two := beside(path, "one.yaml"), beside(path, "two.yaml")
	request := batch(object{"mode": "0600", "backup": true, "skip_missing": true},
		write(one, nil), edit(path, object{"mode": "0640"}), write(two, object{"mode": nil}), edit(beside(path, "no/file.yaml"), nil))

	check := maps.Clone(request)
	check["_ansible_check_mode"], check["_ansible_diff"] = true, true
	reply := succeeds(t, call(check), true)
	equal(t, "diffs", strings.Count(column(reply, "diff"), `"after":`+encoded(newText)), 3)
	untouched(t, path)

	reply = succeeds(t, call(request), true)
	equal(t, "changed", column(reply, "changed"), "[true,true,true,false]")
	equal(t, "skipped", column(reply, "skipped"), "[null,null,null,true]")
	equal(t, "mode", column(reply, "mode"), `["0600","0640","0644",null]`)
	holds(t, reply["files"].([]any)[1].(object)["backup_file"].(string), oldText)
	for _, file := range []string{one, path, two} {
		holds(t, file, newText)
	}
	entries, err := os.ReadDir(filepath.Dir(path))
	must(t, err)
	equal(t, fmt.Sprint(entries), len(entries), 4)

	succeeds(t, call(request), false)
	must(t, os.Remove(two))
	equal(t, "changed", column(succeeds(t, call(request), true), "changed"), "[false,false,true,false]")
	equal(t, "no files", encoded(succeeds(t, call(batch(nil)), false)), `{"changed":false,"files":[]}`)
}

func TestFailedBatchChangesNothing(t *testing.T) {
	first, last := oldFile(t), oldFile(t)
	for _, c := range []struct {
		item object
		says string
	}{
		{edit(last, object{"validate": "false %s"}), "failed to validate the new content of " + last},
		{edit(last, object{"config_overrides": []any{1}}), "files[2]: config_overrides"},
		{edit(last, object{"owner": "no-such-user"}), last},
		{edit(beside(last, "missing.yaml"), nil), "files[2]: " + beside(last, "missing.yaml")},
		{edit(last, object{"validate": script(t, "meddle", `for draft in `+beside(first, ".inlay-*")+`; do : >"$draft"; done`) + " %s"}), "must only read"},
	} {
		fresh := edit(beside(first, "new/file.yaml"), object{"create": true})
		fails(t, call(batch(object{"backup": true}, edit(first, nil), fresh, c.item)), c.says)
		untouched(t, first)
		untouched(t, last)
	}
}

func TestItemsForOneFileApplyInTurn(t *testing.T) {
	for _, name := range []string{"app.yaml", "new.yaml"} {
		path := beside(oldFile(t), name)
		directory := filepath.Join(t.TempDir(), "link")
		must(t, os.Symlink(filepath.Dir(path), directory))
		request := batch(nil,
			write(path, object{"mode": "0600", "validate": "grep -q more %s"}),
			object{"path": filepath.Join(directory, name), "config_overrides": object{"more": 1}, "mode": "g+r"},
			write(path, object{"force": false}),
			object{"src": path, "dest": beside(path, "copy.yaml"), "mode": "preserve"})
		equal(t, "changed", column(succeeds(t, call(request), true), "changed"), "[true,true,false,true]")
		for _, file := range []string{path, beside(path, "copy.yaml")} {
			holds(t, file, newText+"more: 1\n")
			equal(t, "mode", modeOf(t, file), "0640")
		}
		equal(t, "changed again", column(succeeds(t, call(request), false), "changed"), "[false,false,false,false]")
	}
}

func TestBatchWithSeveralNamesForAFile(t *testing.T) {
	path := oldFile(t)
	hard, soft := beside(path, "hard.yaml"), beside(path, "soft.yaml")
	must(t, os.Link(path, hard))
	must(t, os.Symlink("app.yaml", soft))
	fails(t, call(batch(nil, write(soft, nil), edit(soft, nil))), "follow")
	succeeds(t, call(batch(nil, edit(hard, nil), edit(path, nil), edit(soft, object{"config_overrides": object{"more": 1}}))), true)
	holds(t, hard, newText)
	holds(t, path, newText+"more: 1\n")
}

func TestBatchSeesTheLinksThatItReplaces(t *testing.T) {
	for _, rooted := range []bool{false, true} {
		m := newMachine(t, files{"/a.yaml": "-> b.yaml", "/b.yaml": "-> c.yaml", "/c.yaml": oldText, "/early.yaml": "-> new.yaml"})
		at, defaults := m.path, object{}
		if rooted {
			at, defaults = func(name string) string { return name }, object{"root": m.root}
		}
		fails(t, call(batch(defaults, write(at("/b.yaml"), nil), edit(at("/a.yaml"), nil))), "files[1]", "earlier item", "/b.yaml itself")
		fails(t, call(batch(defaults, write(at("/new.yaml"), nil), edit(at("/early.yaml"), object{"create": true}))), "/new.yaml itself")
		m.changed(nil)
		succeeds(t, call(batch(defaults, write(at("/b.yaml"), nil), object{"src": at("/a.yaml"), "dest": at("/copy.yaml")})), true)
		m.changed(files{"/b.yaml": newText, "/copy.yaml": newText})
	}
}

func TestBatchRunsOutOfDescriptors(t *testing.T) {
	path := oldFile(t)
	var items []object
	for i := range 10 {
		items = append(items, edit(beside(path, fmt.Sprint(i, "/a.yaml")), object{"create": true, "validate": "true %s"}))
	}
	// Each limit runs out at another step: at the locks, the drafts or the validator.
	for limit := 12; ; limit++ {
		reply := replyTo(t, call(batch(nil, items...), "sh", "-c", fmt.Sprintf(`ulimit -n %d; exec "$0"`, limit)))
		if reply["failed"] != true && limit > 20 {
			break
		}
		equal(t, encoded(reply), strings.Contains(encoded(reply), "ulimit -n"), true)
		untouched(t, path)
	}
}

// The last item would fail, so the message tells whether it was reached.
func TestInterruptStopsTheRendering(t *testing.T) {
	path, source := oldFile(t), filepath.Join(t.TempDir(), "big.yaml")
	must(t, os.WriteFile(source, []byte(strings.Repeat("- {a: 1}\n", 50_000)), 0o644))
	items := slices.Repeat([]object{{"src": source, "dest": beside(path, "new") + "/", "read": true}}, 50)
	command := call(batch(nil, append(items, edit(beside(path, "new/b.yaml"), object{"create": true, "config_type": "json", "schema": "false"}))...))
	var reply strings.Builder
	command.Stdout = &reply
	ended := start(t, command)
	for err := os.ErrNotExist; err != nil && len(ended) == 0; {
		_, err = os.Stat(beside(path, "new")) // made just before the rendering
	}
	must(t, command.Process.Signal(syscall.SIGTERM))
	<-ended
	equal(t, reply.String(), strings.Contains(reply.String(), "signal"), true)
	untouched(t, path)
}

func TestBatchHasOneBudget(t *testing.T) {
	path := oldFile(t)
	source := filepath.Join(t.TempDir(), "big")
	must(t, os.WriteFile(source, []byte(strings.Repeat("#", 10<<20)), 0o644))
	var items []object
	for i := range 1000 {
		items = append(items, object{"dest": beside(path, fmt.Sprint(i))})
	}
	fails(t, call(batch(object{"src": source, "_inlay_any_text": true}, items...)), "files[6]", "64 MiB")
	untouched(t, path)
}

// Each writer names the files, old and new, in an order of its own.
func TestOverlappingBatchesLoseNoUpdate(t *testing.T) {
	one, two := oldFile(t), oldFile(t)
	paths := []string{one, two, beside(one, "a.yaml"), beside(one, "b.yaml"), beside(two, "c.yaml"), beside(two, "deep/d.yaml")}
	random := rand.New(rand.NewPCG(1, 2))
	var writers []<-chan error
	for writer := range 16 {
		var items []object
		for _, i := range random.Perm(len(paths)) {
			items = append(items, object{"path": paths[i]})
		}
		writers = append(writers, start(t, call(batch(object{"create": true, "config_overrides": object{fmt.Sprint("key_", writer): true}}, items...))))
	}
	for _, ended := range writers {
		must(t, <-ended)
	}
	for _, path := range paths {
		content, err := os.ReadFile(path)
		must(t, err)
		equal(t, "keys in "+path, strings.Count(string(content), "key_"), 16)
	}
}

// Each signal comes at a random moment after the writing has begun. After a kill
// each file is whole. After an interrupt all are old or all new, with nothing beside them.
func TestBatchIsSignalled(t *testing.T) {
	for _, signal := range []syscall.Signal{syscall.SIGKILL, syscall.SIGTERM, syscall.SIGQUIT} {
		random, outcomes, window := rand.New(rand.NewPCG(1, 2)), map[bool]int{}, time.Millisecond
		for range 40 {
			path := oldFile(t)
			var items []object
			for i := range 10 {
				items = append(items, edit(beside(path, fmt.Sprint(i, ".yaml")), nil))
				must(t, os.WriteFile(items[i]["path"].(string), []byte(oldText), 0o644))
			}
			command := call(batch(nil, items...))
			ended := start(t, command)
			if awaitDraft(path, ended) {
				time.Sleep(time.Duration(random.Int64N(int64(window))))
				_ = command.Process.Signal(signal)
			}
			<-ended
			texts := map[string]int{}
			for _, item := range items {
				content, err := os.ReadFile(item["path"].(string))
				must(t, err)
				texts[string(content)]++
			}
			equal(t, "whole files", texts[oldText]+texts[newText], len(items))
			if left, _ := filepath.Glob(beside(path, ".inlay-*")); signal != syscall.SIGKILL && (len(texts) != 1 || left != nil) {
				t.Fatalf("an interrupt left %v and %v", texts, left)
			}
			done := texts[oldText] == 0
			outcomes[done]++
			window = map[bool]time.Duration{true: max(window/2, time.Microsecond), false: window * 3 / 2}[done]
		}
		if outcomes[true] == 0 || outcomes[false] == 0 {
			t.Errorf("%v did not fall on both sides of the renames: %v", signal, outcomes)
		}
	}
}
