// Package usage marks errors that lie in how a command was called, so that they exit with status 2.
package usage

import (
	"errors"
	"fmt"
)

type wrongUsage struct{ error }

func (w wrongUsage) Unwrap() error { return w.error }

// Errorf is fmt.Errorf for wrong usage.
func Errorf(format string, args ...any) error {
	return wrongUsage{fmt.Errorf(format, args...)}
}

// Mark makes err, which may be nil, one of wrong usage.
func Mark(err error) error {
	if err == nil {
		return nil
	}
	return wrongUsage{err}
}

// Is reports whether err is one of wrong usage.
func Is(err error) bool {
	return errors.As(err, new(wrongUsage))
}
