package login

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/zalando/go-keyring"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"portalscope/app/home"
)

var byValue = cmpopts.IgnoreUnexported(Server{})

func read(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func withBook(t *testing.T, text string) home.Folders {
	t.Helper()
	folders := home.Folders{Config: t.TempDir()}
	if err := home.WriteFile(bookFile(folders).Path, []byte(text)); err != nil {
		t.Fatal(err)
	}
	return folders
}

const firstID = "0a1b2c3d-0000-4000-8000-000000000001"

var wantListed = []Server{{
	ID: firstID, Name: "Alderbrook", Address: "alderbrook.example:9000", Description: "Retail rules & a café. Three accounts each.",
	Emulator: "ACE", Type: "PvE", Status: "Stable", Website: "https://alderbrook.example/",
}, {
	ID: "0a1b2c3d-0000-4000-8000-000000000002", Name: "Red Marsh", Address: "192.0.2.7:9060", Description: "Needs the classic DAT files.",
	Emulator: "GDL", Type: "PvP", Discord: "https://chat.example/redmarsh",
}}

func TestVersion1OpensWhole(t *testing.T) {
	want := Book{Last: "127.0.0.1:9000", InKeyring: []string{"main@old.example:9000"}, Servers: []Server{{
		ID: firstID, Name: "Alderbrook (old)", Address: "old.example:9000", Description: "Retail rules.", Emulator: "ACE", Type: "PvE",
		Status: "Stable", Website: "https://alderbrook.example/", Discord: "https://chat.example/alderbrook",
		Dats: `C:\Games\Alderbrook`, ClientVersion: "1803", Accounts: []string{"Main", "Mule"},
	}, {Name: "127.0.0.1:9000", Address: "127.0.0.1:9000"}}}
	got, problems := Load(withBook(t, read(t, "testdata/servers-v1.toml")))
	if diff := cmp.Diff(want, got, byValue); diff != "" || problems != nil || !got.Keeps(Account{"MAIN", "old.example"}) {
		t.Errorf("%q\n%s", problems, diff)
	}
}

func TestAMistakeCostsOnlyItsServerAndStaysInTheFile(t *testing.T) {
	const text = "[[server]]\naddress = 'a.example:99999'\n[[server]]\naddress = 'b.example'\npassword = 's3cret'\nacounts = []\n[[server]]\naddress = 'c.example'\nport = 9050\n"
	folders := withBook(t, text)
	book, problems := Load(folders)
	all := strings.Join(problems, "\n")
	for _, want := range []string{"line 1: this server is left out: a port is", "line 5: a password is never", `line 6: a server has no "acounts"; did you mean`, "line 7: "} {
		if !strings.Contains(all, want) || strings.Contains(all, "s3cret") || len(book.Servers) != 1 {
			t.Errorf("%q is not in %s, or the servers are %+v", want, all, book.Servers)
		}
	}
	if _, err := Update(folders, func(b *Book) { b.Remove("b.example:9000") }); err != nil {
		t.Fatal(err)
	}
	if got := read(t, bookFile(folders).Path); got != "[[server]]\naddress = 'a.example:99999'\n[[server]]\naddress = 'c.example'\nport = 9050\n" {
		t.Errorf("the file is now\n%s", got)
	}
}

func TestAnImportKeepsWhatTheUserAddedAndSendsNoPasswordToANewAddress(t *testing.T) {
	folders := withBook(t, read(t, "testdata/servers-v1.toml"))
	list, err := ReadList("testdata/Servers.xml")
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []int{1, 0} {
		if _, err := Update(folders, func(b *Book) {
			if added, changed := b.Import(list); added != want || changed != want {
				t.Errorf("%d added and %d changed, want %d of each", added, changed, want)
			}
			b.Played(firstID, "mule")
		}); err != nil {
			t.Fatal(err)
		}
	}
	moved := wantListed[0]
	moved.Dats, moved.ClientVersion, moved.Accounts = `C:\Games\Alderbrook`, "1803", []string{"mule", "Main"}
	book, problems := Load(folders)
	if diff := cmp.Diff([]Server{moved, {Name: "127.0.0.1:9000", Address: "127.0.0.1:9000"}, wantListed[1]}, book.Servers, byValue); diff != "" || problems != nil {
		t.Errorf("%q\n%s", problems, diff)
	}
	if book.Last != firstID || book.Keeps(Account{"Main", moved.Address}) {
		t.Errorf("got %+v", book)
	}
	if text := read(t, bookFile(folders).Path); !strings.Contains(text, "# the guild's\n") || !strings.Contains(text, ":9000' # until the move\n") {
		t.Errorf("the file is now\n%s", text)
	}
}

func TestTheListAsPeopleSaveIt(t *testing.T) {
	clean := read(t, "testdata/Servers.xml")
	with := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(clean) }
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(with("utf-8", "utf-16"))
	ansi, _ := charmap.Windows1252.NewEncoder().String(clean)
	for name, text := range map[string]string{
		"as published":       clean,
		"Notepad":            "\ufeff" + with("\n", "\r\n"),
		"PowerShell":         wide,
		"ANSI":               ansi,
		"copied from a page": "This XML file does not appear to have any style information.\n" + clean,
		".NET":               with("<ArrayOfServerItem>", `<ArrayOfServerItem xmlns="urn:x" xmlns:xsi="urn:y">`, "<status></status>", `<status xsi:nil="true" />`),
		"by hand":            with("&amp;", "&", "é", "&eacute;", ">9060<", ">\n 9060 <", "server_host", "Server_Host", "<server_port>9000</server_port>", "<!-- usual -->"),
		"CDATA":              with("Retail rules &amp; a", "<![CDATA[Retail rules & a]]>"),
		"a launcher's":       with("<server_host>192.0.2.7</server_host>", "<connect_string>192.0.2.7:9060</connect_string>", "<server_port>9060</server_port>", ""),
	} {
		list, err := parseList(strings.NewReader(text))
		if diff := cmp.Diff(List{Servers: wantListed}, list, byValue); diff != "" || err != nil {
			t.Errorf("%s: %v\n%s", name, err, diff)
		}
	}
	for text, why := range map[string]string{
		clean[:len(clean)-90]:                "line 25: the file is cut short",
		with("</emu>", "</emo>"):             "line 7: element <emu> closed by </emo>",
		"<!DOCTYPE html>\n<html><body><br>":  "web page",
		`{"servers": []}`:                    "not a list of servers",
		"PK\x03\x04\x00\x00":                 "not a text file",
		strings.Repeat("<ServerItem/>", 1e4): "more than 1000",
	} {
		if _, err := parseList(strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), why) {
			t.Errorf("%.40q gives %v, want %q", text, err, why)
		}
	}
	for _, port := range []string{"9,060", "90600", "9060.0"} {
		list, err := parseList(strings.NewReader(with("9060", port)))
		if err != nil || len(list.Servers) != 1 || len(list.Skipped) != 1 || !strings.Contains(list.Skipped[0], `line 15: "Red Marsh" was left out: a port`) {
			t.Errorf("the port %s gives %+v, %v", port, list, err)
		}
	}
}

