package core

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/inlay-config/inlay/core/value"
)

// merged returns the reading of a request's result, on which it must then change nothing.
func merged(t rapid.TB, request Request) Reading {
	t.Helper()
	reading, err := Read(request)
	if err != nil {
		t.Fatalf("%s %s onto %q: %v", show(value.List(request.Layers...)), show(request.Overrides), request.Content, err)
	}
	if (reading.Content == request.Content) != (len(reading.Changes) == 0) && len(request.Layers) == 0 {
		t.Fatalf("%q became %q with the changes %v", request.Content, reading.Content, reading.Changes)
	}
	request.Content = reading.Content
	if again, err := Render(request); err != nil || again.Content != reading.Content || len(again.Changes) > 0 {
		t.Fatalf("a second run of %s turned %q into %q, %v, %v", show(request.Overrides), reading.Content, again.Content, again.Changes, err)
	}
	return reading
}

func expectData(t rapid.TB, got, want value.Value) {
	t.Helper()
	if !reflect.DeepEqual(plain(got), plain(want)) {
		t.Fatalf("got %s, want %s", show(got), show(want))
	}
}

func with(maps ...value.Value) value.Value {
	var entries []value.Entry
	for _, m := range maps {
		entries = append(entries, m.Entries()...)
	}
	return value.Map(entries...)
}

func stringList(texts []string) value.Value {
	items := make([]value.Value, len(texts))
	for i, text := range texts {
		items[i] = value.String(text)
	}
	return value.List(items...)
}

// frames hold the text of a file before and after the value of its key k.
var frames = map[Format][2]string{
	YAML:         {"# top\nfirst:   'one'  # 1\nk: ", "\nlast: [ 2 ]\n"},
	TOML:         {"# top\nfirst   = 'one'  # 1\nk = ", "\nlast = [ 2 ]\n"},
	JSON:         {"// top\n{\"first\":   1, \"k\": ", ",\n \"last\": [ 2 ]}\n"},
	"shell":      {"# top\nfirst='one'  # 1\nk=", "\nlast=\"$first\"\n"},
	"properties": {"# top\nfirst : one\nk=", "\nlast   2\n"},
}

// framed returns a file of this format in which k has the value.
func framed(t rapid.TB, kind Format, v value.Value) string {
	return merged(t, Request{Format: kind, Content: frames[kind][0] + `""` + frames[kind][1], Overrides: one("k", v)}).Content
}

// mergedInFrame returns what k holds once the directives are merged, which must leave its neighbours alone.
func mergedInFrame(t rapid.TB, kind Format, old, directives value.Value) (value.Value, []Change) {
	reading := merged(t, Request{Format: kind, Content: framed(t, kind, old), Overrides: one("k", directives)})
	if !strings.HasPrefix(reading.Content, strings.TrimSuffix(frames[kind][0], " ")) || !strings.HasSuffix(reading.Content, frames[kind][1]) {
		t.Fatalf("other bytes changed in %q", reading.Content)
	}
	k, _ := reading.Data.Get("k")
	return k, reading.Changes
}

func embedding(kind Format, layer value.Value) value.Value {
	return with(one("$as", value.String(string(kind))), one("$merge", layer))
}

func TestAsIsAMergeOfTheString(t *testing.T) {
	check(t, func(t *rapid.T) {
		a := &author{T: t}
		a.kind = pick(a, YAML, TOML, JSON, INI)
		_, layer, _ := a.document()
		text := a.text()
		want := merged(t, Request{Format: a.kind, Content: text, Overrides: layer}).Result
		directives := embedding(a.kind, layer)
		if a.sometimes() {
			between := pick(a, YAML, TOML, JSON)
			text, directives = framed(t, between, value.String(text)), embedding(between, one("k", directives))
			want.Content = merged(t, Request{Format: between, Content: text, Overrides: one("k", value.String(want.Content))}).Content
			got, _ := mergedInFrame(t, pick(a, YAML, TOML, JSON), value.String(text), directives)
			if !SameData(Request{Format: between}, got.Text(), want.Content) {
				t.Fatalf("got %q, want the data of %q", got.Text(), want.Content)
			}
			return
		}
		outer := pick(a, YAML, TOML, JSON)
		if text != "" && text != byteOrderMark && !strings.Contains(text+want.Content, "\r") && a.sometimes() {
			outer = pick[Format](a, "shell", "properties")
		}
		got, changes := mergedInFrame(t, outer, value.String(text), directives)
		expectData(t, got, value.String(want.Content))
		for i := range want.Changes {
			want.Changes[i].Path = slices.Concat(Path{"k"}, want.Changes[i].Path)
		}
		if !reflect.DeepEqual(changes, want.Changes) {
			t.Fatalf("got the changes %v, want %v", changes, want.Changes)
		}
	})
}

