// Package home owns what Portalscope keeps on a user's machine: where the folders
// are, the settings file, and how such files are replaced without being lost.
package home

import (
	"fmt"
	"os"
	"path/filepath"

	"portalscope/app/internal/document"
)

// Folders says where things are kept. None exists until something is written there.
type Folders struct {
	Config string // settings, keys, saved servers, layouts, recordings and patches
	Cache  string // what can be lost: the sample world and the goodbyes
}

// Find returns $PORTALSCOPE_HOME, or else the system's usual places. A user with
// no home folder gets one under the temporary folder.
func Find() Folders {
	if dir := os.Getenv("PORTALSCOPE_HOME"); dir != "" {
		return Folders{Config: dir, Cache: filepath.Join(dir, "cache")}
	}
	under := func(usual func() (string, error)) string {
		dir, err := usual()
		if err != nil {
			return Spare()
		}
		return filepath.Join(dir, "portalscope")
	}
	return Folders{Config: under(os.UserConfigDir), Cache: under(os.UserCacheDir)}
}

// Spare is the user's folder under the temporary one, for when their own cannot be written.
func Spare() string { return filepath.Join(os.TempDir(), fmt.Sprintf("portalscope-%d", os.Getuid())) }

// Layouts is the folder of the user's changed layouts.
func (f Folders) Layouts() string { return filepath.Join(f.Config, "layouts") }

// Recordings is the folder of bug files, screenshots and exported timelines.
func (f Folders) Recordings() string { return filepath.Join(f.Config, "recordings") }

// Patches is the folder of what servers have patched. Recordings need it, so it is no cache.
func (f Folders) Patches() string { return filepath.Join(f.Config, "patches") }

// Goodbyes is the folder that says which servers were left in the last few seconds.
func (f Folders) Goodbyes() string { return filepath.Join(f.Cache, "goodbyes") }

// WriteFile replaces a file in one step, so that a crash or a full disk leaves the old one whole.
func WriteFile(path string, data []byte) error { return document.WriteFile(path, data) }

// SetAside renames a damaged file to a name that no earlier one has, and returns that name.
func SetAside(path string) (string, error) { return document.SetAside(path) }
