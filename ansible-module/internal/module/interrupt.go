package module

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"syscall"
)

// listenForInterrupt returns a context that a signal ends, from when listening is closed.
// Go starts two threads to listen, which takes as long as a small edit, so the two overlap.
func listenForInterrupt() (ctx context.Context, listening <-chan struct{}) {
	ctx, cancel := context.WithCancelCause(context.Background())
	ready := make(chan struct{})
	go func() {
		signals := make(chan os.Signal, 1)
		signal.Notify(signals, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
		close(ready)
		cancel(fmt.Errorf("%v signal received", <-signals))
	}()
	return ctx, ready
}
