//go:build js

// Command wasm is the core as @inlay/pulumi loads it.
package main

import (
	"syscall/js"

	"github.com/inlay-config/inlay/pulumi/internal/bridge"
)

func main() {
	js.Global().Set("inlay", js.FuncOf(func(_ js.Value, args []js.Value) any {
		return bridge.Call(args[0].String(), args[1].String(), args[2].String())
	}))
	select {}
}
