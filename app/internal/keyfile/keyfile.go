// Package keyfile reads the .keymap files in which the original client saves a player's keys.
//
// Such a file is a tree of words, each with its children in square brackets. Devices lists the
// keyboard, the mouse and any joysticks, MetaKeys numbers the modifiers, and Bindings has a
// group for each situation, such as
//
//	MovementCommands [ MovementStrafeLeft [ "" [ 0 DIK_A ] 0x00000004 ] ]
//
// where 0 is the first device, and bit 3 of the mask stands for the third modifier.
package keyfile

import (
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"portalscope/world/kit/textfile"
)

// The limits of a file. The original's are about 15 kB, and four brackets deep.
const (
	maxSize  = 256 << 10
	maxDepth = 16
)

// Control is a key, a button or one way of an axis, in the file's own words.
type Control struct {
	Device string // Keyboard, Mouse or Joystick
	Name   string // DirectInput's, such as DIK_W
	Part   string // such as AxisPositive; empty for a key
}

// Binding is one control that gives an action.
type Binding struct {
	Group, Action string
	Control
	With []Control // one control for each modifier that must be held
}

// Read returns the bindings in the file's order. An error names its line.
func Read(r io.Reader) ([]Binding, error) {
	text, err := textfile.Read(r, maxSize)
	if err != nil {
		return nil, err
	}
	top, err := (&scanner{rest: text, line: 1}).children(nil, 0)
	if err != nil {
		return nil, err
	}
	root := node{children: top}
	if root.child("Bindings").children == nil {
		return nil, errors.New("it has no Bindings, so it is no keymap of the original client's")
	}
	f := file{devices: root.child("Devices").children}
	if err := f.readModifiers(root.child("MetaKeys")); err != nil {
		return nil, err
	}
	var bindings []Binding
	for _, group := range root.child("Bindings").children {
		for _, action := range group.children {
			b, err := f.binding(action)
			if err != nil {
				return nil, err
			}
			b.Group = group.word
			bindings = append(bindings, b)
		}
	}
	return bindings, nil
}

// file is what a binding refers to by number.
type file struct {
	devices   []node
	modifiers [32]Control
}

func (f *file) readModifiers(list node) error {
	for _, entry := range list.children {
		number, err := strconv.Atoi(entry.word)
		if err != nil || number < 1 || number > len(f.modifiers) {
			return entry.errorf("a modifier's number is from 1 to %d, not %.40q", len(f.modifiers), entry.word)
		}
		control, err := f.control(entry)
		if err != nil {
			return err
		}
		if first := &f.modifiers[number-1]; first.Name == "" {
			*first = control
		}
	}
	return nil
}

func (f *file) control(n node) (Control, error) {
	if len(n.children) < 2 {
		return Control{}, n.errorf("a device's number and a key are wanted, as in [ 0 DIK_W ]")
	}
	device, err := strconv.Atoi(n.children[0].word)
	if err != nil || device < 0 || device >= len(f.devices) {
		return Control{}, n.errorf("Devices has no number %.40q", n.children[0].word)
	}
	c := Control{Device: f.devices[device].word, Name: n.children[1].word}
	if len(n.children) > 2 {
		c.Part = n.children[2].word
	}
	return c, nil
}

func (f *file) binding(n node) (b Binding, err error) {
	if len(n.children) == 0 {
		return b, n.errorf("%.40q has no key", n.word)
	}
	b.Action = n.word
	if b.Control, err = f.control(n.children[0]); err != nil || len(n.children) < 2 {
		return b, err
	}
	mask, err := strconv.ParseUint(n.children[1].word, 0, len(f.modifiers))
	if err != nil {
		return b, n.errorf("%.40q is no mask of modifiers, such as 0x00000004", n.children[1].word)
	}
	for i, modifier := range f.modifiers {
		if mask&(1<<i) != 0 {
			b.With = append(b.With, modifier)
		}
	}
	return b, nil
}

// node is a word, and what stands in the brackets after it.
type node struct {
	word     string
	line     int
	children []node
}

func (n node) child(word string) node {
	for _, c := range n.children {
		if strings.EqualFold(c.word, word) {
			return c
		}
	}
	return node{}
}

func (n node) errorf(format string, args ...any) error {
	return fmt.Errorf("line %d: %s", n.line, fmt.Sprintf(format, args...))
}
