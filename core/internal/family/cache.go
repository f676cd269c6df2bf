package family

import (
	"fmt"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/format/statement"
)

// Files gives those of a machine. See core.Disk.
type Files interface {
	ReadFile(path string) (string, error)
	ReadDir(path string) ([]string, error)
	RealPath(path string) (string, error)
}

// Disk is a [Cache], or embeds one to lay other content over it.
type Disk interface {
	Files
	cache() *Cache
}

// Cache holds what was made of some files, so that many requests for one family do not each read it all.
type Cache struct {
	Files
	// spend is that of core.NewCache. It is nil for a lone request, whose files may change at any time: only their parses are kept.
	spend    func(lines int)
	parses   map[cacheKey]*parse
	families map[cacheKey]Family
}

// cacheKey has the real path of a file, or the text of a plan.
type cacheKey struct {
	dialect *statement.Dialect
	name    string
}

// NewCache returns an empty one.
func NewCache(files Files, spend func(lines int)) *Cache {
	return &Cache{files, spend, map[cacheKey]*parse{}, map[cacheKey]Family{}}
}

func (c *Cache) cache() *Cache { return c }

// Forget drops the families, since a file has changed.
func (c *Cache) Forget() { clear(c.families) }

// parse is what a dialect makes of a text.
type parse struct {
	content string
	file    format.File
	view    *statement.View
	entries []statement.Entry
	err     error
	// weight counts the entries, and a long one as several.
	weight int
}

// parse returns that of the file at a real path.
func (f *Finder) parse(realPath string, file File) *parse {
	if f.Disk == nil {
		return f.parseAnew(file)
	}
	parses, key := f.Disk.cache().parses, cacheKey{f.Dialect, realPath}
	if parses[key] == nil || parses[key].content != file.Content {
		parses[key] = f.parseAnew(file)
	}
	return parses[key]
}

func (f *Finder) parseAnew(file File) *parse {
	p := &parse{content: file.Content}
	if p.file, p.err = f.Open(file); p.err != nil {
		return p
	}
	p.view = statement.NewView(p.file.Document, format.Options{})
	p.entries, p.err = p.view.Entries()
	p.weight = len(p.entries)
	for _, entry := range p.entries {
		if entry.Value != nil {
			p.weight += len(entry.Value.Text) / 32
		}
	}
	return p
}

// walkOnce is [walker.walk], unless the request for another member has done that.
func (w *walker) walkOnce(sources []statement.Source) {
	if w.finder.Disk == nil || w.finder.Disk.cache().spend == nil {
		w.walk(sources)
		return
	}
	cache, key := w.finder.Disk.cache(), cacheKey{w.finder.Dialect, fmt.Sprintf("%q %#v", w.main, sources)}
	// A walk is the same for each member only if it sees nothing but the cache's files.
	onDisk, err := cache.ReadFile(w.own.Path)
	isShared := w.finder.Disk == Disk(cache) && err == nil && onDisk == w.own.content
	if known, has := cache.families[key]; has && isShared {
		known.finder, known.own = w.finder, w.own
		*w.Family = known
	} else {
		w.walk(sources)
	}
	if isShared {
		cache.families[key] = *w.Family
	}
	cache.spend(w.weight)
}
