package safefile

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"syscall"
	"time"
)

// inode identifies a file or a directory, whatever it is called.
type inode struct{ device, number uint64 }

func inodeOf(info fs.FileInfo) inode {
	stat := info.Sys().(*syscall.Stat_t)
	return inode{uint64(stat.Dev), stat.Ino} //nolint:unconvert // Dev's type differs between systems
}

func (a inode) compare(b inode) int {
	return cmp.Or(cmp.Compare(a.device, b.device), cmp.Compare(a.number, b.number))
}

// lock takes every lock, in the order of their inodes. All batches agree on that
// order, so none can wait for another that waits for it.
//
// The holder before may have renamed another file into place. So lock starts
// again for each writer that got there first, up to far more than any play has hosts.
func (b *Batch) lock(ctx context.Context) error {
	moved := ""
	for range 100_000 {
		if err := b.findTargets(); err != nil {
			return err
		}
		for _, next := range slices.SortedFunc(maps.Keys(b.locks), inode.compare) {
			if b.dryRun {
				break
			}
			if err := waitForLock(ctx, b.locks[next]); err != nil {
				return err
			}
		}
		stale := slices.IndexFunc(b.targets, func(t *target) bool { return !t.sameFile() || !t.sameContent() })
		if stale < 0 {
			return nil
		}
		moved = b.targets[stale].path
		b.unlock()
	}
	return fmt.Errorf("%s never stops changing: stop what writes to it, then try again", moved)
}

// share takes over an open file that is to be locked. It returns the batch's one
// handle for that inode, since a second would wait for the first.
func (b *Batch) share(handle *os.File, info fs.FileInfo) *os.File {
	if first, found := b.locks[inodeOf(info)]; found {
		handle.Close()
		return first
	}
	b.locks[inodeOf(info)] = handle
	return handle
}

func (b *Batch) unlock() {
	for _, t := range b.targets {
		t.close()
	}
	for _, handle := range b.locks {
		handle.Close()
	}
	b.targets = nil
	clear(b.places)
	clear(b.locks)
}

func tryLock(handle *os.File) error {
	return syscall.Flock(int(handle.Fd()), syscall.LOCK_EX|syscall.LOCK_NB)
}

// lockPatience is how long one holder may keep the lock.
const lockPatience = 2 * time.Minute

// waitForLock goes without a lock on a file system that has none.
func waitForLock(ctx context.Context, handle *os.File) error {
	deadline := time.After(lockPatience)
	for pause := time.Millisecond; ; pause = min(2*pause, 50*time.Millisecond) {
		if err := tryLock(handle); !isAny(err, syscall.EWOULDBLOCK, syscall.EINTR) {
			return nil
		}
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-deadline:
			return fmt.Errorf("another process has kept %s locked for %v: let it finish, then try again", handle.Name(), lockPatience)
		}
	}
}