func TestAListIsReadInTheEncodingThatItDeclares(t *testing.T) {
	list, err := parseList(strings.NewReader(`<?xml version="1.0" encoding="windows-1251"?>` +
		"<ServerItem><name>\xcc\xe8\xf0</name><server_host>127.0.0.1</server_host></ServerItem>"))
	if err != nil || len(list.Servers) != 1 || list.Servers[0].Name != "Мир" {
		t.Errorf("got %+v, %v", list, err)
	}
}

// Whatever is imported must come back from the file as it went in.
func FuzzServerList(f *testing.F) {
	f.Add([]byte(read(f, "testdata/Servers.xml")))
	f.Add([]byte("<ServerItem><name>'''\"</name><connect_string>[::1]:1</connect_string></ServerItem>"))
	folders := home.Folders{Config: f.TempDir()}
	f.Fuzz(func(t *testing.T, data []byte) {
		list, err := parseList(bytes.NewReader(data))
		if err != nil {
			return
		}
		_ = os.Remove(bookFile(folders).Path) // there is none at first
		want, err := Update(folders, func(b *Book) { b.Import(list) })
		got, problems := Load(folders)
		if diff := cmp.Diff(want, got, byValue); err != nil || problems != nil || diff != "" {
			t.Errorf("%v %q\n%s", err, problems, diff)
		}
	})
}

