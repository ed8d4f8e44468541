package suite

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"go.starlark.net/starlark"

	"portalscope/app/home"
	"portalscope/app/internal/star"
	"portalscope/app/script"
	"portalscope/world/kit/files"
)

const (
	// sameShade is by how much of 255 a channel may differ, as between two drivers, in a pixel that counts as the same.
	sameShade      = 8
	maxPictureSide = 8192
	maxPictureFile = 256 << 20
)

// comparison is one call of expect_screenshot.
type comparison struct {
	dir, name string          // of the kept picture
	tolerance float64         // the share of the pixels that may differ
	area      image.Rectangle // empty for the whole window
	leave     string          // the start of the paths of what a failure leaves
}

func (r *Runner) expectScreenshot(c star.Call) (starlark.Value, error) {
	want, err := r.comparisonOf(c)
	if err != nil {
		return nil, err
	}
	if r.stage.Screenshot == nil {
		r.skipped = "with no window, its screenshots were not compared"
		return nil, nil
	}
	var wait script.Wait
	stopped := star.Await(c.Thread, func() (done bool) {
		if wait == nil {
			wait = r.stage.Screenshot(want.judge)
		}
		done, err = wait(r.stage.Session.Host.Latest())
		return done || err != nil
	})
	return nil, cmp.Or(stopped, err)
}

func (r *Runner) comparisonOf(c star.Call) (want comparison, err error) {
	tolerance := star.Number(0.001)
	var area starlark.Indexable
	if err := c.Unpack("file", &want.name, "tolerance?", &tolerance, "area?", &area); err != nil {
		return want, err
	}
	want.name = filepath.FromSlash(strings.ReplaceAll(want.name, `\`, "/"))
	switch {
	case !filepath.IsLocal(want.name) || !strings.EqualFold(filepath.Ext(want.name), ".png"):
		return want, fmt.Errorf("%.80q is no name for a .png file within the test's folder", want.name)
	case tolerance < 0 || tolerance >= 1:
		return want, errors.New("the tolerance is the share of the pixels that may differ, from 0 to under 1")
	case area != nil:
		want.area, err = rectangleOf(area)
	}
	want.dir, want.tolerance = filepath.Dir(r.test.program.Path), float64(tolerance)
	picture := strings.TrimSuffix(filepath.Base(want.name), filepath.Ext(want.name))
	want.leave = filepath.Join(cmp.Or(r.stage.Bugs, home.Find().Recordings()), r.test.fileName()+"-"+picture)
	return want, err
}

func rectangleOf(area starlark.Indexable) (image.Rectangle, error) {
	var n [4]int16
	sound := area.Len() == len(n)
	for i := 0; sound && i < len(n); i++ {
		sound = starlark.AsInt(area.Index(i), &n[i]) == nil
	}
	if !sound || n[2] <= 0 || n[3] <= 0 {
		return image.Rectangle{}, errors.New("the area is (x, y, width, height), in pixels")
	}
	return image.Rect(0, 0, int(n[2]), int(n[3])).Add(image.Pt(int(n[0]), int(n[1]))), nil
}

func (c comparison) judge(screenshot []byte) error {
	window, err := png.Decode(bytes.NewReader(screenshot))
	if err != nil {
		return err
	}
	area := cmp.Or(c.area, window.Bounds())
	if !area.In(window.Bounds()) {
		return fmt.Errorf("the area is not within the window of %s", sizeOf(window))
	}
	got := cut(window, area)
	kept, err := c.kept()
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return c.fail(got, nil, "there is no %s yet: if the picture is right, copy it there", filepath.Join(c.dir, c.name))
	case err != nil:
		return fmt.Errorf("reading %s: %w", c.name, err)
	case kept.Bounds() != got.Bounds():
		return c.fail(got, nil, "the picture is %s, and %s is %s", sizeOf(got), c.name, sizeOf(kept))
	}
	difference, share := differenceOf(got, kept)
	if share <= c.tolerance {
		return nil
	}
	return c.fail(got, difference, "%.3g%% of the pixels differ from %s, and %.3g%% may", 100*share, c.name, 100*c.tolerance)
}

func sizeOf(picture image.Image) string {
	return fmt.Sprintf("%dx%d", picture.Bounds().Dx(), picture.Bounds().Dy())
}

func cut(picture image.Image, area image.Rectangle) *image.RGBA {
	part := image.NewRGBA(image.Rectangle{Max: area.Size()})
	draw.Draw(part, part.Bounds(), picture, area.Min, draw.Src)
	return part
}

func (c comparison) kept() (*image.RGBA, error) {
	if info, err := os.Stat(filepath.Join(c.dir, c.name)); err == nil && !info.Mode().IsRegular() {
		return nil, errors.New("it is not a plain file")
	}
	file, err := os.OpenInRoot(c.dir, c.name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	size, err := png.DecodeConfig(io.NewSectionReader(file, 0, maxPictureFile))
	if err != nil {
		return nil, err
	}
	if max(size.Width, size.Height) > maxPictureSide {
		return nil, fmt.Errorf("it is over %d pixels a side", maxPictureSide)
	}
	picture, err := png.Decode(io.NewSectionReader(file, 0, maxPictureFile))
	if err != nil {
		return nil, err
	}
	return cut(picture, picture.Bounds()), nil
}

// differenceOf is the kept picture in dim grey, with magenta where the other differs, and the share of that.
func differenceOf(got, kept *image.RGBA) (difference *image.RGBA, share float64) {
	apart := func(a, b uint8) bool { return max(a, b)-min(a, b) > sameShade }
	difference = image.NewRGBA(kept.Bounds())
	size, differing := kept.Bounds().Size(), 0
	for y := range size.Y {
		for x := range size.X {
			a, b := got.RGBAAt(x, y), kept.RGBAAt(x, y)
			grey := b.R/8 + b.G/8 + b.B/8
			shown := color.RGBA{grey, grey, grey, 255}
			if apart(a.R, b.R) || apart(a.G, b.G) || apart(a.B, b.B) {
				shown = color.RGBA{255, 0, 255, 255}
				differing++
			}
			difference.SetRGBA(x, y, shown)
		}
	}
	return difference, float64(differing) / float64(size.X*size.Y)
}

func (c comparison) fail(got, difference *image.RGBA, format string, args ...any) error {
	sentence := fmt.Sprintf(format, args...) + ". The picture " + leave(c.leave+".png", got)
	if difference != nil {
		sentence += ", and the difference " + leave(c.leave+".diff.png", difference)
	}
	return star.Failure{Err: errors.New(sentence)}
}

// leave saves a picture, and says how that went.
func leave(path string, picture image.Image) string {
	var data bytes.Buffer
	err := png.Encode(&data, picture)
	if err == nil {
		err = files.Write(path, data.Bytes())
	}
	if err != nil {
		return fmt.Sprintf("was not saved (%v)", err)
	}
	return "is in " + path
}
