package host

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// accountHeld is how long ACE goes on holding an account after its client's goodbye,
// with a margin. A login in that time is refused as a second one, and restarts it.
const accountHeld = 2500 * time.Millisecond

// goodbye is the path of an empty file whose time is when an account last left a
// server. It is a file because the next login is often another process's.
type goodbye string

func goodbyeIn(dir string, w *World) goodbye {
	sum := sha256.Sum256([]byte(strings.ToLower(w.Server + "\n" + w.Account)))
	return goodbye(filepath.Join(dir, fmt.Sprintf("%x", sum[:8])))
}

// remaining is how much longer the server will hold the account.
func (g goodbye) remaining(now time.Time) time.Duration {
	info, err := os.Stat(string(g))
	if err != nil {
		return 0
	}
	return min(max(accountHeld-now.Sub(info.ModTime()), 0), accountHeld) // the clock may have been put back
}

func (g goodbye) await(ctx context.Context) error {
	select {
	case <-time.After(g.remaining(time.Now())):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// note records a goodbye, and clears away those that no longer matter. Errors are
// ignored: without the file, a hasty login is refused in words.
func (g goodbye) note() {
	dir := filepath.Dir(string(g))
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if old := goodbye(filepath.Join(dir, entry.Name())); old == g || old.remaining(time.Now()) == 0 {
			_ = os.Remove(string(old))
		}
	}
	_ = os.MkdirAll(dir, 0o700)
	_ = os.WriteFile(string(g), nil, 0o600)
}
