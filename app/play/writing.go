package play

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"portalscope/app/internal/argument"
	"portalscope/app/internal/chatline"
	"portalscope/app/internal/feature"
	"portalscope/net/msg"
	"portalscope/world"
)

// The verbs of writing.
const (
	Inscribe Verb = "inscribe" // What with the text With
	Write    Verb = "write"    // the text With on the page Count of the open book
	Tear     Verb = "tear"     // the page Count out of it
)

// MaxWriting is how many letters an inscription or a page may have.
const MaxWriting = 1000

const maxPages = 1000

// Book is the pages of what is being read.
type Book struct {
	Pages   []Page
	Room    int  // for pages in all
	Letters int  // on each
	Carried bool // only then can it be written in
}

// Page is one of a book's.
type Page struct {
	Author, Text string
	Mine         bool // the player may change it
	Private      bool // a player wrote it, so its Text is a handle
}

type writingFeature struct{ *core }

func newWriting(base *core) unit {
	g := &writingFeature{base}
	return unit{
		Receives: []feature.Handler{
			feature.On(g.opened), feature.On(g.pageSent), feature.On(g.pageAdded),
			feature.On(func(m *msg.BookModifyPageResponse) { g.work.answer(pageChanged, !m.Success) }),
			feature.On(func(m *msg.BookDeletePageResponse) { g.work.answer(pageChanged, !m.Success) }),
		},
		Words: []Word{
			{Verb: Inscribe, Usage: "ITEM [with TEXT]", Help: "Writes on an item, or rubs out what you wrote",
				form: form{textAfterWith, someName}, do: g.inscribe},
			{Verb: Write, Usage: "N [TEXT]", Help: "Writes page N of the open book; the one after the last is a new page",
				form: form{pageNumber, wholeText}, do: g.write},
			{Verb: Tear, Usage: "N", Help: "Tears page N out of the open book", form: form{pageNumber, choice("")}, do: g.tear},
		},
	}
}

var pageNumber = count.where(func(o *Order) bool { return o.Count != 0 })

// wholeText is With, as all that is left.
var wholeText = part{
	read: func(o *Order, words []string) ([]string, error) {
		o.With = strings.Join(words, " ")
		if text, err := strconv.Unquote(o.With); err == nil && o.With[0] == '"' {
			o.With = text
		} else if len(words) == 1 {
			o.With = argument.Name(words)
		}
		if utf8.RuneCountInString(o.With) > MaxWriting {
			return nil, fmt.Errorf("a text may have at most %d letters", MaxWriting)
		}
		return nil, nil
	},
	write: func(o Order, _ string) string { return given(o.With != "", QuoteText(o.With)) },
}

// textAfterWith is With, as all that follows the first "with".
var textAfterWith = part{
	read: func(o *Order, words []string) ([]string, error) {
		i := slices.IndexFunc(words, func(word string) bool { return strings.EqualFold(word, "with") })
		if i < 1 {
			return words, nil
		}
		_, err := wholeText.read(o, words[i+1:])
		return words[:i], err
	},
	write: func(o Order, rest string) string { return rest + given(o.With != "", "with", QuoteText(o.With)) },
}

// QuoteText writes any text, line breaks and all, as one argument of inscribe or write.
func QuoteText(text string) string {
	quoted := strconv.Quote(text)
	return `"` + strings.NewReplacer(`\\`, `\\`, `\"`, `\x22`, "  ", `\x20\x20`).Replace(quoted[1:len(quoted)-1]) + `"`
}

// inscribe examines the item afterwards, since that is the only answer that a server gives.
func (g *writingFeature) inscribe(o Order) error {
	item, err := g.findOwned(o.What, owned...)
	if err != nil {
		return err
	}
	if g.work.previous() == appraised {
		return g.checkInscription(item)
	}
	if item.Flags&msg.IsInscribable == 0 {
		return fmt.Errorf("%s cannot be inscribed", item.Name)
	}
	g.work.pinTo(item.ID)
	g.send(&msg.SetInscription{GUID: item.ID, Text: msg.SafeEnding(o.With)})
	g.examination.show(item.ID)
	g.work.await(step{Awaits: appraised, Again: true})
	return nil
}

