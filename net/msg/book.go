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
	list(c, &m.Pages, 16, page)
	text(c, &m.Inscription)
	u32(c, &m.Scribe)
	text(c, &m.ScribeName)
}

// BookPageDataResponse gives a page's text.
type BookPageDataResponse struct {
	Event
	Book  world.ObjectID
	Index int32
	Page  Page
}

func (m *BookPageDataResponse) wire(c *codec) {
	m.begin(c, 0x00B8)
	u32(c, &m.Book)
	u32(c, &m.Index)
	page(c, &m.Page)
}

// PageResult says whether a change to a book was made.
type PageResult struct {
	Book    world.ObjectID
	Index   int32
	Success bool
}

func pageResult(c *codec, m *PageResult) {
	u32(c, &m.Book)
	u32(c, &m.Index)
	bool32(c, &m.Success)
}

// BookModifyPageResponse answers BookModifyPage.
type BookModifyPageResponse struct {
	Event
	PageResult
}

func (m *BookModifyPageResponse) wire(c *codec) {
	m.begin(c, 0x00B5)
	pageResult(c, &m.PageResult)
}

// BookAddPageResponse answers BookAddPage.
type BookAddPageResponse struct {
	Event
	PageResult
}

func (m *BookAddPageResponse) wire(c *codec) {
	m.begin(c, 0x00B6)
	pageResult(c, &m.PageResult)
}

// BookDeletePageResponse answers BookDeletePage.
type BookDeletePageResponse struct {
	Event
	PageResult
}

func (m *BookDeletePageResponse) wire(c *codec) {
	m.begin(c, 0x00B7)
	pageResult(c, &m.PageResult)
}

// BookData asks for a book.
type BookData struct {
	Action
	Book world.ObjectID
}

func (m *BookData) wire(c *codec) {
	m.begin(c, 0x00AA)
	u32(c, &m.Book)
}

// BookPageData asks for a page.
type BookPageData struct {
	Action
	Book  world.ObjectID
	Index int32
}

func (m *BookPageData) wire(c *codec) {
	m.begin(c, 0x00AE)
	u32(c, &m.Book)
	u32(c, &m.Index)
}

// BookModifyPage writes a page.
type BookModifyPage struct {
	Action
	Book  world.ObjectID
	Index int32
	Text  string
}

func (m *BookModifyPage) wire(c *codec) {
	m.begin(c, 0x00AB)
	u32(c, &m.Book)
	u32(c, &m.Index)
	text(c, &m.Text)
}

// BookAddPage adds a page.
type BookAddPage struct {
	Action
	Book world.ObjectID
}

func (m *BookAddPage) wire(c *codec) {
	m.begin(c, 0x00AC)
	u32(c, &m.Book)
}

// BookDeletePage tears a page out.
type BookDeletePage struct {
	Action
	Book  world.ObjectID
	Index int32
}

func (m *BookDeletePage) wire(c *codec) {
	m.begin(c, 0x00AD)
	u32(c, &m.Book)
	u32(c, &m.Index)
}

// GetInscriptionResponse gives what is written on an item.
type GetInscriptionResponse struct {
	Event
	GUID                      world.ObjectID
	Text                      string
	Scribe                    world.ObjectID
	ScribeName, ScribeAccount string
}

func (m *GetInscriptionResponse) wire(c *codec) {
	m.begin(c, 0x00C3)
	u32(c, &m.GUID)
	text(c, &m.Text)
	u32(c, &m.Scribe)
	each(c, text, &m.ScribeName, &m.ScribeAccount)
}

// Page is a page of a book, which may come without its text.
type Page struct {
	Author                    world.ObjectID
	AuthorName, AuthorAccount string
	HasText, IgnoreAuthor     bool
	Text                      string
}

func page(c *codec, p *Page) {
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
