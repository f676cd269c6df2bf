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
	sent := []byte(text)
	if d.Gzip && text != "" {
		sent = compress(sent)
	}
	if err := d.checkSize(len(sent), whatIsLarge); err != nil {
		return Result{}, err
	}
	return Result{Content: text, Bytes: sent}, nil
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
