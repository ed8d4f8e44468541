package msg

import "portalscope/world"

// BookDataResponse opens a book.
type BookDataResponse struct {
	Event
	Book                            world.ObjectID
	MaxPages, PageLimit, MaxLetters int32
	Pages                           []Page
	Inscription                     string
	Scribe                          world.ObjectID
	ScribeName                      string
}

func (m *BookDataResponse) wire(c *codec) {
	m.begin(c, 0x00B4)
	u32(c, &m.Book)
	each(c, u32, &m.MaxPages, &m.PageLimit, &m.MaxLetters)
	list(c, &m.Pages, 16, declared)
	text(c, &m.Inscription)
	u32(c, &m.Scribe)
	text(c, &m.ScribeName)
}

// BookPageDataResponse gives a page's text.
type BookPageDataResponse struct {
	Event `number:"0x00B8"`
	Book  world.ObjectID
	Index int32
	Page  Page
}

// PageResult says whether a change to a book was made.
type PageResult struct {
	Book    world.ObjectID
	Index   int32
	Success bool
}

// BookModifyPageResponse answers BookModifyPage.
type BookModifyPageResponse struct {
	Event `number:"0x00B5"`
	PageResult
}

// BookAddPageResponse answers BookAddPage.
type BookAddPageResponse struct {
	Event `number:"0x00B6"`
	PageResult
}

// BookDeletePageResponse answers BookDeletePage.
type BookDeletePageResponse struct {
	Event `number:"0x00B7"`
	PageResult
}

// BookData asks for a book.
type BookData struct {
	Action `number:"0x00AA"`
	Book   world.ObjectID
}

// BookPageData asks for a page.
type BookPageData struct {
	Action `number:"0x00AE"`
	Book   world.ObjectID
	Index  int32
}

// BookModifyPage writes a page.
type BookModifyPage struct {
	Action `number:"0x00AB"`
	Book   world.ObjectID
	Index  int32
	Text   string
}

// BookAddPage adds a page.
type BookAddPage struct {
	Action `number:"0x00AC"`
	Book   world.ObjectID
}

// BookDeletePage tears a page out.
type BookDeletePage struct {
	Action `number:"0x00AD"`
	Book   world.ObjectID
	Index  int32
}

// GetInscriptionResponse gives what is written on an item.
type GetInscriptionResponse struct {
	Event                     `number:"0x00C3"`
	GUID                      world.ObjectID
	Text                      string
	Scribe                    world.ObjectID
	ScribeName, ScribeAccount string
}

// Page is a page of a book, which may come without its text.
type Page struct {
	Author                    world.ObjectID
	AuthorName, AuthorAccount string
	HasText, IgnoreAuthor     bool
	Text                      string
}

func (p *Page) move(c *codec) {
	u32(c, &p.Author)
	each(c, text, &p.AuthorName, &p.AuthorAccount)
	const versioned = 0xFFFF0002 // the older form has HasText in this place, and no IgnoreAuthor
	word := uint32(versioned)
	if u32(c, &word); word == versioned {
		each(c, bool32, &p.HasText, &p.IgnoreAuthor)
	} else {
		p.HasText = word != 0
	}
	if p.HasText {
		text(c, &p.Text)
	}
}
