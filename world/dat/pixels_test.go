package dat

import (
	"bytes"
	"math"
	"testing"
)

func TestPixels(t *testing.T) {
	palette := []Color{7: 0xFF010203, 8: 0x80040506}
	for _, test := range []struct {
		format     PixelFormat
		data, want string // two pixels in a row
		clipMap    bool
	}{
		{FormatX8R8G8B8, "01020300 04050607", "030201ff 060504ff", false},
		{FormatA8B8G8R8, "01020304 05060708", "01020304 05060708", false},
		{FormatX8B8G8R8, "01020304 05060708", "010203ff 050607ff", false},
		{FormatR5G6B5, "00f8 e007", "ff0000ff 00ff00ff", false},
		{FormatA1R5G5B5, "00fc 1f00", "ff0000ff 0000ff00", false},
		{FormatX1R5G5B5, "e003 1f80", "00ff00ff 0000ffff", false},
		{FormatX4R4G4B4, "2301 00f0", "112233ff 000000ff", false},
		{FormatA2R10G10B10, "0000f0ff ff030040", "ff0000ff 0000ff55", false},
		{FormatA2B10G10R10, "0000f0ff 00fc0f00", "0000ffff 00ff0000", false},
		{FormatP8, "07 08", "010203ff 04050680", false},
		{FormatIndex16, "0700 0800", "00000000 04050680", true},
		{FormatDXT1, "0000 ffff 0e000000", "7f7f7fff 00000000", false},                  // a half blend and a hole
		{FormatDXT3, "f100000000000000 0000 ffff 0e000000", "55555511 aaaaaaff", false}, // never holes
		{FormatDXT5, "00ff3a0000000000 ffff 0000 04000000", "ffffff33 000000ff", false},
	} {
		picture := RenderSurface{Width: 2, Height: 1, Format: test.format, Data: unhex(test.data)}
		if img, err := picture.Pixels(palette, test.clipMap); err != nil {
			t.Error(err)
		} else if !bytes.Equal(img.Pix, unhex(test.want)) {
			t.Errorf("%v gives %x, want %s", test.format, img.Pix, test.want)
		}
	}
}

func TestBadPicturesAreRefused(t *testing.T) {
	for want, picture := range map[string]RenderSurface{
		"unknown pixel format 60": {Width: 1, Height: 1, Format: 60},
		"need 32 bytes":           {Width: 8, Height: 8, Format: FormatDXT1, Data: make([]byte, 31)},
		"from 1 to 4096":          {Width: 1 << 31, Height: 2, Format: FormatA8},
		"colour 9":                {Width: 1, Height: 1, Format: FormatP8, Data: []byte{9}},
		"JPEG":                    {Format: FormatJPEG, Data: []byte("GIF89a")},
		"65535x65535":             {Format: FormatJPEG, Data: unhex("ffd8 ffc0000b08ffffffff01011100 ffda0008010100003f00")},
	} {
		picture.ID = 0x06000001
		_, err := picture.Pixels(make([]Color, 9), false)
		wantError(t, err, "0x06000001", want)
	}
}

func TestAShadeOnABorderTakesTheEarlierPalette(t *testing.T) {
	set := PaletteSet{Palettes: []ID{1, 2, 3, 4}}
	for shade, want := range map[float64]ID{0: 1, 0.25: 1, 0.26: 2, 0.5: 2, 1: 4, -0.1: 0, 1.1: 0, math.NaN(): 0} {
		if got := set.Shade(shade); got != want {
			t.Errorf("shade %v: palette %v, want %v", shade, got, want)
		}
	}
	if got := new(PaletteSet).Shade(0.5); got != 0 {
		t.Errorf("an empty set gave %v", got)
	}
}
