package shell

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/frame"
	"portalscope/app/home"
	"portalscope/app/host"
	"portalscope/app/internal/login"
	"portalscope/net/link"
	"portalscope/net/sandbox"
	"portalscope/panels/ui"
	"portalscope/world/dat"
	"portalscope/world/land"
	"portalscope/world/sample/sampletest"
	"portalscope/world/spawn"
	"portalscope/world/worldtest"
)

// serve runs the sandbox on loopback, as a server would be, until stop or the end of the test.
func serve(t *testing.T, address string) (at string, stop func()) {
	set, err := dat.Open(sampletest.Dir(t))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { set.Close() })
	library, err := host.NewLibrary(set)
	if err != nil {
		t.Fatal(err)
	}
	server, err := sandbox.New(sandbox.Config{Library: library, Spawns: new(spawn.Content)})
	if err != nil {
		t.Fatal(err)
	}
	bound, err := server.Listen(address)
	if err != nil {
		t.Fatal(err)
	}
	quit := make(chan struct{})
	var running sync.WaitGroup
	running.Go(func() {
		for tick := time.Tick(frameTime); ; server.Step(frameTime) {
			select {
			case <-tick:
			case <-quit:
				return
			}
		}
	})
	stop = sync.OnceFunc(func() {
		close(quit)
		running.Wait()
		server.Close()
	})
	t.Cleanup(stop)
	return bound.String(), stop
}

const frameTime = time.Second / 60

// secrets is a keyring in memory.
type secrets struct{ sync.Map }

func (s *secrets) Get(_, user string) (string, error) {
	if password, ok := s.Load(user); ok {
		return password.(string), nil
	}
	return "", errors.New("locked")
}

func (s *secrets) Set(_, user, password string) error { s.Store(user, password); return nil }
func (s *secrets) Delete(_, user string) error        { s.Map.Delete(user); return nil }

func playerOptions(t *testing.T) Options {
	options := testOptions(t)
	options.Layout = "player"
	t.Setenv("HOME", t.TempDir()) // where the game's files are looked for
	return options
}

func (r *rig) fill(field, text string) {
	r.t.Helper()
	r.Click(field)
	r.Press(imgui.ModCtrl, imgui.KeyA)
	r.Press(imgui.KeyBackspace)
	r.Type(text)
}

func (r *rig) await(widget string) {
	r.t.Helper()
	r.until(widget, func() bool { return r.Has(widget) })
}

// says waits for a screen to give a reason.
func (r *rig) says(text string) {
	r.t.Helper()
	r.until(text, func() bool {
		return slices.ContainsFunc(r.Names(), func(name string) bool { return strings.Contains(name, text) })
	})
}

func (r *rig) choosing() bool { return r.host != nil && r.now().Login.Stage == frame.Choosing }

func TestOnlyThePlayersLayoutWithNowhereToGoStartsAtTheLoginScreen(t *testing.T) {
	for name, c := range map[string]struct {
		change func(*Options)
		asks   bool
	}{
		"no flags":        {func(o *Options) { o.Layout = "" }, false},
		"player":          {func(*Options) {}, true},
		"a start":         {func(o *Options) { o.World.Start = "0N 0E" }, false},
		"a script":        {func(o *Options) { o.Script = writeScript(t, "quit") }, false},
		"a password":      {func(o *Options) { o.World.Server, o.World.Password = "127.0.0.1:1", link.NewPassword("x") }, false},
		"with none":       {func(o *Options) { o.Layout, o.World.Server = "qa", "127.0.0.1:1" }, true},
		"from a launcher": {func(o *Options) { o.Layout, o.Launched = "", true }, true},
	} {
		options := playerOptions(t)
		c.change(&options)
		if b, err := newGUI(options); err != nil || b.worlds.wanted == nil != c.asks {
			t.Errorf("%s: %v, or the login screen is not %v", name, err, c.asks)
		}
	}
}

