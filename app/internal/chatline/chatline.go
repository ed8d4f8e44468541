// Package chatline owns what Step and the host must read alike in a line of chat:
// how a command is written, and which of a server's commands are public.
package chatline

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"

	"portalscope/app/internal/argument"
	"portalscope/net/msg"
)

// HandleMark starts each handle that stands for private text. No key types it,
// and the host lets no server's chat bring it in.
const HandleMark = "\x7f"

// HasHandle reports whether text has a part that only the host can reveal.
func HasHandle(text string) bool { return strings.Contains(text, HandleMark) }

// MaxRoomLine is the longest line that ACE passes on intact: it writes only one byte of the length.
const MaxRoomLine = 255

// FitsRoom reports whether a room can carry text.
func FitsRoom(text string) bool { return len(utf16.Encode([]rune(text))) <= MaxRoomLine }

// IsOpenRoom reports whether a room's kind or number is that of General, Trade, LFG or Roleplay, which anyone can join.
func IsOpenRoom(n uint32) bool {
	return msg.RoomKind(n) >= msg.RoomGeneral && msg.RoomKind(n) <= msg.RoomRoleplay
}

// TellWords are the names of the command that takes "NAME, TEXT".
var TellWords = []string{"tell", "t", "send", "whisper", "w"}

// CutAddress splits a tell's "NAME, TEXT". The selection's name may itself have commas in it.
func CutAddress(arguments, selected string) (name, text string, addressed bool) {
	parts := strings.Split(arguments, ",")
	n := strings.Count(selected, ",") + 1
	if n > len(parts) || !strings.EqualFold(strings.TrimSpace(strings.Join(parts[:n], ",")), selected) {
		n = 1
	}
	return strings.TrimSpace(strings.Join(parts[:n], ",")), strings.TrimSpace(strings.Join(parts[n:], ",")), len(parts) > n
}

// CutCommand splits "/name rest". People write / and @ interchangeably, and some put a comma after the name.
func CutCommand(text string) (name, rest string, ok bool) {
	text = strings.TrimSpace(text)
	if !strings.HasPrefix(text, "/") && !strings.HasPrefix(text, "@") {
		return "", "", false
	}
	name, rest = CutWord(text[1:])
	return strings.TrimRight(name, ","), rest, true
}

// CutWord splits off the first word, in lower case.
func CutWord(text string) (lowered, rest string) {
	word, rest := argument.Cut(text)
	return strings.ToLower(word), rest
}

// Start returns where the ending of a line begins, given as CutWord trims it. An empty one begins at the line's length.
func Start(line, ending string) int {
	if ending == "" {
		return len(line)
	}
	return len(strings.TrimRightFunc(line, unicode.IsSpace)) - len(ending)
}

var (
	// publicCommands are the sandbox's, and those of ACE that teleport, help or report on the game.
	publicCommands = strings.Fields(`
		tele teleloc telepoi telexyz teledist teledungeon teleto teletome telereturn teleallto teletype
		dwelling rentdue addtitle contract qst barbershop portalstorm chessboard
		help acehelp acecommands aceversion companion
		myloc targetloc die pop myquests fixbusy fixcast castmeter debugcast objsend ci grantluminance`)

	// passwordCommands are ACE's that take a password. Their names are no secret.
	passwordCommands = []string{"passwd", "accountcreate", "set-accountpassword"}
)

// PrivateOfServerCommand returns the private ending of a command that goes to the server.
// Of an unknown command that is all of it, since what stands in the name's place may be anything.
func PrivateOfServerCommand(line string) string {
	name, rest, ok := CutCommand(line)
	if !ok {
		return ""
	}
	if name == "sudo" {
		name, rest = CutWord(rest)
	}
	switch {
	case slices.Contains(publicCommands, name):
		return ""
	case slices.Contains(passwordCommands, name):
		return rest
	}
	return strings.TrimSpace(strings.TrimSpace(line)[1:])
}
