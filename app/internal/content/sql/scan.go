package sql

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// Value is a number, a text or NULL, which is the zero Value. True and false are 1 and 0.
type Value struct {
	Number float64
	Text   string
}

// scanner reads tokens from MySQL text. After the first error it reads nothing more.
type scanner struct {
	text string
	at   int
	err  error
	end  string // of a statement: a semicolon, unless DELIMITER has changed it

	counted, line int // how far lines have been counted, and the line there
}

func (s *scanner) fail(format string, args ...any) {
	if s.err == nil {
		s.err = fmt.Errorf(format, args...)
	}
}

func (s *scanner) lineAt(at int) int {
	if at < s.counted {
		s.counted, s.line = 0, 0
	}
	s.line += strings.Count(s.text[s.counted:at], "\n")
	s.counted = at
	return s.line + 1
}

// peek passes over spaces and comments, and returns the next byte, or 0 at the end.
func (s *scanner) peek() byte {
	for s.err == nil && s.at < len(s.text) {
		switch c := s.text[s.at]; {
		case c <= ' ':
			s.at++
		case c == '#', c == '-' && strings.HasPrefix(s.text[s.at:], "--"):
			s.passTo("\n")
		case c == '/' && strings.HasPrefix(s.text[s.at:], "/*"):
			if s.at += 2; !s.passTo("*/") {
				s.fail("a comment is never closed")
			}
		default:
			return c
		}
	}
	return 0
}

func (s *scanner) passTo(end string) (found bool) {
	i := strings.Index(s.text[s.at:], end)
	if i < 0 {
		s.at = len(s.text)
		return false
	}
	s.at += i + len(end)
	return true
}

// take passes a byte if it is next.
func (s *scanner) take(c byte) bool {
	if s.peek() != c {
		return false
	}
	s.at++
	return true
}

func (s *scanner) want(c byte) {
	if !s.take(c) {
		s.unexpected(strconv.Quote(string(c)))
	}
}

func (s *scanner) unexpected(wanted string) {
	if s.peek() == 0 {
		s.fail("want %s, but the file ends", wanted)
		return
	}
	found, _, _ := strings.Cut(s.text[s.at:min(len(s.text), s.at+24)], "\n")
	s.fail("want %s before %q", wanted, found)
}

func isWordByte(c byte) bool {
	return c|0x20 >= 'a' && c|0x20 <= 'z' || isDigit(c) || c == '_'
}

// word reads a keyword or a name, in backticks or not. Of a dotted name it returns the last part.
func (s *scanner) word() string {
	quoted := s.take('`')
	start := s.at
	for s.err == nil && s.at < len(s.text) && (isWordByte(s.text[s.at]) || quoted && s.text[s.at] != '`' && s.text[s.at] != '\n') {
		s.at++
	}
	word := s.text[start:s.at]
	if quoted {
		s.want('`')
	}
	if word != "" && s.at < len(s.text) && s.text[s.at] == '.' {
		s.at++
		return s.word()
	}
	return word
}

// keyword passes a keyword if it is next.
func (s *scanner) keyword(word string) bool {
	s.peek()
	end := s.at + len(word)
	if s.err != nil || end > len(s.text) || !strings.EqualFold(s.text[s.at:end], word) || end < len(s.text) && isWordByte(s.text[end]) {
		return false
	}
	s.at = end
	return true
}

func (s *scanner) value() Value {
	c := s.peek()
	if c == '\'' || c == '"' {
		return Value{Text: unquote(s.quoted(), c)}
	}
	start := s.at
	for s.at < len(s.text) && (isWordByte(s.text[s.at]) || strings.IndexByte(".+-", s.text[s.at]) >= 0) {
		s.at++
	}
	word := s.text[start:s.at]
	if word != "" && !isDigit(word[0]) && s.peek() == '\'' {
		return s.prefixed(word)
	}
	number, err := parseNumber(word)
	if err != nil {
		s.at = start
		s.unexpected("a number or a text in quotes")
	}
	if strings.HasPrefix(s.text[s.at:], "()") { // NOW(), for a column that nothing reads
		s.at += 2
	}
	return Value{Number: number}
}