func TestFromTheLoginScreenToANewCharacterByKeysAlone(t *testing.T) {
	r := startRig(t, playerOptions(t))
	r.Click("Import...")
	r.Press(imgui.KeyEscape)
	r.Find("Try the sample world")
	r.Press(imgui.ModAlt, imgui.KeyT)
	r.await("New character")
	r.Frames(3)
	r.Press(imgui.ModAlt, imgui.KeyN)
	r.Find("name")
	r.Type("Ada")
	r.Press(imgui.KeyEnter)
	r.await("Ada")
	r.Frames(3)
	r.Press(imgui.KeyEnter)
	r.until("the world", r.standing)
	if got := r.title(); !strings.HasPrefix(got, "Ada on ") || r.typing() || len(r.news.toasts) > 0 {
		t.Errorf("the title is %q, the last Enter opened the chat, or there are warnings: %v", got, r.news.toasts)
	}
}

func TestTheCharacterThatIsMadeIsTheOneThatWasShown(t *testing.T) {
	r := newRig(t, testOptions(t))
	r.Press(imgui.ModShift, imgui.KeyEscape)
	r.until("the list", r.choosing)
	r.Click("New character")
	heritage := r.host.Rules().CharGen.Heritages[1]
	for _, name := range []string{heritage.Name, heritage.Genders[1].Name, heritage.Templates[0].Name, "Appearance", "next hair", "next shirt", "next shirt_colour", "Attributes"} {
		r.Click(name)
	}
	for _, name := range []string{"Quickness", "Focus", "Self"} {
		slider := r.Find(name)
		r.ClickAt(ui.V(slider.Min.X+1, slider.Centre().Y), imgui.MouseButtonLeft)
	}
	for _, name := range []string{"Strength", "Endurance", "Coordination", "Quickness"} {
		slider := r.Find(name)
		r.ClickAt(ui.V(slider.Max.X-1, slider.Centre().Y), imgui.MouseButtonLeft)
	}
	r.Click("Skills")
	r.Click("Specialised Run")
	shown := r.worlds.lobby.Scene().Figures[0]

	r.fill("name", sandbox.FirstCharacter)
	r.Click("Create")
	r.says("That name is taken.")
	r.fill("name", "Ada")
	r.Click("Create")
	r.await("Enter the world")
	r.Click("Enter the world")
	r.until("the world", func() bool {
		return r.standing() && slices.ContainsFunc(r.now().View.Figures, func(f land.Figure) bool { return f.ID == r.now().Player.ID })
	})

	now := r.now()
	var attributes []int
	for _, a := range now.Character.Attributes {
		attributes = append(attributes, a.Base)
	}
	if want := []int{100, 100, 100, 10, 10, 10}; !slices.Equal(attributes, want) {
		t.Errorf("the attributes are %v, want %v, which is all the points", attributes, want)
	}
	if run, _ := now.Character.Stat("Run"); run.Base != 20 {
		t.Errorf("Run is %+v", run)
	}
	for _, played := range now.View.Figures {
		if played.ID != now.Player.ID {
			continue
		}
		for _, colours := range shown.Look.SubPalettes {
			if !slices.Contains(played.Look.SubPalettes, colours) {
				t.Errorf("the preview has %+v, and the player %+v", colours, played.Look.SubPalettes)
			}
		}
		for _, part := range shown.Look.Parts {
			if !slices.Contains(played.Look.Parts, part) {
				t.Errorf("the preview has %+v, and the player %+v", part, played.Look.Parts)
			}
		}
		if played.Model.ID != shown.Model.ID || played.Scale != shown.Scale || len(shown.Look.Parts) == 0 {
			t.Errorf("the preview is %v at %v with %+v, and the player %v at %v", shown.Model.ID, shown.Scale, shown.Look, played.Model.ID, played.Scale)
		}
		return
	}
	t.Error("the player has no figure")
}

func TestConformanceACharacterIsMadeFromTheTablesOfAnotherWriter(t *testing.T) {
	options := testOptions(t)
	options.World.Dats = worldtest.Conformance(t, "world")
	r := newRig(t, options)
	r.do("logoff")
	r.await("New character")
	for _, name := range []string{"New character", "Attributes", "Skills", "Appearance", "Surprise me"} {
		r.Click(name)
	}
	if figure := r.worlds.lobby.Scene().Figures[0]; len(figure.Pose.From) == 0 || len(figure.Look.SubPalettes) < 4 {
		t.Errorf("the preview does not move, or has only the colours %+v", figure.Look.SubPalettes)
	}
	r.fill("name", "Ada")
	r.Click("Create")
	r.await("Ada")
}

