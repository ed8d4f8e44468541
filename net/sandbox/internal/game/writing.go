package game

import (
	"slices"

	"portalscope/net/msg"
	"portalscope/world"
	"portalscope/world/spawn"
)

const (
	pageLetters = 1000
	noAuthor    = 0xFFFFFFFF // of a page that came with the world
)

// writing is inscriptions and books. What one player has written, no other can change.
type writing struct{ *base }

func (f *writing) register(t *table) {
	on(t.inWorld, f.inscribe)
	t.itemUses[spawn.Book] = func(p player, id world.ObjectID, _ *class) {
		f.show(p, id)
		p.send(&msg.UseDone{})
	}
	on(t.inWorld, func(p player, m *msg.BookData) { f.show(p, m.Book) })
	on(t.inWorld, f.showPage)
	on(t.inWorld, f.addPage)
	on(t.inWorld, f.writePage)
	on(t.inWorld, f.tearPage)
}

// inscribe gives no answer unless the item takes no inscription at all, as on ACE.
func (f *writing) inscribe(p player, m *msg.SetInscription) {
	switch item := p.char.item(m.GUID); {
	case item == nil:
		f.ignore()
	case f.content.class(*item).description.DescriptionFlags&msg.IsInscribable == 0:
		p.sayf(msg.ChatSystem, "That cannot be inscribed.")
	case item.Own.Inscription == "" || item.Own.Scribe == p.Name:
		item.Own.Inscription, item.Own.Scribe = fitPage(m.Text), p.Name
	}
}

func fitPage(text string) string {
	letters := []rune(text)
	return string(letters[:min(len(letters), pageLetters)])
}

func (c *class) pages(book Item) (pages []msg.Page) {
	if book.Own.Written {
		return slices.Clone(book.Own.Pages)
	}
	for _, text := range c.item.Text {
		pages = append(pages, msg.Page{Author: noAuthor, HasText: true, Text: text})
	}
	return pages
}

// book finds one that the player carries, and copies its pages.
func (f *writing) book(p player, id world.ObjectID) (*Item, []msg.Page) {
	book := p.char.item(id)
	if book == nil || !f.content.class(*book).is(spawn.Book) {
		f.ignore()
		return nil, nil
	}
	return book, f.content.class(*book).pages(*book)
}

func (book *Item) bind(pages []msg.Page) { book.Own.Written, book.Own.Pages = true, pages }

func (f *writing) show(p player, id world.ObjectID) {
	if book, pages := f.book(p, id); book != nil {
		room := int32(f.content.class(*book).item.Pages)
		m := &msg.BookDataResponse{Book: id, MaxPages: room, PageLimit: room, MaxLetters: pageLetters, Pages: pages}
		if book.Own.Inscription != "" {
			m.Inscription, m.ScribeName = book.Own.Inscription, book.Own.Scribe
		}
		p.send(m)
	}
}

func hasPage(pages []msg.Page, index int32) bool { return index >= 0 && int(index) < len(pages) }

func (f *writing) showPage(p player, m *msg.BookPageData) {
	if _, pages := f.book(p, m.Book); hasPage(pages, m.Index) {
		p.send(&msg.BookPageDataResponse{Book: m.Book, Index: m.Index, Page: pages[m.Index]})
	}
}

// addPage gives no answer when the book is full.
func (f *writing) addPage(p player, m *msg.BookAddPage) {
	if book, pages := f.book(p, m.Book); book != nil && len(pages) < f.content.class(*book).item.Pages {
		book.bind(append(pages, msg.Page{Author: p.ID, AuthorName: p.Name, HasText: true}))
		p.send(&msg.BookAddPageResponse{PageResult: msg.PageResult{Book: m.Book, Index: int32(len(pages)), Success: true}})
	}
}

// writePage claims success whether or not the page was the player's, as ACE does.
func (f *writing) writePage(p player, m *msg.BookModifyPage) {
	book, pages := f.book(p, m.Book)
	if book == nil {
		return
	}
	if hasPage(pages, m.Index) && pages[m.Index].Author == p.ID {
		pages[m.Index].Text = fitPage(m.Text)
		book.bind(pages)
	}
	p.send(&msg.BookModifyPageResponse{PageResult: msg.PageResult{Book: m.Book, Index: m.Index, Success: true}})
}

func (f *writing) tearPage(p player, m *msg.BookDeletePage) {
	book, pages := f.book(p, m.Book)
	if book == nil {
		return
	}
	allowed := hasPage(pages, m.Index) && pages[m.Index].Author == p.ID
	if allowed {
		book.bind(slices.Delete(pages, int(m.Index), int(m.Index)+1))
	}
	p.send(&msg.BookDeletePageResponse{PageResult: msg.PageResult{Book: m.Book, Index: m.Index, Success: allowed}})
}
