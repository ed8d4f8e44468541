package lobby

import (
	"cmp"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/frame"
	"portalscope/app/internal/login"
	"portalscope/app/shell/internal/dialog"
	"portalscope/panels/ui"
)

// The login card's measures, at a scale of 1.
const (
	loginWidth   = 680
	serversWidth = 250
	formHeight   = 296 // without what it says about the server
	aboutHeight  = 88
	restHeight   = 184 // of the title and the foot
)

// cardArea is the window, less the room that the login screen's title takes if there is enough.
func (l *Lobby) cardArea() ui.Rect {
	area := dialog.WholeWindow()
	if l.login.shown && area.Width() >= ui.Px(roomyWidth) {
		area.Min.X += ui.Px(460)
	}
	return area
}

func (l *Lobby) drawLogin() {
	s, area, title := &l.login, l.cardArea(), "Portalscope"
	switch {
	case s.editing != nil:
		l.drawServerEdit()
		return
	case s.importing != nil:
		l.drawImport()
		return
	case area != dialog.WholeWindow():
		title = "Log in"
	}
	l.card("Login", title, area, loginWidth, func() {
		busy := s.attempt != nil
		about := min(max(area.Height()-ui.Px(formHeight+restHeight), 0), ui.Px(aboutHeight))
		height := ui.Px(formHeight) + about
		ui.Disabled(busy, func() {
			imgui.BeginChildStrV("servers", ui.V(min(ui.Px(serversWidth), imgui.ContentRegionAvail().X*0.4), height), 0, imgui.WindowFlagsNoNavInputs)
			l.drawServers()
			imgui.EndChild()
		})
		imgui.SameLineV(0, ui.Px(22))
		imgui.BeginChildStrV("form", ui.V(0, height), imgui.ChildFlagsNavFlattened, 0)
		if about > imgui.TextLineHeight() {
			imgui.BeginChildStrV("about", ui.V(0, about), 0, imgui.WindowFlagsNoNav)
			imgui.PushStyleVarY(imgui.StyleVarItemSpacing, ui.Px(6))
			drawAbout(s.server())
			imgui.PopStyleVar()
			imgui.EndChild()
		}
		ui.Disabled(busy, l.drawForm)
		l.drawSubmit()
		imgui.EndChild()
		imgui.Separator()
		ui.Disabled(busy, l.drawFiles)
		l.drawWaysOut(busy)
	})
}

func (l *Lobby) drawServers() {
	s := &l.login
	ui.Field("filter", "Find a server", &s.filter, 0)
	servers, current := s.listed(), s.server()
	well("list", ui.V(0, -imgui.FrameHeightWithSpacing()), func() {
		for i, server := range servers {
			if row(i, server.Name, server.Type, ui.Ink, server == current).Clicked {
				s.choose(server)
			}
		}
		if len(s.book.Servers) == 0 {
			ui.Empty("No servers are saved yet. Type an address, or import the community's Servers.xml.")
		} else if len(servers) == 0 {
			ui.Empty("No server matches.")
		}
	})
	if ui.Button("Import...", "Reads the community's Servers.xml, or a launcher's list") {
		l.AskForList("")
	}
	imgui.SameLine()
	if ui.Button("Add...", "Saves a server by its address") {
		s.editing = new(serverEdit)
	}
	imgui.SameLine()
	ui.Disabled(current == nil, func() {
		if ui.Button("Edit...", "Changes or removes the chosen server") {
			s.editing = &serverEdit{key: current.Key(), server: *current}
		}
	})
}

// listed is the servers that match the filter: first those with an account, and then by name.
func (s *loginScreen) listed() (servers []*login.Server) {
	filter := strings.ToLower(strings.TrimSpace(s.filter))
	for i := range s.book.Servers {
		server := &s.book.Servers[i]
		if strings.Contains(strings.ToLower(strings.Join([]string{server.Name, server.Address, server.Type, server.Emulator, server.Description}, "\n")), filter) {
			servers = append(servers, server)
		}
	}
	slices.SortStableFunc(servers, func(a, b *login.Server) int {
		return cmp.Or(min(len(b.Accounts), 1)-min(len(a.Accounts), 1), strings.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)))
	})
	return servers
}

