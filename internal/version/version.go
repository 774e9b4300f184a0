// Package version tells which build of tracereplay is running.
package version

import "runtime/debug"

const module = "github.com/tracereplay/tracereplay"

// String returns the module's version, as the Go tool stamped it.
func String() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, m := range append(info.Deps, &info.Main) {
			if m.Path == module && m.Version != "" {
				return m.Version
			}
		}
	}
	return "(devel)"
}
