package link

import (
	"crypto/subtle"
	"errors"
	"fmt"
	"io"
)

// Password holds a password that can be sent in a login and nothing else: it
// prints as a placeholder and refuses to be marshalled. The zero value is empty.
type Password struct {
	// A closure, because fmt and loggers reach unexported fields by reflection.
	reveal func() string
}

// NewPassword wraps text.
func NewPassword(text string) Password { return Password{func() string { return text }} }

// Empty reports whether there is no password.
func (p Password) Empty() bool { return p.text() == "" }

// Equal reports whether two passwords are the same.
func (p Password) Equal(other Password) bool {
	return subtle.ConstantTimeCompare([]byte(p.text()), []byte(other.text())) == 1
}

func (p Password) text() string {
	if p.reveal == nil {
		return ""
	}
	return p.reveal()
}

// Format prints a placeholder, whatever the verb.
func (Password) Format(f fmt.State, _ rune) { _, _ = io.WriteString(f, "[password]") }

// MarshalText always fails, so that a struct holding a password cannot be saved by mistake.
func (Password) MarshalText() ([]byte, error) {
	return nil, errors.New("a password is never written out")
}
