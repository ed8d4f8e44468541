package panels

import (
	"cmp"
	"iter"
	"slices"
	"sort"
	"strconv"
	"strings"

	"portalscope/world/dat"
	"portalscope/world/kit/panics"
	"portalscope/world/kit/slice"
)

// recordIndex is the directories of the DAT files, split so that any search is a few binary searches.
type recordIndex struct {
	shelves []recordShelf // by type
	damage  error         // the first part of a directory that could not be read
}

// recordShelf is the records of one type in one file, in id order.
type recordShelf struct {
	kind    string
	entries []dat.Entry
}

func newRecordIndex(directories ...iter.Seq2[dat.Entry, error]) (index *recordIndex) {
	index = new(recordIndex)
	defer panics.Into(&index.damage, "listing the records panicked") // it runs outside the panel's guard
	for _, directory := range directories {
		byKind := map[string][]dat.Entry{}
		for e, err := range directory {
			if index.damage = cmp.Or(index.damage, err); err == nil {
				byKind[e.Type()] = append(byKind[e.Type()], e)
			}
		}
		for kind, entries := range byKind {
			index.shelves = append(index.shelves, recordShelf{kind, entries})
		}
	}
	slices.SortStableFunc(index.shelves, func(a, b recordShelf) int { return cmp.Compare(a.kind, b.kind) })
	return index
}

func (x *recordIndex) kinds() []string {
	kinds := slice.Map(x.shelves, func(shelf recordShelf) string { return shelf.kind })
	return slices.Compact(kinds)
}

// recordList is some runs of an index, end to end.
type recordList [][]dat.Entry

// search lists the records of a type, or of any for "", whose id starts with the text or whose type has it in its name.
func (x *recordIndex) search(kind, text string) (list recordList) {
	text = strings.ToLower(strings.TrimSpace(text))
	digits := strings.TrimPrefix(text, "0x")
	prefix, err := strconv.ParseUint(cmp.Or(digits, "0"), 16, 32)
	isID := err == nil && len(digits) <= 8
	for _, shelf := range x.shelves {
		run := shelf.entries
		switch {
		case kind != "" && kind != shelf.kind, !isID && !strings.Contains(strings.ToLower(shelf.kind), text):
			continue
		case isID:
			lead := func(i int) uint64 { return uint64(shelf.entries[i].ID) >> (32 - 4*len(digits)) }
			run = run[sort.Search(len(run), func(i int) bool { return lead(i) >= prefix }):]
			skipped := len(shelf.entries) - len(run)
			run = run[:sort.Search(len(run), func(i int) bool { return lead(skipped+i) > prefix })]
		}
		list = append(list, run)
	}
	return list
}

func (l recordList) count() int { return slice.Sum(l, func(run []dat.Entry) int { return len(run) }) }

func (l recordList) at(i int) dat.Entry {
	for i >= len(l[0]) {
		i, l = i-len(l[0]), l[1:]
	}
	return l[0][i]
}

// row is the place of a record in the list, or -1.
func (l recordList) row(e dat.Entry) int {
	before := 0
	for _, run := range l {
		if i, ok := slices.BinarySearchFunc(run, e.ID, func(e dat.Entry, id dat.ID) int { return cmp.Compare(e.ID, id) }); ok && run[i].File == e.File {
			return before + i
		}
		before += len(run)
	}
	return -1
}
