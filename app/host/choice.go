package host

import (
	"context"
	"errors"
	"os"
	"strings"

	"portalscope/app/internal/follow"
	"portalscope/net/capture"
)

// Connection is one of a capture's or a relay's, as a user chooses among them.
type Connection = follow.Connection

var errOnePlayer = errors.New("a recording has only one player: a # chooses among those of a capture")

// FileOf is a path without the #WHO that chooses among a capture's connections.
func FileOf(path string) string {
	file, _ := cutChoice(path)
	return file
}

// cutChoice leaves alone a file whose own name has a #.
func cutChoice(path string) (file, who string) {
	at := strings.LastIndexByte(path, '#')
	if at < 0 || exists(path) || !exists(path[:at]) {
		return path, ""
	}
	return path[:at], path[at+1:]
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// ListConnections reads a capture to its end.
func ListConnections(ctx context.Context, reader *capture.Reader) ([]Connection, error) {
	return follow.List(ctx, reader)
}

// Connections lists those of the opened capture or the watched relay. It is empty for anything else.
func (h *Host) Connections() []Connection {
	if h.Watching() {
		return h.feed.Connections()
	}
	return h.overview.connections
}