func TestDeletionAsksForTheNameAndCanBeTakenBack(t *testing.T) {
	r := newRig(t, testOptions(t))
	r.do("logoff")
	r.until("the list", r.choosing)
	doomed := func() bool { return r.choosing() && r.now().Login.Characters[0].DeleteIn != 0 }
	r.Click("Delete...")
	r.Click("Delete the character")
	r.Type("someone else")
	r.Press(imgui.KeyEnter)
	if r.Click("Keep it"); doomed() || !r.choosing() {
		t.Fatal("it is deleted without its name")
	}
	r.Click("Delete...")
	r.Frames(3)
	r.Type(strings.ToLower(sandbox.FirstCharacter))
	r.Click("Delete the character")
	r.until("the deletion", doomed)
	r.Click("Restore")
	r.until("its return", func() bool { return r.choosing() && !doomed() })
}

func TestAPasswordIsKeptOnlyInTheKeyringAndOnlyOnceItProvesRight(t *testing.T) {
	const password = "open sesame 17"
	address, _ := serve(t, "127.0.0.1:0")
	options, kept := playerOptions(t), new(secrets)
	options.Record = filepath.Join(options.Folders.Config, "run.rec")
	options.World.Capture = filepath.Join(options.Folders.Config, "run.pcap")
	account := login.Account{Name: "Tester", Address: address}
	start := func(t *testing.T) *rig {
		r := startRig(t, options)
		r.worlds.lobby.Keyring = login.Keyring{Secrets: kept, Patience: time.Minute}
		t.Cleanup(func() {
			if r.worlds.lobby.Close(); strings.Contains(r.notes.String()+r.consoleText(), password) {
				t.Errorf("the password is in the log: %s", r.consoleText())
			}
		})
		return r
	}
	t.Run("first", func(t *testing.T) {
		r := start(t)
		r.Click("Log in")
		r.says("Choose a server")
		r.fill("address", address)
		r.fill("account", account.Name)
		r.fill("password", password)
		r.Click("Keep the password in the system's keyring")
		r.Click("Log in")
		r.await("Enter the world")
	})
	t.Run("a wrong one does not replace it", func(t *testing.T) {
		r := start(t)
		r.Find("password")
		r.Type("wrong")
		r.Press(imgui.KeyEnter)
		r.says("The password is not correct")
		if got, _ := kept.Get("", account.String()); got != password {
			t.Errorf("the keyring has %q", got)
		}
	})
	t.Run("again with one key", func(t *testing.T) {
		r := start(t)
		r.Find("password")
		r.Press(imgui.KeyEnter)
		r.await("Enter the world")
		r.Click("Servers")
		r.Click("accounts")
		r.Click("Forget Tester")
	})
	book, _ := login.Load(options.Folders)
	if _, err := kept.Get("", account.String()); err == nil || len(book.Servers) != 1 || len(book.Servers[0].Accounts)+len(book.InKeyring) > 0 {
		t.Errorf("after it is forgotten, the keyring has it or the book is %+v", book)
	}
	_ = filepath.WalkDir(options.Folders.Config, func(path string, _ fs.DirEntry, _ error) error {
		if data, _ := os.ReadFile(path); strings.Contains(string(data), password) {
			t.Errorf("the password is in %s", path)
		}
		return nil
	})
}

func TestAKeyringThatFailsLeavesThePasswordToBeTyped(t *testing.T) {
	options := playerOptions(t)
	options.World.Server, options.World.Account = "127.0.0.1:1", "Tester"
	if _, err := login.Update(options.Folders, func(b *login.Book) { b.SetKept(login.Account{Name: "Tester", Address: "127.0.0.1:1"}, true) }); err != nil {
		t.Fatal(err)
	}
	r := startRig(t, options)
	r.Click("Log in")
	if r.says("This system has no keyring. Type the password instead."); r.host != nil {
		t.Error("it logs in all the same")
	}
}

