//go:build unix

package files

import (
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

func TestAPipeIsWrittenInto(t *testing.T) {
	for name, write := range writers {
		pipe := filepath.Join(t.TempDir(), "pipe")
		must(t, syscall.Mkfifo(pipe, 0o600))
		reader, err := os.OpenFile(pipe, os.O_RDONLY|syscall.O_NONBLOCK, 0)
		must(t, err)
		defer reader.Close()
		must(t, write(pipe, []byte("report")))
		got := make([]byte, 16)
		n, _ := reader.Read(got)
		if info, _ := os.Lstat(pipe); string(got[:n]) != "report" || info.Mode().Type() != fs.ModeNamedPipe {
			t.Errorf("%s: the reader got %q, and the path is now %v", name, got[:n], info.Mode())
		}
	}
}
