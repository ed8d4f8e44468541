package layouts

import (
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"
)

func TestTheBuiltInLayouts(t *testing.T) {
	for _, layout := range All() {
		if layout.Help == "" || layout.Bare != (len(layout.Docks) == 0) {
			t.Errorf("%s needs help, and docks unless it is bare: %+v", layout.Name, layout)
		}
	}
	if player, err := Find("PLAYER"); err != nil || !player.Bare {
		t.Errorf("got %+v, %v", player, err)
	}
	if _, err := Find("nonesuch"); err == nil || !strings.Contains(err.Error(), Default) {
		t.Errorf("want the choices, got %v", err)
	}
}

func TestAMistakeInALayoutIsNamed(t *testing.T) {
	const sound = "[[dock]]\nbeside = 'Viewport'\nside = 'left'\nshare = 0.5\npanels = ['A']\n"
	for want, text := range map[string]string{
		`"B" has no place`:        strings.Replace(sound, "'Viewport'", "'B'", 1),
		`"up" is not a side`:      strings.Replace(sound, "left", "up", 1),
		"share 50":                strings.Replace(sound, "0.5", "50.0", 1),
		"no panels":               strings.Replace(sound, "'A'", "", 1),
		`dock 2: "A" already has`: sound + sound,
		"strict mode":             sound + "colour = 1",
	} {
		if _, err := parse("x", []byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

// The fixture was written by the workbench. Users have such files, so it must go on loading.
func TestVersion1(t *testing.T) {
	fixture, err := os.ReadFile("testdata/teleport.layout")
	if err != nil {
		t.Fatal(err)
	}
	saved, err := decode(string(fixture))
	if err != nil || !slices.Contains(saved.Open, "Portal flood") || !strings.HasPrefix(saved.ImGui, "[Window][Teleport]\n") {
		t.Fatalf("got %+v, %v", saved, err)
	}
	store := Store{filepath.Join(t.TempDir(), "new")}
	if err := store.Save("teleport", *saved); err != nil {
		t.Fatal(err)
	}
	again, err := store.Load("teleport")
	if diff := cmp.Diff(saved, again); diff != "" || err != nil {
		t.Error(err, diff)
	}
	text := string(fixture)
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	for i, edited := range []string{"\ufeff" + strings.ReplaceAll(text, "\n", "\r\n"), wide, strings.TrimSpace(text), text + " \n"} {
		if got, err := decode(edited); !cmp.Equal(got, saved) {
			t.Errorf("as editor %d saves it: %v", i, err)
		}
	}
	for cut := range len(strings.TrimSpace(text)) {
		if _, err := decode(string(fixture[:cut])); err == nil {
			t.Fatalf("the first %d bytes are accepted", cut)
		}
	}
	for range 2 {
		if err := store.Reset("teleport"); err != nil {
			t.Error(err)
		}
	}
	if left, err := store.Load("teleport"); left != nil || err != nil {
		t.Errorf("after a reset: %v, %v", left, err)
	}
}

func TestWhatCannotBeUsedIsSetAside(t *testing.T) {
	for want, text := range map[string]string{
		"checksum":       "portalscope layout 1 crc32 1234\nopen: A\n",
		"version 2":      "portalscope layout 2 crc32 0\n",
		"does not start": "\x00\xFF",
	} {
		store := Store{t.TempDir()}
		if err := os.WriteFile(store.path("x"), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
		saved, err := store.Load("x")
		if saved != nil || err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v, %v", want, saved, err)
		}
		if kept, _ := os.ReadFile(store.path("x") + ".damaged-1"); string(kept) != text {
			t.Errorf("%s: kept %q", want, kept)
		}
		if _, err := store.Load("x"); err != nil {
			t.Errorf("it is reported twice: %v", err)
		}
	}
}

func FuzzLayout(f *testing.F) {
	f.Add("portalscope layout 1 crc32 0\r\nopen: A, B\r\n[Window][A]\r\n")
	f.Add("help = 'x'\n[[dock]]\nbeside = 'Viewport'\nside = 'left'\nshare = 0.5\npanels = ['A', 'B']\n")
	f.Fuzz(func(t *testing.T, text string) {
		if saved, err := decode(text); (saved == nil) == (err == nil) {
			t.Errorf("got %+v and %v", saved, err)
		}
		body := strings.ReplaceAll(text, "\r", "")
		saved, err := decode(fmt.Sprintf(savedHeader+"\n%s", savedVersion, crc32.ChecksumIEEE([]byte(body)), body))
		if err == nil && !strings.HasSuffix(body, saved.ImGui) {
			t.Errorf("got %+v", saved)
		}
		layout, _ := parse("fuzz", []byte(text))
		if names := layout.Panels(); len(slices.Compact(slices.Sorted(slices.Values(names)))) != len(names) {
			t.Errorf("a panel has two places: %q", names)
		}
	})
}
