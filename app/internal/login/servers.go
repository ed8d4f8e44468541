// Package login owns what a user needs to get into a server: the saved servers and accounts,
// the community's list of servers, passwords in the system's keyring, and the finding of the
// game's files.
package login

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"portalscope/app/home"
	"portalscope/app/internal/document"
	"portalscope/app/internal/plaintext"
	"portalscope/world/kit/slice"
)

// maxServers is twenty times the community's list.
const maxServers = 1000

// Server is a saved server.
type Server struct {
	ID      string // in the community's list; empty for one that the user added
	Name    string
	Address string // HOST:PORT

	Description, Emulator, Type, Status, Website, Discord string

	Dats          string   // its own folder of DAT files, if it needs one
	ClientVersion string   // its own login version, if it needs one
	Accounts      []string // the last used first

	table *document.Table // where it stands in the file
}

// Key tells a server from the others. An address alone does not: a listed server may move.
func (s *Server) Key() string { return cmp.Or(s.ID, s.Address) }

type field struct {
	key   string
	value *string
}

func (s *Server) fields() []field {
	return []field{
		{"name", &s.Name}, {"address", &s.Address}, {"id", &s.ID}, {"description", &s.Description}, {"emulator", &s.Emulator},
		{"type", &s.Type}, {"status", &s.Status}, {"website", &s.Website}, {"discord", &s.Discord},
		{"dats", &s.Dats}, {"client_version", &s.ClientVersion},
	}
}

var hostName = regexp.MustCompile(`^[a-z0-9_]([a-z0-9_.-]{0,251}[a-z0-9.])?$`)

// ParseAddress reads HOST or HOST:PORT, and writes it the one way in which it is stored.
func ParseAddress(text string) (string, error) {
	const usualPort = "9000"
	text = strings.ToLower(strings.TrimSpace(text))
	host, port, err := net.SplitHostPort(text)
	if err != nil {
		host, port = strings.Trim(text, "[]"), usualPort
	}
	host, port = strings.TrimSpace(host), strings.TrimSpace(port)
	if ip, err := netip.ParseAddr(host); (err != nil || ip.Zone() != "") && !hostName.MatchString(host) || strings.Contains(text, "/") {
		return "", fmt.Errorf("an address is HOST or HOST:PORT, not %.60q", text)
	}
	const lastPort = 65534 // a server uses the next one up too
	n, err := strconv.Atoi(port)
	if err != nil || n < 1 || n > lastPort {
		return "", fmt.Errorf("a port is a whole number from 1 to %d, not %.20q", lastPort, port)
	}
	return net.JoinHostPort(host, strconv.Itoa(n)), nil
}

// Book is the content of servers.toml. It never holds a password.
type Book struct {
	Servers   []Server
	Last      string   // the Key of the server that was last played on
	InKeyring []string // the Accounts whose passwords the keyring has; it is asked about no others
}

// Find returns the server with a Key or, failing that, with that address, or nil.
func (b *Book) Find(key string) *Server {
	found := slice.Pointer(b.Servers, func(s Server) bool { return s.Key() == key })
	if address, err := ParseAddress(key); found == nil && err == nil {
		return slice.Pointer(b.Servers, func(s Server) bool { return s.Address == address })
	}
	return found
}

// Played puts an account first on its server, and makes that the last one.
func (b *Book) Played(key, account string) {
	if s := b.Find(key); s != nil {
		b.Last, s.Accounts = s.Key(), append([]string{account}, without(s.Accounts, account)...)
	}
}

// Forget takes an account off a server.
func (b *Book) Forget(key, account string) {
	if s := b.Find(key); s != nil {
		s.Accounts = without(s.Accounts, account)
	}
}

// Remove takes a server out.
func (b *Book) Remove(key string) {
	b.Servers = slices.DeleteFunc(b.Servers, func(s Server) bool { return s.Key() == key })
}

// Keeps reports whether an account's password was given to the keyring.
func (b *Book) Keeps(a Account) bool { return slices.Contains(b.InKeyring, a.String()) }

// SetKept notes that the keyring has an account's password, or no longer has.
func (b *Book) SetKept(a Account, kept bool) {
	if !kept {
		b.InKeyring = without(b.InKeyring, a.String())
	} else if !b.Keeps(a) {
		b.InKeyring = append(slices.Clip(b.InKeyring), a.String())
	}
}

func without(names []string, name string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(other string) bool { return strings.EqualFold(other, name) })
}

const (
	serverTable  = "server"
	keyLast      = "last_server"
	keyInKeyring = "in_keyring"
	keyAccounts  = "accounts"
)

