package lint

import (
	"context"
	"errors"
	"io"

	"portalscope/net/capture"
)

// Read judges a capture to its end. What came before an error has been judged too.
func (l *Linter) Read(ctx context.Context, reader *capture.Reader) error {
	defer l.Finish()
	reader.OnPacket = l.Packet
	for ctx.Err() == nil {
		m, err := reader.Next()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		l.Message(m)
	}
	return ctx.Err()
}