func (g *writingFeature) checkInscription(item Item) error {
	if scribe := g.examination.scribe(item.ID); scribe != "" && !SamePlayer(scribe, g.weenie(g.me()).Name) {
		return fmt.Errorf("only %s can change what is written on %s", scribe, item.Name)
	}
	return nil
}

// opened asks for the pages that came without their text. ACE sends them all.
func (g *writingFeature) opened(m *msg.BookDataResponse) {
	book := *m
	book.Pages = book.Pages[:min(len(book.Pages), maxPages)]
	g.examination.read(&book)
	g.work.answer(bookRead, false)
	g.askForPage(&book, 0)
}

func (g *writingFeature) askForPage(book *msg.BookDataResponse, from int) {
	if i := slices.IndexFunc(book.Pages[from:], func(p msg.Page) bool { return !p.HasText }); i >= 0 {
		g.send(&msg.BookPageData{Book: book.Book, Index: int32(from + i)})
	}
}

// amend gives a copy of the open book to change, if it is that one.
func (g *writingFeature) amend(id world.ObjectID) (book *msg.BookDataResponse) {
	if open := g.examination.book(); open != nil && open.Book == id {
		book = new(*open)
		book.Pages = slices.Clone(open.Pages)
		g.examination.read(book)
	}
	return book
}

func (g *writingFeature) pageSent(m *msg.BookPageDataResponse) {
	if book := g.amend(m.Book); book != nil && m.Index >= 0 && int(m.Index) < len(book.Pages) {
		book.Pages[m.Index] = m.Page
		g.askForPage(book, int(m.Index)+1)
	}
}

func (g *writingFeature) pageAdded(m *msg.BookAddPageResponse) {
	if book := g.amend(m.Book); book != nil && m.Success && len(book.Pages) < maxPages {
		book.Pages = append(book.Pages, msg.Page{Author: g.me(), AuthorName: g.weenie(g.me()).Name, HasText: true})
	}
	g.work.answer(pageAdded, !m.Success)
}

// change makes one change to a page. It then reads the book again, since ACE says that a change was made even when it was not.
func (g *writingFeature) change(o Order, mayAdd bool, request func(book world.ObjectID, index int32) msg.GameAction) error {
	book := g.examination.book()
	switch {
	case g.work.previous() == bookRead:
		return nil
	case book == nil:
		return errors.New("no book is open; use one first")
	case g.work.previous() == pageChanged:
		return g.work.request(&msg.BookData{Book: book.Book}, step{Awaits: bookRead, Again: true})
	case !g.inventory.within(book.Book, g.me()):
		return errors.New("only a book that you carry can be changed")
	case mayAdd && o.Count == len(book.Pages)+1 && o.Count > int(book.MaxPages):
		return errors.New("the book has no room for another page")
	case mayAdd && o.Count == len(book.Pages)+1:
		return g.work.request(&msg.BookAddPage{Book: book.Book}, step{Awaits: pageAdded, Again: true})
	case o.Count < 1 || o.Count > len(book.Pages):
		return fmt.Errorf("the book has no page %d", o.Count)
	case !g.mayChange(book.Pages[o.Count-1]):
		return fmt.Errorf("page %d is not yours", o.Count)
	}
	return g.work.request(request(book.Book, int32(o.Count-1)), step{Awaits: pageChanged, Again: true})
}

func (g *core) mayChange(page msg.Page) bool { return page.IgnoreAuthor || page.Author == g.me() }

func (g *writingFeature) write(o Order) error {
	return g.change(o, true, func(book world.ObjectID, index int32) msg.GameAction {
		return &msg.BookModifyPage{Book: book, Index: index, Text: msg.SafeEnding(o.With)}
	})
}

func (g *writingFeature) tear(o Order) error {
	return g.change(o, false, func(book world.ObjectID, index int32) msg.GameAction {
		return &msg.BookDeletePage{Book: book, Index: index}
	})
}

func (g *core) describeBook(m *msg.BookDataResponse) *Book {
	book := &Book{Room: int(m.MaxPages), Letters: int(min(m.MaxLetters, MaxWriting)), Carried: g.inventory.within(m.Book, g.me())}
	for _, page := range m.Pages {
		book.Pages = append(book.Pages, Page{page.AuthorName, page.Text, book.Carried && g.mayChange(page), chatline.HasHandle(page.Text)})
	}
	return book
}