func bookFile(folders home.Folders) document.File {
	return document.File{
		Path: filepath.Join(folders.Config, "servers.toml"), Version: 1,
		Comment: "Portalscope's saved servers and accounts. Passwords are never kept here.",
	}
}

// Load reads the saved servers, with a sentence for each thing that was wrong.
func Load(folders home.Folders) (b Book, problems []string) {
	problems = bookFile(folders).Read(func(d *document.Document) { b = readBook(d) })
	return b, problems
}

func readBook(d *document.Document) (b Book) {
	for _, e := range d.Top.Entries {
		switch strings.ToLower(e.Key) {
		case keyLast:
			b.Last = e.Value
		case keyInKeyring:
			b.InKeyring = listOf(e)
		default:
			d.Fault(e.Line, fmt.Errorf("there is no key %.40q here; a server stands under [[%s]]", e.Key, serverTable))
		}
	}
	seen := map[string]bool{}
	for _, t := range d.Tables {
		s, err := readServer(d, t)
		switch {
		case err != nil:
			d.Fault(t.Line, err)
		case seen[s.Key()]:
			d.Fault(t.Line, fmt.Errorf("the server %.60q is here twice", s.Key()))
		default:
			b.Servers, seen[s.Key()] = append(b.Servers, s), true
		}
	}
	return b
}

func listOf(e document.Entry) []string {
	if e.IsList {
		return e.List
	}
	return []string{e.Value}
}

func readServer(d *document.Document, t *document.Table) (s Server, err error) {
	if t.Name != serverTable {
		return s, fmt.Errorf("a server stands under [[%s]], not [%.40s]", serverTable, t.Name)
	}
	s.table = t
	fields, known := s.fields(), []string{keyAccounts}
	for _, f := range fields {
		known = append(known, f.key)
	}
	for _, e := range t.Entries {
		switch i := slices.Index(known, strings.ToLower(e.Key)); {
		case i == 0:
			s.Accounts = listOf(e)
		case i > 0:
			*fields[i-1].value = e.Value
		case strings.EqualFold(e.Key, "password"):
			d.Fault(e.Line, errors.New("a password is never read from a file: take it out, and let the login screen keep it in the keyring"))
		case strings.EqualFold(e.Key, "port"): // to go on would be to log in somewhere else
			return s, errors.New(`this server is left out: its port belongs in its address, as in "HOST:PORT"`)
		default:
			d.Fault(e.Line, fmt.Errorf("a server has no %.40q%s", e.Key, plaintext.Suggest(e.Key, known)))
		}
	}
	if err := s.Tidy(); err != nil {
		return s, fmt.Errorf("this server is left out: %w", err)
	}
	return s, nil
}

// Tidy puts what was typed into the form in which it is stored, or says what is wrong with it.
func (s *Server) Tidy() (err error) {
	if s.Address, err = ParseAddress(s.Address); err != nil {
		return err
	}
	s.Name, s.ClientVersion = cmp.Or(strings.TrimSpace(s.Name), s.Address), strings.TrimSpace(s.ClientVersion)
	s.Dats, err = home.Path(s.Dats)
	return err
}

// Update reads the file afresh, changes the book, and writes back only what that changed.
// It returns the changed book even if it could not be saved.
func Update(folders home.Folders, change func(*Book)) (b Book, err error) {
	read := false
	err = bookFile(folders).Change(func(d *document.Document) {
		old := readBook(d)
		b, read = readBook(d), true
		change(&b)
		writeChanges(d, &old, &b)
	})
	if !read {
		change(&b)
	}
	if err != nil {
		err = fmt.Errorf("the servers were not saved: %w", err)
	}
	return b, err
}

func writeChanges(d *document.Document, old, changed *Book) {
	if changed.Last != old.Last {
		d.Set(d.Top, keyLast, document.Text(changed.Last))
	}
	if !slices.Equal(changed.InKeyring, old.InKeyring) {
		d.Set(d.Top, keyInKeyring, document.List(changed.InKeyring))
	}
	gone := map[*document.Table]Server{}
	for _, s := range old.Servers {
		gone[s.table] = s
	}
	for _, s := range changed.Servers {
		was, known := gone[s.table]
		if delete(gone, s.table); !known {
			s.table = d.AddTable("[[" + serverTable + "]]")
		}
		before := was.fields()
		for i, f := range s.fields() {
			if *f.value != *before[i].value {
				d.Set(s.table, f.key, document.Text(*f.value))
			}
		}
		if !slices.Equal(s.Accounts, was.Accounts) {
			d.Set(s.table, keyAccounts, document.List(s.Accounts))
		}
	}
	for table := range gone {
		d.RemoveTable(table)
	}
}