func (l *Lobby) drawForm() {
	s := &l.login
	server := s.server()
	field := func(id, label, hint string, text *string, spare float32, flags imgui.InputTextFlags) {
		caption(label)
		if s.focus == id && s.attempt == nil && dialog.Focused() {
			ui.Focus(id)
			s.focus = ""
		}
		imgui.SetNextItemWidth(imgui.ContentRegionAvail().X - spare)
		entered := imgui.InputTextWithHint("##"+id, hint, text, flags|imgui.InputTextFlagsEnterReturnsTrue, nil)
		if ui.Name(id); entered {
			l.submit()
		}
	}
	before := s.typedAccount()
	field("address", "Server", "HOST:PORT", &s.address, 0, 0)
	if server == nil || len(server.Accounts) == 0 {
		field("account", "Account", "", &s.account, 0, 0)
	} else {
		field("account", "Account", "", &s.account, imgui.FrameHeight()+ui.Px(4), 0)
		imgui.SameLineV(0, ui.Px(4))
		l.drawAccounts(server)
	}
	hint, kept := "", s.book.Keeps(s.typedAccount())
	if kept {
		hint = "Kept in the keyring"
	}
	if before != s.typedAccount() && (kept || s.book.Keeps(before)) {
		s.keep = kept
	}
	field("password", "Password", hint, &s.password, 0, imgui.InputTextFlagsPassword|imgui.InputTextFlagsNoUndoRedo)
	if !l.Keyring.Present() {
		ui.Note("This system has no keyring, so the password is not kept.")
		return
	}
	imgui.PushStyleVarY(imgui.StyleVarFramePadding, ui.Px(2))
	if ui.Checkbox("Keep the password in the system's keyring", &s.keep, "It is never written to a file of Portalscope's") && !s.keep {
		l.forgetPassword(s.typedAccount())
	}
	imgui.PopStyleVar()
}

func drawAbout(server *login.Server) {
	if server == nil {
		ui.With(ui.Bold, func() { ui.Text("Any server") })
		ui.Wrapped(ui.Muted, "A server is saved once it has let you in. Most make a new account the first time that its name is used.")
		return
	}
	ui.With(ui.Bold, func() { ui.Text(server.Name) })
	ui.With(ui.Small, func() {
		for _, tag := range []string{server.Emulator, server.Type, server.Status} {
			if tag != "" {
				ui.Beside(ui.Measure(tag).X + ui.Px(12))
				ui.Chip(ui.Teal, tag)
			}
		}
	})
	if strings.HasPrefix(server.Emulator, "GDL") {
		ui.Wrapped(ui.Warn, "Portalscope is made for ACE, and is untried on this emulator.")
	}
	if server.Description != "" {
		ui.Wrapped(ui.Muted, server.Description)
	}
	ui.With(ui.Small, func() {
		for _, address := range []string{server.Website, server.Discord} {
			if !strings.Contains(address, ".") {
				continue
			}
			if clicked, _ := ui.Link(address, false); clicked {
				imgui.SetClipboardText(address)
			}
			ui.Tip("Copies the address")
		}
	})
}

func (l *Lobby) drawAccounts(server *login.Server) {
	s := &l.login
	imgui.PushItemFlag(imgui.ItemFlagsNoTabStop, true)
	imgui.PushStyleVarVec2(imgui.StyleVarWindowPadding, ui.V(ui.Px(10), ui.Px(8)))
	open := imgui.BeginComboV("##accounts", "", imgui.ComboFlagsNoPreview|imgui.ComboFlagsPopupAlignLeft)
	imgui.PopStyleVar()
	imgui.PopItemFlag()
	if !open {
		ui.Name("accounts")
		return
	}
	key, account := server.Key(), s.typedAccount()
	for i, name := range server.Accounts {
		imgui.PushIDInt(int32(i))
		if ui.Choice(name, strings.EqualFold(name, account.Name)) {
			s.chooseAccount(name)
		}
		imgui.PopID()
	}
	if slices.ContainsFunc(server.Accounts, func(name string) bool { return strings.EqualFold(name, account.Name) }) {
		imgui.Separator()
		if ui.Choice("Forget "+account.Name, false) {
			l.forgetPassword(account)
			l.change(func(b *login.Book) { b.Forget(key, account.Name) })
			s.chooseAccount("")
		}
	}
	imgui.EndCombo()
}

