package packet

import (
	"bytes"
	"encoding/binary"
	"strings"
)

// AuthPassword is the kind of login that carries a password, the only one that ACE takes.
const AuthPassword = 2

// MaxPassword is the longest password, in bytes, whose length fits the byte that ACE skips.
const MaxPassword = 255

// Login is the LoginRequest header, which travels alone.
type Login struct {
	Version string
	Auth    uint32
	Stamp   uint32 // the client's clock when it began to log in
	Account string
	Secret  Secret // the password or ticket, in clear
}

// Secret is a password on its way through a datagram. It prints as a placeholder.
type Secret []byte

func (Secret) String() string { return "[password]" }

// GoString hides the secret from the %#v verb.
func (s Secret) GoString() string { return s.String() }

const authFlagActAs = 2 // a second account name follows

func (l *Login) code(c *cursor) {
	c.text(&l.Version)
	lengthAt := c.at
	c.span(4) // the length of the rest, which ACE does not check
	var flags uint32
	c.u32(&l.Auth)
	c.u32(&flags)
	c.u32(&l.Stamp)
	c.text(&l.Account)
	if flags&authFlagActAs != 0 {
		c.text(new(string))
	}
	c.counted(new([]byte)) // key exchange data, always empty
	var secret []byte      // begins with its own length
	if len(l.Secret) > 0 {
		secret = append([]byte{byte(len(l.Secret))}, l.Secret...)
	}
	c.counted(&secret)
	if !c.reading {
		binary.LittleEndian.PutUint32(c.data[lengthAt:], uint32(c.at-lengthAt-4))
		return
	}
	if len(secret) > 0 {
		l.Secret = secret[1:]
	}
	c.span(len(c.data) - c.at) // some clients pad
}

// WithoutPassword returns datagram itself unless it is a login. Of a login it
// returns a copy with no password, not even its length, and a sound checksum.
func WithoutPassword(datagram []byte) []byte {
	if len(datagram) < HeaderSize || !Flags(binary.LittleEndian.Uint32(datagram[4:])).Has(LoginRequest) {
		return datagram
	}
	var p Packet
	if _, err := p.Parse(datagram); err != nil {
		return bytes.Clone(datagram[:HeaderSize]) // the password could be anywhere in the rest
	}
	p.Login.Secret = nil
	p.Login.Account, _, _ = strings.Cut(p.Login.Account, ":") // some launchers join the two
	return p.Append(nil, 0)
}