func TestALostConnectionIsMadeAgainAsTheSameCharacter(t *testing.T) {
	address, stop := serve(t, "127.0.0.1:0")
	options := playerOptions(t)
	options.World = host.World{Dats: options.World.Dats, Server: address, Account: "Tester", Password: link.NewPassword("x")}
	r := startRig(t, options)
	r.worlds.opened.Goodbyes = ""
	r.await("Enter the world")
	r.Click("Enter the world")
	r.until("the world", r.standing)
	first := r.host
	stop()
	r.await("Stay offline")
	if r.Frames(60); r.host != first {
		t.Error("it tries again within a second")
	}
	_, stop = serve(t, address)
	imgui.CurrentIO().SetDeltaTime(0.2)
	r.until("the world again", func() bool { return r.host != first && r.standing() })

	r.do("toggle workbench")
	second := r.host
	stop()
	r.await("Connect again")
	if r.Frames(60); r.host != second {
		t.Error("the workbench throws away the frames that show the loss")
	}
}

func TestServersAreImportedEditedAndRemoved(t *testing.T) {
	options := playerOptions(t)
	r := startRig(t, options)
	r.Click("Import...")
	r.fill("folder", "lobby_test.go")
	r.Click("Import this file")
	r.says("cannot be imported")
	r.fill("folder", "../internal/login/testdata/Servers.xml")
	r.Click("Import this file")
	r.says("2 servers: 2 new")

	r.Click("Red Marsh")
	r.Click("Edit...")
	r.fill("server address", "192.0.2.7:port")
	r.Click("Save")
	r.says("A port is a whole number")
	r.fill("server address", "127.0.0.1:1")
	r.fill("server files", "/its/own")
	r.fill("server version", "1803")
	r.Click("Save")
	r.Click("Alderbrook")
	r.Click("Edit...")
	r.Click("Remove...")
	r.Click("Remove it")
	if book, _ := login.Load(options.Folders); len(book.Servers) != 1 {
		t.Errorf("the servers are %+v", book.Servers)
	}

	options.World = host.World{Server: "127.0.0.1:1", Account: "Tester", Password: link.NewPassword("x")}
	if b, _ := newGUI(options); b.worlds.wanted.World.Dats != "/its/own" || b.worlds.wanted.World.ClientVersion != "1803" {
		t.Errorf("the command line opens %+v", b.worlds.wanted.World)
	}
}

func copyDats(t *testing.T, dir string, files ...dat.File) string {
	for _, file := range files {
		data, _ := os.ReadFile(filepath.Join(sampletest.Dir(t), file.String()))
		if err := home.WriteFile(filepath.Join(dir, file.String()), data); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func TestAServersFolderStartsWithoutTheOptionalFileAndAMissingOneIsNamed(t *testing.T) {
	options := playerOptions(t)
	found := copyDats(t, filepath.Join(os.Getenv("HOME"), ".wine/drive_c/ACE/Dats"), dat.PortalFile, dat.CellFile, dat.LanguageFile)
	options.Layout, options.World.Dats = "", copyDats(t, t.TempDir(), dat.PortalFile, dat.CellFile, dat.LanguageFile)
	t.Run("no high-resolution file", func(t *testing.T) {
		if r := newRig(t, options); r.notes.Len() > 0 {
			t.Errorf("it says %s", r.notes.String())
		}
	})
	if err := os.Remove(filepath.Join(options.World.Dats, dat.CellFile.String())); err != nil {
		t.Fatal(err)
	}
	t.Run("no cell file either", func(t *testing.T) {
		r := startRig(t, options)
		r.says(dat.CellFile.String() + " is missing from the folder " + options.World.Dats)
		r.await(found)
		r.Click(found)
		r.Click("Open this folder")
		r.until("the world", r.standing)
		if settings, _ := options.Folders.LoadSettings(); settings.Dats != found {
			t.Errorf("the settings have %q", settings.Dats)
		}
	})
}
