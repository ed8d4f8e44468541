package lobby

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"unicode"

	"portalscope/app/frame"
	"portalscope/app/host"
	"portalscope/app/internal/login"
	"portalscope/net/link"
)

// loginScreen is what the user has typed and chosen on the login screen.
type loginScreen struct {
	shown bool
	book  login.Book

	chosen                     string // the Key of a saved server
	address, account, password string
	keep                       bool // the password in the keyring
	filter                     string
	focus                      string // the field that is to take the keyboard

	looked  string // the folder of which hasDats is true or false
	hasDats bool

	problem, news string
	attempt       *attempt
	editing       *serverEdit
	importing     *listImport
}

// attempt is a login that has been started, and neither let in nor refused.
type attempt struct {
	account  login.Account // zero for the sandbox
	key      string        // of the saved server, if it is one
	password string        // one to keep if it proves right
	giveUp   func()        // while the keyring is being asked
}

// LogIn shows the login screen, with a world's server and account filled in, or else the last ones.
func (l *Lobby) LogIn(world host.World) {
	l.findDats()
	l.session.attempts, l.session.retryIn = 0, 0
	s := &l.login
	*s = loginScreen{shown: true, book: s.book}
	if !l.Private {
		var problems []string
		s.book, problems = login.Load(l.Folders)
		for _, problem := range problems {
			l.Shell.Warn(problem)
		}
	}
	if server := s.book.Find(cmp.Or(world.Server, s.book.Last)); server != nil {
		s.choose(server)
	}
	if world.Server != "" {
		s.address = cmp.Or(s.address, world.Server)
		s.chooseAccount(world.Account)
	}
}

func (s *loginScreen) choose(server *login.Server) {
	s.chosen, s.address, s.problem, s.news = server.Key(), server.Address, "", ""
	s.chooseAccount(strings.Join(server.Accounts[:min(len(server.Accounts), 1)], ""))
}

func (s *loginScreen) chooseAccount(name string) {
	s.account, s.password, s.focus = name, "", "password"
	if s.keep = s.book.Keeps(s.typedAccount()); name == "" {
		s.focus = "account"
	}
}

func (s *loginScreen) typedAccount() login.Account {
	return login.Account{Name: strings.TrimSpace(s.account), Address: s.address}
}

// server is the saved server whose address stands in the form, or nil.
func (s *loginScreen) server() *login.Server {
	address, _ := login.ParseAddress(s.address)
	if chosen := s.book.Find(s.chosen); chosen != nil && chosen.Address == address {
		return chosen
	}
	return s.book.Find(address)
}

// change alters the saved servers. If the file cannot be written, the change lasts while the screen is up.
func (l *Lobby) change(do func(*login.Book)) {
	if l.Private {
		do(&l.login.book)
		return
	}
	book, err := login.Update(l.Folders, do)
	if err != nil {
		l.Shell.Warn(err.Error())
		do(&l.login.book)
		return
	}
	l.login.book = book
}

// submit starts to log in with what the form holds.
func (l *Lobby) submit() {
	s := &l.login
	account := s.typedAccount()
	address, err := login.ParseAddress(s.address)
	s.problem, s.news, account.Address = "", "", address
	switch {
	case strings.TrimSpace(s.address) == "":
		s.problem, s.focus = "Choose a server, or type its address.", "address"
	case err != nil:
		s.problem, s.focus = sentence(err), "address"
	case account.Name == "":
		s.problem, s.focus = "Type the name of your account.", "account"
	case s.password == "" && !s.book.Keeps(account):
		s.problem, s.focus = "Type the account's password.", "password"
	}
	if s.problem != "" {
		return
	}
	world := host.World{Dats: l.usualDats(), Server: address, Account: account.Name}
	s.attempt = &attempt{account: account, key: address}
	if server := s.server(); server != nil {
		s.attempt.key, world.Dats, world.ClientVersion = server.Key(), cmp.Or(server.Dats, world.Dats), server.ClientVersion
	}
	if asked := l.view.World; !l.session.admitted && (login.Account{Name: asked.Account, Address: asked.Server}).String() == account.String() {
		world.Character, world.ClientVersion = asked.Character, cmp.Or(world.ClientVersion, asked.ClientVersion)
	}
	connect := func(password string) {
		world.Password, s.attempt.giveUp = link.NewPassword(password), nil
		l.open(world)
	}
	if s.password != "" {
		if s.keep {
			s.attempt.password = s.password
		}
		connect(s.password)
		return
	}
	mine := s.attempt
	mine.giveUp = l.tasks.start(func(ctx context.Context) func() {
		password, err := l.Keyring.Password(ctx, account)
		return func() {
			switch {
			case s.attempt != mine:
			case err != nil:
				s.attempt, s.problem, s.focus = nil, sentence(err)+" Type the password instead.", "password"
			default:
				connect(password)
			}
		}
	})
}