func TestAddresses(t *testing.T) {
	for text, want := range map[string]string{
		" Play.Example ": "play.example:9000", "192.0.2.7:09050": "192.0.2.7:9050", "::1": "[::1]:9000", "[::1]:9010": "[::1]:9010", "host : 9001": "host:9001",
		"": "", "a b": "", "host:": "", "host:0": "", "host:65535": "", "http://host": "", "name:secret@host": "",
	} {
		if got, err := ParseAddress(text); got != want || (err == nil) != (want != "") {
			t.Errorf("%q gives %q, %v", text, got, err)
		}
	}
}

type stuck struct {
	Secrets
	until <-chan struct{}
}

func (s stuck) Get(string, string) (string, error) {
	<-s.until
	return "late", nil
}

func TestTheKeyringKeepsForgetsAndNeverHangs(t *testing.T) {
	keyring.MockInit()
	k, main := Keyring{systemSecrets{}, time.Minute}, Account{"Main", "host"}
	if err := k.Keep(t.Context(), main, "s3cret"); err != nil {
		t.Fatal(err)
	}
	if got, err := k.Password(t.Context(), Account{"main", "HOST:9000"}); got != "s3cret" {
		t.Errorf("got %q, %v", got, err)
	}
	for range 2 {
		if err := k.Forget(t.Context(), main); err != nil {
			t.Error(err)
		}
	}
	never := stuck{until: t.Context().Done()}
	for why, k := range map[string]Keyring{"no longer has": k, "no keyring": {}, "did not answer": {never, time.Millisecond}} {
		if got, err := k.Password(t.Context(), main); got != "" || err == nil || !strings.Contains(err.Error(), why) {
			t.Errorf("got %q and %v, want %q", got, err, why)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := (Keyring{never, time.Hour}).Password(ctx, main); err == nil {
		t.Error("it cannot be cancelled")
	}
}

func TestTheUsualPlacesAreSearchedInAnyLetterCase(t *testing.T) {
	user := t.TempDir()
	t.Setenv("HOME", user)
	t.Setenv("USERPROFILE", user)
	t.Setenv("WINEPREFIX", filepath.Join(user, ".wine"))
	var want []string
	for _, file := range []string{
		"here/client_portal.dat",
		".wine/drive_c/Turbine/Asheron's Call/client_portal.dat",
		".local/share/wineprefixes/ac [old]/drive_c/Program Files (x86)/turbine/asheron's call/CLIENT_PORTAL.DAT",
		"Games/asherons-call/drive_c/ACE/Dats/client_portal.dat",
		"Documents/Asheron's Call/client_portal.dat",
		".wine/drive_c/Program Files/Turbine/Asheron's Call/readme.txt",
	} {
		if err := home.WriteFile(filepath.Join(user, file), nil); err != nil {
			t.Fatal(err)
		}
		want = append(want, filepath.Dir(filepath.Join(user, file)))
	}
	t.Chdir(want[0])
	got := slices.DeleteFunc(FindDats(), func(dir string) bool { return !strings.HasPrefix(dir, user) })
	if diff := cmp.Diff(want[:len(want)-1], got); diff != "" {
		t.Error(diff)
	}
}
