package lobby

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/host"
	"portalscope/app/internal/login"
	"portalscope/app/shell/internal/dialog"
	"portalscope/net/link"
	"portalscope/panels/ui"
)

// serverEdit is the dialog that adds, changes or removes a server.
type serverEdit struct {
	key      string // empty for a new one
	server   login.Server
	problem  string
	removing bool // Remove has been pressed once
}

func (l *Lobby) drawServerEdit() {
	e, title := l.login.editing, "Edit the server"
	if e.key == "" {
		title = "Add a server"
	}
	l.card("Server", title, l.cardArea(), 480, func() {
		const browse = "Choose..."
		caption("Name")
		entered := ui.Field("server name", "", &e.server.Name, 0)
		caption("Address")
		entered = ui.Field("server address", "HOST:PORT", &e.server.Address, 0) || entered
		caption("Its own DAT files, if it needs other than the usual")
		entered = ui.Field("server files", "A folder", &e.server.Dats, -ui.ButtonWidth(browse)-ui.Px(8)) || entered
		imgui.SameLine()
		if ui.Button(browse, "") {
			l.askForFolder(e.server.Dats, func(dir string) { e.server.Dats = dir })
		}
		caption("Its own client version, if it needs one")
		entered = ui.Field("server version", link.Version, &e.server.ClientVersion, 0) || entered
		dialog.Foot(e.problem, "Save", entered, func() { l.saveServer(e) }, func() { l.login.editing = nil })
		if e.key != "" {
			l.drawRemove(e)
		}
	})
}

func (l *Lobby) saveServer(e *serverEdit) {
	s, edited := &l.login, e.server
	if err := edited.Tidy(); err != nil {
		e.problem = sentence(err)
		return
	}
	if other := s.book.Find(edited.Key()); other != nil && other.Key() != e.key {
		e.problem = fmt.Sprintf("That is the address of %s.", other.Name)
		return
	}
	if saved := s.book.Find(e.key); saved != nil && saved.Address != edited.Address {
		l.forgetPasswords(saved) // they are kept under the old address, where nothing would find them again
	}
	l.change(func(b *login.Book) {
		if saved := b.Find(e.key); saved != nil {
			saved.Name, saved.Address, saved.Dats, saved.ClientVersion = edited.Name, edited.Address, edited.Dats, edited.ClientVersion
		} else {
			b.Servers = append(b.Servers, edited)
		}
	})
	s.editing = nil
	s.choose(&edited)
}

func (l *Lobby) drawRemove(e *serverEdit) {
	label := "Remove..."
	if e.removing {
		label = "Remove it"
	}
	toRight(ui.ButtonWidth(label))
	switch saved := l.login.book.Find(e.key); {
	case !ui.Button(label, "") || saved == nil:
	case !e.removing:
		e.removing, e.problem = true, "This forgets the server, with its accounts and their passwords. Your characters stay on it."
	default:
		l.forgetPasswords(saved)
		l.change(func(b *login.Book) { b.Remove(e.key) })
		l.login = loginScreen{shown: true, book: l.login.book}
	}
}

func (l *Lobby) forgetPasswords(server *login.Server) {
	for _, name := range server.Accounts {
		l.forgetPassword(login.Account{Name: name, Address: server.Address})
	}
}

// listImport is the dialog that asks for a Servers.xml.
type listImport struct {
	picker  dialog.Picker
	problem string
}

// IsList reports whether a file's name is that of a list of servers. Notepad adds .txt.
func IsList(name string) bool {
	return strings.HasSuffix(strings.TrimSuffix(strings.ToLower(name), ".txt"), ".xml")
}

// AskForList offers to import a list of servers: the one at a path, or else the one last downloaded.
func (l *Lobby) AskForList(path string) {
	if !l.login.shown {
		l.LogIn(host.World{})
	}
	if user, err := os.UserHomeDir(); path == "" && err == nil {
		path = filepath.Join(user, "Downloads", "Servers.xml")
	}
	l.login.importing = new(listImport)
	l.login.importing.picker.Start(path, IsList)
}

func (l *Lobby) drawImport() {
	i := l.login.importing
	l.card("Import", "Import a list of servers", l.cardArea(), 620, func() {
		ui.Wrapped(ui.Muted, "Choose the Servers.xml of github.com/acresources/serverslist, or a launcher's list. "+
			"Servers that you have are brought up to date, and keep their accounts.")
		entered := i.picker.Draw()
		dialog.Foot(i.problem, "Import this file", entered, func() { l.importList(i) }, func() { l.login.importing = nil })
	})
}

func (l *Lobby) importList(i *listImport) {
	list, err := login.ReadList(i.picker.Path())
	if err != nil {
		i.problem = sentence(err)
		return
	}
	s := &l.login
	var added, changed int
	l.change(func(b *login.Book) { added, changed = b.Import(list) })
	s.importing, s.problem = nil, ""
	s.news = fmt.Sprintf("The list has %s: %d new, %d changed.", ui.Count(len(list.Servers), "server"), added, changed)
	const mostNamed = 3
	for _, skipped := range list.Skipped[:min(len(list.Skipped), mostNamed)] {
		l.Shell.Warn(filepath.Base(i.picker.Path()) + ", " + skipped + ".")
	}
	if n := len(list.Skipped); n > 0 {
		s.news += fmt.Sprintf(" %d more could not be read.", n)
	}
	if moved := s.book.Find(s.chosen); moved != nil {
		s.address = moved.Address
	}
}
