package userdata

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/klauspost/compress/gzip"
)

// Delivery says how userdata reaches a machine. Its fields are those of a [Request].
type Delivery struct {
	Gzip     bool
	Cloud    Cloud
	MaxBytes int
}

// Pack compresses and measures finished text, for a machine without cloud-init,
// such as one that runs Bottlerocket, Talos or Ignition. The error is an [*Error].
func (d Delivery) Pack(text string) (Result, error) { return d.pack(text, "") }

// pack puts whatIsLarge into a size error.
func (d Delivery) pack(text, whatIsLarge string) (Result, error) {
	if err := d.check(); err != nil {
		return Result{}, err
	}
	result := Result{Content: text, Bytes: []byte(text)}
	if d.Gzip && text != "" {
		result.Bytes = compress(result.Bytes)
	}
	if argument, sizes := d.excess(len(result.Bytes)); argument != "" {
		remedy := "Have the machine download what is large"
		if !d.Gzip && limits[d.Cloud].counts != uncompressed {
			remedy = "Set gzip, or have the machine download what is large"
		}
		return Result{}, place{argument}.errorf("the userdata is %s. %s%s.", sizes, whatIsLarge, remedy)
	}
	plain := Delivery{Cloud: d.Cloud, MaxBytes: d.MaxBytes}
	if argument, sizes := plain.excess(len(text)); argument != "" {
		result.Warnings = []Warning{{"gzip", "gzip: only the output base64 fits; rendered is " + sizes + ", so give the machine base64", true}}
	}
	return result, nil
}

// compress does not use the standard library, whose bytes move with Go's version.
func compress(data []byte) []byte {
	var out bytes.Buffer
	// The level is valid and a Buffer takes every write, so nothing can fail.
	writer, _ := gzip.NewWriterLevel(&out, gzip.BestCompression)
	_, _ = writer.Write(data)
	_ = writer.Close()
	return out.Bytes()
}

// Cloud names a cloud whose size limit is known.
type Cloud string

// The clouds.
const (
	AWS          Cloud = "aws"
	Azure        Cloud = "azure"
	DigitalOcean Cloud = "digitalocean"
	GCE          Cloud = "gce"
	Hetzner      Cloud = "hetzner"
	OpenStack    Cloud = "openstack"
)

// measure is which form of the userdata a limit applies to.
type measure int

const (
	decoded      measure = iota // the bytes themselves
	encoded                     // their base64
	asText                      // text as it is, and compressed bytes in base64
	uncompressed                // text; compressed bytes cannot be sent
)

type limit struct {
	bytes  int
	counts measure
}

var limits = map[Cloud]limit{
	AWS:          {16 << 10, decoded},
	Azure:        {64<<10 - 1, decoded},
	DigitalOcean: {64 << 10, uncompressed},
	GCE:          {256 << 10, asText},
	Hetzner:      {32 << 10, asText},
	OpenStack:    {64<<10 - 1, encoded},
}

func (d Delivery) check() error {
	cloud, known := limits[d.Cloud]
	switch {
	case d.Cloud != "" && !known:
		return place{"cloud"}.errorf("not one of %v; for another cloud, set max_bytes", slices.Sorted(maps.Keys(limits)))
	case d.MaxBytes < 0:
		return place{"max_bytes"}.errorf("a limit cannot be negative")
	case d.Gzip && cloud.counts == uncompressed:
		return place{"gzip"}.errorf("this cloud takes only plain text; leave gzip off")
	}
	return nil
}

// excess returns the argument whose limit a size is over, or "", and both numbers in words.
func (d Delivery) excess(size int) (argument, sizes string) {
	for i, l := range []limit{limits[d.Cloud], {bytes: d.MaxBytes}} {
		counted, unit := size, "bytes"
		if l.counts == encoded || (l.counts == asText && d.Gzip) {
			counted, unit = base64.StdEncoding.EncodedLen(size), "bytes in base64"
		}
		if l.bytes > 0 && counted > l.bytes {
			return []string{"cloud", "max_bytes"}[i], fmt.Sprintf("%d %s, and the limit is %d", counted, unit, l.bytes)
		}
	}
	return "", ""
}

// whatIsEncoded names the pieces that MIME has made larger, and the cause.
func whatIsEncoded(pieces []piece, packed string) string {
	if len(pieces) == 1 && packed == pieces[0].body {
		return ""
	}
	var causes []string
	for _, p := range pieces {
		if at := strings.IndexFunc(p.body, needsBase64); at >= 0 {
			causes = append(causes, fmt.Sprintf("%s (first on its line %d)", p.name(), lineAt(p.body, at)))
		}
	}
	if len(causes) == 0 {
		return ""
	}
	return "A non-ASCII or control character puts a whole part into base64, which adds a third: remove those in " + strings.Join(causes[:min(len(causes), 3)], ", ") + ". "
}

func lineAt(text string, offset int) int { return strings.Count(text[:offset], "\n") + 1 }

func whatIsLarge(pieces []piece, files map[string]File) string {
	pieceSizes, fileSizes := map[string]int{}, map[string]int{}
	for _, p := range pieces {
		pieceSizes[p.name()] = len(p.body)
	}
	for path, file := range files {
		fileSizes[path] = len(file.Content)
	}
	report := "Largest parts, before encoding: " + largest(pieceSizes) + "."
	if len(files) > 0 {
		report += " Largest files: " + largest(fileSizes) + "."
	}
	return report + " "
}

func largest(sizes map[string]int) string {
	names := slices.SortedFunc(maps.Keys(sizes), func(a, b string) int {
		return cmp.Or(cmp.Compare(sizes[b], sizes[a]), cmp.Compare(a, b))
	})
	names = names[:min(len(names), 3)]
	for i, name := range names {
		names[i] = fmt.Sprintf("%s (%d bytes)", name, sizes[name])
	}
	return strings.Join(names, ", ")
}
