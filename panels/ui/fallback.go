package ui

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/font/opentype/tables"
)

// Anyone can write any letter in the chat, so these bound what that can cost.
const (
	mostFallbacks   = 8
	largestFallback = 32 << 20 // bytes
)

// fallbacks finds letters that the built-in fonts lack among the system's, when they are first shown.
type fallbacks struct {
	folders []string
	met     map[rune]bool
	unsure  []rune              // met since the last search began
	found   chan []fallbackFont // nil unless a search is under way
	added   int
}

// fallbackFont is one font of a file.
type fallbackFont struct {
	data  []byte
	index int
}

// UseSystemFonts names the folders in which to look for letters that the built-in fonts lack.
func UseSystemFonts(folders []string) {
	current.fallbacks = fallbacks{folders: folders, met: map[rune]bool{}}
}

// meet notes the letters of a text that is about to be shown.
func (f *fallbacks) meet(text string) {
	for _, letter := range text {
		if letter > unicode.MaxASCII && f.met != nil && !f.met[letter] && unicode.IsGraphic(letter) {
			f.met[letter], f.unsure = true, append(f.unsure, letter)
		}
	}
}

// FontsPending reports whether a letter has been shown whose font is still to be looked for.
func FontsPending() bool { return current.fallbacks.found != nil || len(current.fallbacks.unsure) > 0 }

// UpdateFonts is called between frames. It adds the fonts that have been found, and starts the next search.
func UpdateFonts() {
	f := &current.fallbacks
	select {
	case fonts := <-f.found:
		f.found, f.added = nil, f.added+len(fonts)
		mergeFonts(fonts)
	default:
	}
	if f.found != nil || len(f.unsure) == 0 {
		return
	}
	missing := slices.DeleteFunc(f.unsure, func(letter rune) bool { return current.regular.IsGlyphInFont(imgui.Wchar(letter)) })
	f.unsure = nil
	if len(missing) > 0 && f.added < mostFallbacks {
		found, folders, most := make(chan []fallbackFont, 1), f.folders, mostFallbacks-f.added
		f.found = found
		go func() { found <- findFonts(folders, missing, most) }()
	}
}

func mergeFonts(fonts []fallbackFont) {
	for _, found := range fonts {
		for _, into := range []*imgui.Font{current.regular, current.bold, current.mono} {
			addFont(found.data, func(config *imgui.FontConfig) {
				config.SetMergeMode(true)
				config.SetDstFont(into)
				config.SetFontNo(uint32(found.index))
			})
			imgui.InternalImFontAtlasFontDiscardBakes(imgui.CurrentIO().Fonts(), into, 0) // they remember what was missing
		}
		clear(current.sizes)
	}
}

// findFonts goes through the folders until it has every letter, or the most fonts.
func findFonts(folders []string, letters []rune, most int) (fonts []fallbackFont) {
	for _, path := range fontFiles(folders) {
		index, rest := bestFont(path, letters)
		if len(rest) == len(letters) {
			continue
		}
		if data, err := os.ReadFile(path); err == nil {
			fonts, letters = append(fonts, fallbackFont{data, index}), rest
		}
		if len(letters) == 0 || len(fonts) == most {
			break
		}
	}
	return fonts
}

// fontFiles lists first those whose names promise a plain face.
func fontFiles(folders []string) (paths []string) {
	for _, folder := range folders {
		// A folder that is absent or closed has no fonts.
		_ = filepath.WalkDir(folder, func(path string, _ fs.DirEntry, _ error) error {
			if !slices.Contains([]string{".ttf", ".otf", ".ttc", ".otc"}, strings.ToLower(filepath.Ext(path))) {
				return nil
			}
			if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() && info.Size() <= largestFallback {
				paths = append(paths, path)
			}
			return nil
		})
	}
	slices.SortStableFunc(paths, func(a, b string) int { return oddness(a) - oddness(b) })
	return paths
}

func oddness(path string) (n int) {
	for _, style := range []string{"bold", "black", "light", "thin", "medium", "italic", "oblique", "condensed", "serif", "mono", "math"} {
		n += strings.Count(strings.ToLower(filepath.Base(path)), style)
	}
	return n
}

// bestFont is the font of a file that has outlines for the most of some letters, and those that it lacks.
func bestFont(path string, letters []rune) (index int, rest []rune) {
	file, err := os.Open(path)
	if err != nil {
		return 0, letters
	}
	defer file.Close()
	fonts, _ := opentype.NewLoaders(file) // a file that is no font has none
	rest = letters
	for i, loader := range fonts {
		lacks := lacking(loader, letters)
		if len(lacks) < len(rest) {
			index, rest = i, lacks
		}
		if len(rest) == 0 {
			break
		}
	}
	return index, rest
}

// lacking is all the letters for a font of coloured pictures, or of another kind that ImGui cannot draw.
func lacking(loader *opentype.Loader, letters []rune) []rune {
	has := func(table string) bool { return loader.HasTable(opentype.MustNewTag(table)) }
	if !has("glyf") && !has("CFF ") || has("sbix") || has("CBDT") {
		return letters
	}
	raw, _ := loader.RawTable(opentype.MustNewTag("cmap"))
	table, _, err := tables.ParseCmap(raw)
	if err != nil {
		return letters
	}
	cmap, _, err := font.ProcessCmap(table, tables.FPNone)
	if err != nil {
		return letters
	}
	return slices.DeleteFunc(slices.Clone(letters), func(letter rune) bool {
		glyph, _ := cmap.Lookup(letter)
		return glyph != 0
	})
}
