package ui_test

import (
	"bytes"
	"encoding/binary"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"golang.org/x/image/font/gofont/goregular"

	"portalscope/panels/ui"
	"portalscope/panels/ui/uitest"
)

// fontWith is Go Regular with one letter, which looks like its i. Like some real fonts, it has a table at an odd offset.
func fontWith(letter rune) []byte {
	const glyphOfI = 76
	font := append(slices.Clone(goregular.TTF), 0)
	cmap, _ := binary.Append(nil, binary.BigEndian, []uint32{1, 3<<16 | 10, 12, 12 << 16, 28, 0, 1, uint32(letter), uint32(letter), glyphOfI})
	entry := font[bytes.Index(font, []byte("cmap")):]
	binary.BigEndian.PutUint32(entry[8:], uint32(len(font)))
	binary.BigEndian.PutUint32(entry[12:], uint32(len(cmap)))
	return append(font, cmap...)
}

func TestALetterThatTheFontsLackIsFoundAmongTheSystems(t *testing.T) {
	folder := t.TempDir()
	for name, data := range map[string][]byte{"a.ttf": []byte("no font"), "b.ttf": fontWith('好'), "c.TTF": fontWith('你')} {
		if err := os.WriteFile(filepath.Join(folder, name), data, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	screen, widths := uitest.Open(t), map[string]float32{}
	ui.UseSystemFonts([]string{filepath.Join(folder, "absent"), folder})
	screen.Window(300, 200, func() {
		for _, text := range []string{"i", "你", "好", "✅", "\uFFFD"} {
			ui.With(ui.Regular, func() { widths[text] = ui.Measure(text).X })
		}
	})
	screen.Frames(1)
	for deadline := time.Now().Add(10 * time.Second); ui.FontsPending() && time.Now().Before(deadline); time.Sleep(time.Millisecond) {
		ui.UpdateFonts()
		screen.Frames(1)
	}
	for text, like := range map[string]string{"你": "i", "好": "i", "✅": "\uFFFD"} {
		if widths[text] != widths[like] || ui.FontsPending() {
			t.Errorf("%s is %v wide, and %s is %v", text, widths[text], like, widths[like])
		}
	}
}
