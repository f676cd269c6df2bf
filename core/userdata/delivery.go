package userdata

import (
	"bytes"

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
func (d Delivery) Pack(text string) (Result, error) {
	return d.pack(text, func() string { return "" })
}

// pack calls whatIsLarge only to explain a size error.
func (d Delivery) pack(text string, whatIsLarge func() string) (Result, error) {
	if err := d.check(); err != nil {
		return Result{}, err
	}
	result := Result{Content: text, Bytes: []byte(text)}
	if d.Gzip && text != "" {
		result.Bytes = compress(result.Bytes)
	}
	if over, found := d.excess(len(result.Bytes)); found {
		remedy := "Have the machine download what is large"
		if !d.Gzip && limits[d.Cloud].counts != uncompressed {
			remedy = "Set gzip, or have the machine download what is large"
		}
		return Result{}, place{over.argument}.errorf("the userdata is %s. %s%s.", over.sizes, whatIsLarge(), remedy)
	}
	plain := Delivery{Cloud: d.Cloud, MaxBytes: d.MaxBytes}
	if over, found := plain.excess(len(text)); found {
		result.Warnings = []Warning{{"gzip", "gzip: only the output base64 fits; rendered is " + over.sizes + ", so give the machine base64"}}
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