// explore plays in the sandbox on a folder, or with none on the sample world.
func (l *Lobby) explore(dats string) {
	l.login.problem, l.login.news = "", ""
	if stage := l.view.stage(); stage != "" && stage != frame.Offline && l.view.World.Server == "" && (l.view.World.Dats == dats || l.Private) {
		l.login.shown = false // it is open already, with the characters that were made in it
		return
	}
	l.login.attempt = new(attempt)
	l.open(host.World{Dats: dats})
}

func (l *Lobby) open(world host.World) {
	l.session.character = ""
	if err := l.Shell.Open(world, world.Character == ""); err != nil {
		l.login.attempt, l.login.problem = nil, sentence(err)
	}
}

func (l *Lobby) cancelAttempt() {
	if giveUp := l.login.attempt.giveUp; giveUp != nil {
		giveUp()
	} else {
		l.Shell.Leave()
	}
	l.login.attempt = nil
}

// admitted is told when a server has let the account in. Only then is anything saved.
func (l *Lobby) admitted() {
	a := l.login.attempt
	if a == nil || a.giveUp != nil { // then it is the world before that has been let in
		return
	}
	l.login = loginScreen{book: l.login.book}
	if a.account.Name == "" {
		return
	}
	l.change(func(b *login.Book) {
		if b.Find(a.key) == nil {
			b.Servers = append(b.Servers, login.Server{Name: a.account.Address, Address: a.account.Address})
		}
		b.Played(a.key, a.account.Name)
		if a.password != "" {
			b.SetKept(a.account, true) // first, so that no password lies in the keyring unknown
		}
	})
	if a.password == "" {
		return
	}
	l.tasks.start(func(ctx context.Context) func() {
		err := l.Keyring.Keep(ctx, a.account, a.password)
		return func() {
			if err != nil {
				l.Shell.Warn("The password was not kept: " + err.Error() + ".")
			}
			if err != nil && !errors.Is(err, login.ErrNoAnswer) { // one that is slow may keep it yet
				l.change(func(b *login.Book) { b.SetKept(a.account, false) })
			}
		}
	})
}

// refused goes back to the login screen, which says why.
func (l *Lobby) refused(problem string) {
	if !l.login.shown {
		l.LogIn(l.view.World)
	}
	l.login.attempt, l.login.problem, l.login.focus = nil, sentence(errors.New(problem)), "password"
}

// forgetPassword takes a password out of the keyring, if it was put there.
func (l *Lobby) forgetPassword(account login.Account) {
	if !l.login.book.Keeps(account) {
		return
	}
	l.change(func(b *login.Book) { b.SetKept(account, false) })
	l.tasks.start(func(ctx context.Context) func() {
		err := l.Keyring.Forget(ctx, account)
		return func() {
			if err != nil {
				l.Shell.Warn(fmt.Sprintf("The password may still be in the keyring, under Portalscope: %v.", err))
			}
		}
	})
}

// sentence starts an error with a capital and ends it with a stop.
func sentence(err error) string {
	text := []rune(err.Error())
	if len(text) > 0 && !strings.ContainsAny(strings.SplitN(string(text), " ", 2)[0], `_./\`) { // a file keeps its spelling
		text[0] = unicode.ToUpper(text[0])
	}
	if strings.HasSuffix(string(text), ".") || strings.Contains(string(text), ". (") {
		return string(text)
	}
	return string(text) + "."
}
