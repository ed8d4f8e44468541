package login

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"portalscope/world/dat"
)

// installs are where the game is put, on a Windows drive. A * is any folder.
var installs = []string{
	"Turbine/Asheron's Call",
	"Program Files (x86)/Turbine/Asheron's Call",
	"Program Files/Turbine/Asheron's Call",
	"ACE/Dats",
}

// prefixes are where Wine and the programs built on it keep their drives, under the home folder.
var prefixes = []string{
	".wine",
	".local/share/wineprefixes/*",
	"Games/*", // Lutris
	".local/share/lutris/prefixes/*",
	".local/share/bottles/bottles/*",
	".var/app/com.usebottles.bottles/data/bottles/bottles/*",
	".steam/steam/steamapps/compatdata/*/pfx",
	"Library/Containers/com.isaacmarovitz.Whisky/Bottles/*",
	"Library/Application Support/CrossOver/Bottles/*",
}

// FindDats lists the folders that hold the game's files, the likeliest first.
func FindDats() (found []string) {
	user, _ := os.UserHomeDir()
	var drives []string
	if runtime.GOOS == "windows" {
		drives = []string{os.Getenv("SystemDrive") + `\`, `C:\`, `D:\`}
	}
	drives = append(drives, expand(os.Getenv("WINEPREFIX"), "drive_c")...)
	for _, prefix := range prefixes {
		drives = append(drives, expand(user, prefix+"/drive_c")...)
	}
	candidates := []string{DatsAtHand()}
	for _, drive := range drives {
		for _, install := range installs {
			candidates = append(candidates, expand(drive, install)...)
		}
	}
	candidates = append(candidates, expand(user, "Documents/Asheron's Call")...)

	var seen []os.FileInfo
	for _, dir := range slices.DeleteFunc(candidates, func(dir string) bool { return !HasDats(dir) }) {
		if info, err := os.Stat(dir); err == nil && !slices.ContainsFunc(seen, func(other os.FileInfo) bool { return os.SameFile(info, other) }) {
			seen, found = append(seen, info), append(found, dir)
		}
	}
	return found
}

// DatsAtHand is the working folder or the program's own, if it holds the game's files.
// That is where the original client looks, and where launchers start it.
func DatsAtHand() string {
	if dir, err := os.Getwd(); err == nil && HasDats(dir) {
		return dir
	}
	if program, err := os.Executable(); err == nil && HasDats(filepath.Dir(program)) {
		return filepath.Dir(program)
	}
	return ""
}

// HasDats reports whether a folder has the first of the game's files.
func HasDats(dir string) bool { return len(expand(dir, dat.PortalFile.String())) > 0 }

// expand lists what a pattern names under a folder, in any letter case.
func expand(dir, pattern string) (paths []string) {
	first, rest, deeper := strings.Cut(pattern, "/")
	entries, _ := os.ReadDir(dir) // what cannot be read holds nothing for us
	for _, entry := range entries {
		switch path := filepath.Join(dir, entry.Name()); {
		case first != "*" && !strings.EqualFold(entry.Name(), first):
		case deeper:
			paths = append(paths, expand(path, rest)...)
		default:
			paths = append(paths, path)
		}
	}
	return paths
}
