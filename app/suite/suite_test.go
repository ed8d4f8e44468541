package suite

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"portalscope/app/frame"
	"portalscope/app/internal/apptest"
	"portalscope/app/script"
	"portalscope/world/worldtest"
)

func play(t *testing.T, path string, stage Stage) (results []*Result) {
	tests, err := Read(path)
	if err != nil {
		t.Fatal(err)
	}
	for _, test := range tests {
		stage.Session, stage.Table = &script.Session{Host: apptest.Open(t, apptest.Options(t)).Host, Out: io.Discard}, script.NewTable()
		results = append(results, test.Run(t.Context(), stage, func(*frame.Snapshot) {}))
	}
	return results
}

func TestTheManualsTestsPass(t *testing.T) {
	docs := filepath.Join(worldtest.Root(t), "docs")
	page, _ := os.ReadFile(filepath.Join(docs, "tests.md"))
	example := filepath.Join(t.TempDir(), "example.star")
	if err := os.WriteFile(example, []byte(strings.TrimPrefix(strings.Split(string(page), "```")[1], "python")), 0o644); err != nil {
		t.Fatal(err)
	}
	for _, path := range []string{example, filepath.Join(docs, "scripts", "trade.star"), filepath.Join(docs, "scripts", "places.star")} {
		for _, result := range play(t, path, Stage{Bugs: t.TempDir()}) {
			if !strings.HasPrefix(result.String(), "ok") {
				t.Error(result)
			}
		}
	}
}

func TestATestThatGivesFalseFails(t *testing.T) {
	path := filepath.Join(t.TempDir(), "f.star")
	if err := os.WriteFile(path, []byte("def test_yes(): return True\ndef test_no(): return False"), 0o644); err != nil {
		t.Fatal(err)
	}
	results := play(t, path, Stage{Bugs: t.TempDir()})
	if results[0].Failure != nil || !strings.HasSuffix(results[1].String(), "f.star:2: def test_no(): return False: it gave False") {
		t.Errorf("got %v", results)
	}
}

// picture is 100 pixels of a grey, of which some are white.
func picture(t *testing.T, grey uint8, white int) []byte {
	p := image.NewGray(image.Rect(0, 0, 10, 10))
	for i := range p.Pix {
		if p.Pix[i] = grey; i < white {
			p.Pix[i] = 255
		}
	}
	var data bytes.Buffer
	if err := png.Encode(&data, p); err != nil {
		t.Fatal(err)
	}
	return data.Bytes()
}

func TestScreenshots(t *testing.T) {
	dir, bugs := t.TempDir(), t.TempDir()
	path := filepath.Join(dir, "s.star")
	err := errors.Join(os.WriteFile(filepath.Join(dir, "kept.png"), picture(t, 100, 0), 0o644), os.WriteFile(path, []byte(`
def test_within(): expect_screenshot("kept.png", tolerance = 0.03)
def test_beyond(): expect_screenshot("kept.png", tolerance = 0.02)
def test_size(): expect_screenshot("kept.png", area = (0, 5, 10, 5))
def test_new(): expect_screenshot("new.png")
def test_outside(): expect_screenshot("../kept.png")
`), 0o644))
	if err != nil {
		t.Fatal(err)
	}
	results := play(t, path, Stage{Bugs: bugs, Screenshot: func(use func([]byte) error) script.Wait {
		return func(*frame.Snapshot) (bool, error) { return true, use(picture(t, 104, 3)) }
	}})
	for i, want := range []string{"ok ", "3% of the pixels differ from kept.png, and 2% may", "is 10x5, and kept.png is 10x10", "new.png yet", "within the test's folder"} {
		if got := results[i].String(); !strings.Contains(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	data, _ := os.ReadFile(filepath.Join(bugs, "s-test_beyond-kept.diff.png"))
	difference, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	if magenta := (color.RGBA{255, 0, 255, 255}); difference.At(2, 0) != magenta || difference.At(3, 0) == magenta {
		t.Error("the difference does not mark just the first three pixels")
	}
	if _, err := os.Stat(filepath.Join(bugs, "s-test_new-new.png")); err != nil {
		t.Error(err)
	}
}
