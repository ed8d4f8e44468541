package keyfile

import (
	"strings"
	"unicode"
)

// scanner reads the tree. A # begins a comment, and a comma counts as a space.
type scanner struct {
	rest string
	line int
}

// children reads up to the bracket that closes a parent, or with none to the end.
func (s *scanner) children(parent *node, depth int) (nodes []node, err error) {
	for {
		s.skipBlanks()
		here := node{line: s.line}
		switch {
		case s.rest == "" && parent != nil:
			return nil, parent.errorf("the [ after %.40q is never closed, so the file may be cut short", parent.word)
		case s.rest == "":
			return nodes, nil
		case s.rest[0] == ']' && parent == nil:
			return nil, here.errorf("this ] closes nothing")
		case s.rest[0] == ']':
			s.skip(1)
			return nodes, nil
		case s.rest[0] == '[':
			return nil, here.errorf("a word must stand before this [")
		}
		if here, err = s.node(depth); err != nil {
			return nil, err
		}
		nodes = append(nodes, here)
	}
}

func (s *scanner) node(depth int) (n node, err error) {
	n.line = s.line
	word, closed := s.word()
	if !closed {
		return n, n.errorf("a quotation mark is never closed")
	}
	n.word = word
	s.skipBlanks()
	if !strings.HasPrefix(s.rest, "[") {
		return n, nil
	}
	if depth == maxDepth {
		return n, n.errorf("the brackets are more than %d deep", maxDepth)
	}
	s.skip(1)
	n.children, err = s.children(&n, depth+1)
	return n, err
}

// word is bare, or in quotes, within which a backslash guards the next character.
func (s *scanner) word() (word string, closed bool) {
	if s.rest[0] != '"' {
		end := strings.IndexFunc(s.rest, func(r rune) bool { return isBlank(r) || strings.ContainsRune("[]#", r) })
		if end < 0 {
			end = len(s.rest)
		}
		return s.skip(end), true
	}
	for i := 1; i < len(s.rest); i++ {
		switch s.rest[i] {
		case '\\':
			i++
		case '"':
			return s.skip(i + 1)[1:i], true
		}
	}
	return "", false
}

func isBlank(r rune) bool { return unicode.IsSpace(r) || r == ',' }

func (s *scanner) skipBlanks() {
	for {
		s.skip(len(s.rest) - len(strings.TrimLeftFunc(s.rest, isBlank)))
		if !strings.HasPrefix(s.rest, "#") {
			return
		}
		comment, _, _ := strings.Cut(s.rest, "\n")
		s.skip(len(comment))
	}
}

func (s *scanner) skip(n int) (skipped string) {
	skipped, s.rest = s.rest[:n], s.rest[n:]
	s.line += strings.Count(skipped, "\n")
	return skipped
}