// prefixed reads what follows the b of b'1', the x of x'01', or the name of a character set, as in _binary '\0'.
func (s *scanner) prefixed(prefix string) Value {
	text := unquote(s.quoted(), '\'')
	if prefix[0] == '_' || strings.EqualFold(prefix, "n") {
		return Value{Text: text}
	}
	number, err := parseNumber("0" + prefix + text)
	if err != nil {
		s.fail("%.24s'%.24s' is neither a number nor a text", prefix, text)
	}
	return Value{Number: number}
}

func isDigit(c byte) bool { return c >= '0' && c <= '9' }

var constants = map[string]float64{"true": 1, "false": 0, "null": 0, "default": 0, "now": 0, "current_timestamp": 0}

func parseNumber(word string) (float64, error) {
	switch {
	case word == "":
		return 0, errors.ErrUnsupported
	case len(word) > 2 && word[0] == '0' && (word[1]|0x20 == 'x' || word[1]|0x20 == 'b'):
		n, err := strconv.ParseUint(word, 0, 64)
		return float64(n), err
	case word[0] <= '9' && !strings.ContainsAny(word, "nN"): // not -inf
		return strconv.ParseFloat(word, 64)
	}
	if n, known := constants[strings.ToLower(word)]; known {
		return n, nil
	}
	return 0, errors.ErrUnsupported
}

// quoted reads a text as it is written. One that runs into a later statement has lost its closing quote.
func (s *scanner) quoted() string {
	quote, start := s.text[s.at], s.at+1
	for i := start; i < len(s.text); i++ {
		switch c := s.text[i]; {
		case c == '\\', c == quote && i+1 < len(s.text) && s.text[i+1] == quote:
			i++
		case c == quote:
			s.at = i + 1
			return s.text[start:i]
		case c == '\n' && startsStatement(s.text[i+1:]):
			i = len(s.text)
		}
	}
	s.fail("a quote is never closed; within a text, write it twice")
	return ""
}

var escapes = strings.NewReplacer(`\n`, "\n", `\r`, "\r", `\t`, "\t", `\\`, `\`, `\'`, `'`, `\"`, `"`, `\0`, "")

func unquote(text string, quote byte) string {
	if strings.IndexByte(text, quote) < 0 && strings.IndexByte(text, '\\') < 0 {
		return text
	}
	return escapes.Replace(strings.ReplaceAll(text, string([]byte{quote, quote}), string(quote)))
}

func startsStatement(text string) bool {
	for _, start := range [...]string{"INSERT INTO ", "DELETE FROM ", "REPLACE INTO ", "UPDATE `"} {
		if len(text) >= len(start) && strings.EqualFold(text[:len(start)], start) {
			return true
		}
	}
	return false
}

// atEnd reports whether the statement ends here.
func (s *scanner) atEnd() bool {
	c := s.peek()
	return c == 0 || c == s.end[0] && strings.HasPrefix(s.text[s.at:], s.end)
}

// delimiter reads the rest of a DELIMITER line, which lets a procedure have statements within it.
func (s *scanner) delimiter() {
	line, _, _ := strings.Cut(s.text[s.at:], "\n")
	words := strings.Fields(line)
	if len(words) == 0 {
		s.fail("DELIMITER names none")
		return
	}
	s.end = words[0]
	s.at += strings.Index(line, s.end) // so that it ends this statement too
}

// passStatement goes to the end of a statement that is of no interest.
func (s *scanner) passStatement() {
	for c := s.peek(); c != 0 && (c != s.end[0] || !s.atEnd()); c = s.peek() {
		switch {
		case c == '\'' || c == '"':
			s.quoted()
		case s.text[s.at-1] == '\n' && c > '9' && s.end == ";" && startsStatement(s.text[s.at:]):
			s.unexpected(`";"`)
		default:
			s.at++
		}
	}
}

// recover forgets an error, and goes to the next line that starts a statement.
func (s *scanner) recover(from int) {
	s.at, s.err = from, nil
	for s.passTo("\n") && !startsStatement(strings.TrimLeft(s.text[s.at:], " \t")) {
	}
}
