package safefile

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/inlay-config/inlay/internal/safefile/chattr"
)

// stage prepares and validates what the writes have set. It changes none of the files.
func (b *Batch) stage(ctx context.Context) error {
	err := each(b.targets, (*target).compare)
	if err != nil || b.dryRun {
		return err
	}
	replaced := b.targetsThat(func(t *target) bool { return t.replaced })
	validated := slices.ContainsFunc(replaced, func(t *target) bool { return len(t.validators) > 0 })
	steps := []func(*target) error{(*target).stage}
	if validated {
		// A validator may read the other drafts, so all are written before it and checked after it.
		steps = append(steps, func(t *target) error { return t.validate(ctx) }, (*target).checkDraft)
	}
	for _, step := range append(steps, b.backUp) {
		if err := each(replaced, step); err != nil {
			return err
		}
	}
	// Nothing can fail after the last change, so that needs no way back.
	changed := b.targetsThat(func(t *target) bool { return t.changed })
	return each(changed[:max(len(changed)-1, 0)], (*target).keepForUndo)
}

func (b *Batch) targetsThat(holds func(*target) bool) []*target {
	return slices.DeleteFunc(slices.Clone(b.targets), func(t *target) bool { return !holds(t) })
}

// compare works out whether the writes, taken together, change the file.
func (t *target) compare() (err error) {
	if !t.written {
		return nil
	}
	if t.replaced, err = t.oldDiffersFrom(t.content); err != nil {
		return err
	}
	t.changed = t.replaced || t.want != t.current || t.ownerPending
	if t.changed && t.current.Flags&chattr.Sealing&^t.flags.Named() != 0 {
		return fmt.Errorf("%s is immutable or append-only: clear that with chattr, or name the flag in attributes", t.path)
	}
	return nil
}

func (t *target) stage() (err error) {
	t.draft, err = t.writeDraft(strings.NewReader(t.content), t.want, t.model)
	switch {
	case t.mayRewrite(err):
		return nil
	case err != nil:
		return t.suggestUnsafeWrites(err)
	}
	return t.draft.recordMetadata()
}

func (t *target) validate(ctx context.Context) (err error) {
	d := t.draft
	if d == nil && len(t.validators) > 0 {
		// Content that cannot be staged beside the file is validated elsewhere.
		if d, err = t.newDraft(os.TempDir()); err != nil {
			return err
		}
		defer d.discard()
		if _, err := d.WriteString(t.content); err != nil {
			return explain("write", d.Name(), err)
		}
		if err := d.recordMetadata(); err != nil {
			return err
		}
	}
	for _, validator := range t.validators {
		if err := runValidator(ctx, validator, d.Name(), t.path); err != nil {
			return err
		}
	}
	if d != t.draft {
		return d.check(t.content, t.path)
	}
	return nil
}

func (t *target) checkDraft() error {
	if t.draft == nil {
		return nil
	}
	return t.draft.check(t.content, t.path)
}