// drawSubmit is the foot of the form: the button, or what is being waited for.
func (l *Lobby) drawSubmit() {
	s := &l.login
	if s.attempt == nil {
		if wide("Log in", 0, ui.Accent) {
			l.submit()
		}
		if s.problem != "" {
			dialog.Notice(ui.Warn, s.problem)
		} else if s.news != "" {
			dialog.Notice(ui.Good, s.news)
		}
		return
	}
	status := "Connecting."
	switch {
	case s.attempt.giveUp != nil:
		status = "Asking the keyring for the password."
	case l.view.Progress != nil:
		status = l.view.Progress.Stage
	case l.view.stage() == frame.Connecting:
		status = l.view.Host.Latest().Login.Status
	}
	cancelled := wide("Cancel", 0, ui.Rule) || dialog.Pressed(imgui.KeyEscape)
	drawBusy(status)
	if l.drawPatching(); cancelled {
		l.cancelAttempt()
	}
}

// drawFiles says which DAT files a login will use.
func (l *Lobby) drawFiles() {
	const change = "Choose..."
	dats, dot := l.usualDats(), ui.Good
	used, text := dats, "Game files: "
	if server := l.login.server(); server != nil && server.Dats != "" {
		used, text = server.Dats, "This server's own files: "
	}
	if s := &l.login; s.looked != used {
		s.looked, s.hasDats = used, login.HasDats(used)
	}
	switch {
	case used == "":
		dot, text = ui.Warn, "The game's DAT files were not found. A real server needs them."
	case !l.login.hasDats:
		dot, text = ui.Warn, "There are no DAT files in "
	}
	text += used
	imgui.AlignTextToFramePadding()
	at := imgui.CursorScreenPos().Add(ui.V(0, imgui.CurrentStyle().FramePadding().Y))
	imgui.WindowDrawList().AddCircleFilled(at.Add(ui.V(ui.Px(4), imgui.TextLineHeight()/2)), ui.Px(4), dot.U32())
	imgui.SetCursorPosX(imgui.CursorPosX() + ui.Px(14))
	ui.Dim(elideMiddle(text, imgui.ContentRegionAvail().X-ui.ButtonWidth(change)-ui.Px(12)))
	ui.Tip(text)
	toRight(ui.ButtonWidth(change))
	if ui.Button(change, "Picks the folder of DAT files") {
		l.askForFolder(dats, func(dir string) {
			l.Dats = dir
			l.Shell.KeepDats(dir)
		})
	}
}

// elideMiddle takes the middle out of a text that is too wide.
func elideMiddle(text string, width float32) string {
	letters := []rune(text)
	for kept := min(len(letters), 200); kept > 4 && ui.Measure(text).X > width; kept -= 2 {
		text = string(letters[:kept/3]) + "..." + string(letters[len(letters)-2*kept/3:])
	}
	return text
}

func (l *Lobby) drawWaysOut(busy bool) {
	ui.Disabled(busy, func() {
		if ui.Primary("Try the sample world", "Portalscope's own small world: no files, server or account needed (Alt+T)") || !busy && altPressed(imgui.KeyT) {
			l.explore("")
		}
		if dats := l.usualDats(); dats != "" {
			imgui.SameLine()
			if ui.Button("Explore offline", "Walks the world of the game's files in the sandbox, with no server") {
				l.explore(dats)
			}
		}
	})
	const back = "Back"
	width := ui.ButtonWidth("Settings") + ui.ButtonWidth("Quit") + ui.Px(8)
	canReturn := !busy && l.view.Host != nil && (l.view.stage() != frame.Offline || !l.view.Bare || l.session.admitted)
	if canReturn {
		width += ui.ButtonWidth(back) + ui.Px(8)
	}
	toRight(width)
	if canReturn {
		if ui.Button(back, "Returns to the world that is open") || dialog.Pressed(imgui.KeyEscape) {
			l.login = loginScreen{book: l.login.book}
		}
		imgui.SameLine()
	}
	if ui.Button("Settings", "") {
		l.Shell.Run("settings")
	}
	imgui.SameLine()
	l.drawQuit()
}