// setting returns a layer that sets one key, in a section where the format needs one.
func setting(kind Format, v value.Value) value.Value {
	if known, has := map[Format]value.Value{"modprobe": one("install key", v), "sudoers": one("Defaults", one("key", v))}[kind]; has {
		return known
	}
	flat, err := Render(Request{Format: kind, Overrides: one("key", value.String("a"))})
	if err != nil || strings.HasPrefix(flat.Content, "[") {
		return one("main", one("key", v))
	}
	return one("key", v)
}

func TestAsInEveryPairOfFormats(t *testing.T) {
	// A table of rows has no key to hold a document.
	withKeys := slices.DeleteFunc(Formats(), func(kind Format) bool {
		if !slices.Contains(dialects(), kind) {
			return false
		}
		sample, _ := Read(Request{Format: kind, Content: dialectSample(t, kind)})
		return sample.Data.Kind() == value.KindList
	})
	for _, outer := range withKeys {
		for _, inner := range withKeys {
			t.Run(fmt.Sprint(outer, "/", inner), func(t *testing.T) {
				document := func(word string) value.Value {
					text := merged(t, Request{Format: inner, Overrides: setting(inner, value.String(word))}).Content
					if inner == JSON {
						return value.String(strings.Join(strings.Fields(text), ""))
					}
					if (outer.IsFreeForm() || outer == XML) && needsLastNewline(inner) {
						return value.String(text)
					}
					return value.String(strings.TrimSuffix(text, "\n"))
				}
				options := Options{INIMultilines: new(true)}
				request := Request{Format: outer, Overrides: setting(outer, embedding(inner, setting(inner, value.String("new")))), Options: options}
				before, err := Render(Request{Format: outer, Overrides: setting(outer, document("old")), Options: options})
				if err != nil { // the outer format has no way to hold this text
					if _, err := Render(request); err == nil {
						t.Error("$as wrote what cannot be set")
					}
					return
				}
				request.Content = before.Content
				replacing := setting(outer, one("$replace", document("new")))
				want := merged(t, Request{Format: outer, Content: before.Content, Overrides: replacing, Options: options})
				if got := merged(t, request); got.Content != want.Content || got.Content == before.Content {
					t.Errorf("%q became %q, want %q", before.Content, got.Content, want.Content)
				}
			})
		}
	}
}

// flags returns a few strings with these names.
func (a *author) flags(names ...string) (flags []string) {
	for range a.below(5) {
		flags = append(flags, pick(a, names...)+pick(a, "", "=1", "=2", "=x=y"))
	}
	return flags
}

// referenceByName is $by: "=" at its plainest.
func referenceByName(old, removed, given []string) (result []string) {
	given = slices.Clone(given)
	named := func(flag string) func(string) bool {
		return func(other string) bool { return strings.Split(other, "=")[0] == strings.Split(flag, "=")[0] }
	}
	gone := slices.Concat(removed, given)
	for _, flag := range old {
		if i := slices.IndexFunc(given, named(flag)); i >= 0 {
			result, given = append(result, given[i]), slices.Delete(given, i, i+1)
		} else if !slices.ContainsFunc(gone, named(flag)) {
			result = append(result, flag)
		}
	}
	return append(result, given...)
}

func TestNamedAndSeparatedItems(t *testing.T) {
	check(t, func(t *rapid.T) {
		a := &author{T: t}
		old, removed, given := a.flags("--a", "b", "no", "D", "e"), a.flags("D", "e"), a.flags("--a", "b", "no", "f")
		want := referenceByName(old, removed, given)
		directives := with(one("$by", value.String("=")), one("$remove", stringList(removed)), one("$merge", stringList(given)))
		if a.sometimes() {
			added := a.flags("g")
			directives = with(directives, one("$append", stringList(added)))
			want = append(want, texts(value.List(missing(value.List(), stringList(added))...))...)
		}
		got, _ := mergedInFrame(t, pick(a, YAML, TOML, JSON), stringList(old), directives)
		expectData(t, got, stringList(want))

		separator := pick(a, ",", ", ", " ", ":", "\n")
		directives = with(directives, one("$separator", value.String(separator)))
		got, _ = mergedInFrame(t, pick(a, YAML, TOML, JSON), value.String(strings.Join(old, separator)), directives)
		expectData(t, got, value.String(strings.Join(want, separator)))
	})
}

