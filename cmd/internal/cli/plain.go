package cli

import (
	"fmt"
	"io"
	"strings"
	"unicode"
)

// escapes spells out the characters that steer a terminal, in the way that JSON would too.
var escapes = func() *strings.Replacer {
	pairs := []string{"\r\n", "\r\n"}
	for r := range rune(0xA0) {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			pairs = append(pairs, string(r), fmt.Sprintf(`\u%04x`, r))
		}
	}
	return strings.NewReplacer(pairs...)
}()

// Plain passes text on so that another player's words in it stay words.
func Plain(to io.Writer) io.Writer { return &plainWriter{to: to} }

type plainWriter struct {
	to   io.Writer
	held string // a last byte whose meaning depends on the next
}

func (w *plainWriter) Write(p []byte) (int, error) {
	text := w.held + string(p)
	w.held = ""
	if strings.HasSuffix(text, "\r") || strings.HasSuffix(text, "\xc2") {
		text, w.held = text[:len(text)-1], text[len(text)-1:]
	}
	if _, err := io.WriteString(w.to, escapes.Replace(text)); err != nil {
		return 0, err
	}
	return len(p), nil
}
