package shell

import (
	"errors"
	"fmt"
	"maps"
	"math/big"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"portalscope/app/frame"
	"portalscope/app/internal/document"
	"portalscope/panels/hud"
	"portalscope/panels/ui"
	"portalscope/world"
)

// diary is what is kept for each character: the rooms that it has explored, and if the user wants it, its chat.
type diary struct {
	*shared
	owner    string // the character and its world, as the name of a file
	explored hud.Explored
	saved    map[world.LandblockID]int // how many rooms of each the file has; nil if it is not to be written

	heard     int  // the chat's Count when it was last logged
	logFailed bool // and so is not tried again for this character
}

// fileName makes a server's text safe as part of one.
func fileName(text string) string {
	const longest = 36 // characters: two such names fit a file's, in any alphabet
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune(" '+-", r) {
			return r
		}
		return '_'
	}, ui.Shorten(text, longest))
}

// update is called once a frame, while a world is open.
func (d *diary) update(clock time.Time) {
	now := d.host.Latest()
	own := !d.scripted && !d.host.Replaying() && !d.host.Watching()
	if owner := fileName(now.Login.Character) + " on " + fileName(now.Login.World); now.Login.Stage == frame.InWorld && owner != d.owner {
		d.close()
		d.owner, d.explored = owner, hud.Explored{}
		if own {
			d.load()
		}
	}
	if d.owner == "" {
		return // what is said before the world is entered is logged then
	}
	lines := now.Chat.Lines
	if fresh := min(now.Chat.Count-d.heard, len(lines)); fresh > 0 && own && d.prefs.ChatLog && !d.logFailed {
		d.log(lines[len(lines)-fresh:], clock)
	}
	d.heard = now.Chat.Count
}

// close is called when the character, or the world, is left for another.
func (d *diary) close() {
	d.save()
	d.owner, d.explored, d.saved, d.logFailed = "", nil, nil, false
}

func (d *diary) mapFile() document.File {
	return document.File{
		Path: filepath.Join(d.Folders.Config, "maps", d.owner+".toml"), Version: 1,
		Comment: "The rooms that a character has explored. For each landblock, a number whose lowest bit is room 0100.",
	}
}

const firstRoom, lastRoom = 0x0100, 0xFFFD

func (d *diary) load() {
	d.saved = map[world.LandblockID]int{}
	problems := d.mapFile().Read(func(file *document.Document) {
		for _, e := range file.Top.Entries {
			file.Fault(e.Line, d.take(e))
		}
	})
	for _, problem := range problems {
		d.news.warn(problem)
	}
}

func (d *diary) take(e document.Entry) error {
	number, err := strconv.ParseUint(e.Key, 16, 16)
	rooms, ok := new(big.Int).SetString(e.Value, 16)
	if err != nil || !ok || rooms.Sign() < 0 || rooms.BitLen() > lastRoom-firstRoom+1 {
		return fmt.Errorf("%.40q is not a landblock with its rooms, both in hexadecimal", e.Key)
	}
	for bit := range rooms.BitLen() {
		if rooms.Bit(bit) == 1 {
			d.explored.Add(world.CellID(number<<16) + world.CellID(firstRoom+bit))
		}
	}
	d.saved[world.LandblockID(number)] = len(d.explored[world.LandblockID(number)])
	return nil
}

// save writes the landblocks in which more has been explored.
func (d *diary) save() {
	grown := slices.DeleteFunc(slices.Sorted(maps.Keys(d.explored)), func(block world.LandblockID) bool { return len(d.explored[block]) == d.saved[block] })
	if d.saved == nil || len(grown) == 0 {
		return
	}
	err := d.mapFile().Change(func(file *document.Document) {
		for _, block := range grown {
			var rooms big.Int
			for room := range d.explored[block] {
				rooms.SetBit(&rooms, max(int(uint16(room))-firstRoom, 0), 1)
			}
			file.Set(file.Top, fmt.Sprintf("%04X", uint16(block)), document.Text(rooms.Text(16)))
			d.saved[block] = len(d.explored[block])
		}
	})
	if err != nil {
		d.saved = nil
		d.news.warn(fmt.Sprintf("The map was not saved: %v", err))
	}
}

// chatLogHeader begins each day's file.
const chatLogHeader = "# Portalscope chat log, version 1\n"

// log adds lines to the day's file. It holds tells, so only its owner may read it.
func (d *diary) log(lines []frame.Line, clock time.Time) {
	var text strings.Builder
	for _, line := range lines {
		fmt.Fprintf(&text, "%s %s\n", clock.Format(time.TimeOnly), oneLine(d.host.Reveal(line)))
	}
	path := filepath.Join(d.Folders.Config, "logs", d.owner+" "+clock.Format(time.DateOnly)+".txt")
	if err := appendTo(path, chatLogHeader, text.String()); err != nil {
		d.logFailed = true
		d.news.warn(fmt.Sprintf("The chat is not being logged: %v", err))
	}
}

// appendTo begins an empty file with a header.
func appendTo(path, header, text string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	if info, err := file.Stat(); err == nil && info.Size() == 0 {
		text = header + text
	}
	_, err = file.WriteString(text)
	return errors.Join(err, file.Close())
}