// There are enough documents and layers for the merge to search by its catalogue.
func TestAddingRemovingAndMatchingDocuments(t *testing.T) {
	check(t, func(t *rapid.T) {
		a := &author{T: t}
		identity := func(i int) value.Value { return one("meta", one("id", value.Int(int64(i)))) }
		request := Request{Format: YAML}
		var want []value.Value
		var untouched []string
		for i := range 20 {
			text := fmt.Sprintf("meta: { id: %d }%s\n", i, a.note("#"))
			request.Content, want = request.Content+"---\n"+text, append(want, identity(i))
			named := a.below(3) > 0 && i > 1
			if !named {
				untouched = append(untouched, text)
			}
		}
		// Each document is named once by its id, and perhaps again by a mark that it got.
		for _, i := range rapid.Permutation([]int{2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23}).Draw(t, "order") {
			if slices.ContainsFunc(untouched, func(text string) bool { return strings.Contains(text, fmt.Sprintf(" %d }", i)) }) {
				request.Layers = append(request.Layers, one("$match", identity(i)))
				continue
			}
			at := slices.IndexFunc(want, func(v value.Value) bool { return show(v) == show(identity(i)) })
			match, mark := one("$match", identity(i)), one("mark", value.Int(int64(i)))
			if a.sometimes() {
				request.Layers = append(request.Layers, with(match, one("$delete", value.Bool(true))))
				want = slices.Delete(want, max(at, 0), at+1)
				continue
			}
			if at < 0 {
				at, want = len(want), append(want, identity(i))
			}
			want[at] = with(want[at], mark, one("seen", value.Bool(true)))
			request.Layers = append(request.Layers,
				with(match, one("$default", identity(i))), with(match, mark), with(one("$match", mark), one("seen", value.Bool(true))))
		}
		reading := merged(t, request)
		expectData(t, value.List(reading.Documents...), value.List(want...))
		for _, text := range untouched {
			if !strings.Contains(reading.Content, "---\n"+text) {
				t.Fatalf("%q is not in %q", text, reading.Content)
			}
		}
	})
}

func TestDirectivesSeeTheAnchorsOfTheirLayer(t *testing.T) {
	check(t, func(t *rapid.T) {
		a := &author{T: t}
		list := func() string {
			return "[" + pick(a, "*v", "*w", "p") + ", " + pick(a, "*v", "*w", "q", "r") + "]"
		}
		content := fmt.Sprintf("v: &v p\nbase: &base {w: &w q, l: %s}\nl: %s\ncopy: *base\nheir: {<<: *base}\n", list(), list())
		word := func() value.Value { return value.String(pick(a, "p", "q", "r")) }
		edit := func() value.Value {
			return one("l", one(pick(a, "$append", "$prepend", "$remove"), value.List(word())))
		}
		steps := []value.Value{
			with(one("v", word()), one("base", one("w", word()))),
			with(edit(), one(pick(a, "copy", "heir"), edit())),
		}
		want, err := Read(Request{Format: YAML, Content: content, Layers: steps})
		if err != nil {
			t.Fatal(err)
		}
		layer := value.Map(rapid.Permutation(with(steps...).Entries()).Draw(t, "order")...)
		expectData(t, merged(t, Request{Format: YAML, Content: content, Overrides: layer}).Data, want.Data)
	})
}

func TestMergingWhatWasReadWithKeysLikeDirectives(t *testing.T) {
	check(t, func(t *rapid.T) {
		a := &author{T: t, keys: []string{"a", "$delete", "$replace", "$default", "$match", "$append", "$apend", "$by", "$as", "$merge", "$raw"}}
		a.kind = pick(a, YAML, TOML, JSON)
		written, err := Render(Request{Format: a.kind, Data: a.table(func() value.Value { return a.data(3, false) })})
		if err != nil {
			t.Fatal(err)
		}
		a.checkReadingMergesBack(written.Content)
	})
}
