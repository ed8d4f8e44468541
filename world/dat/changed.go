package dat

import (
	"io/fs"
	"os"
)

// Changed lists the files that have been rewritten, replaced, added or removed since the set was opened.
func (s *Set) Changed() (changed []File) {
	f, _ := openFolder(s.dir) // one that cannot be listed holds no files
	for file := range fileCount {
		var now fs.FileInfo
		if path, err := f.locate(file); err == nil {
			now, _ = os.Stat(path)
		}
		if !untouched(s.opened[file], now) {
			changed = append(changed, file)
		}
	}
	return changed
}

func untouched(was, now fs.FileInfo) bool {
	if was == nil || now == nil {
		return was == now
	}
	return os.SameFile(was, now) && was.Size() == now.Size() && was.ModTime().Equal(now.ModTime())
}
