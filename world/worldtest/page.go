package worldtest

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

var writePages = flag.Bool("pages", false, "write the generated pages of the manual")

// Page is a page of the manual that is made from the code's own tables.
type Page struct{ text strings.Builder }

// NewPage starts one.
func NewPage(title, introduction string) *Page {
	p := new(Page)
	fmt.Fprintf(&p.text, "# %s\n\n%s\n\n`make docs` generates this page.\n", title, introduction)
	return p
}

// Section adds a heading, and a paragraph unless that is empty.
func (p *Page) Section(title, paragraph string) {
	fmt.Fprintf(&p.text, "\n## %s\n", title)
	if paragraph != "" {
		fmt.Fprintf(&p.text, "\n%s\n", paragraph)
	}
}

// Table starts a table, for Row to fill.
func (p *Page) Table(columns ...string) {
	p.text.WriteString("\n")
	p.Row(columns...)
	p.text.WriteString(strings.Repeat("|---", len(columns)) + "|\n")
}

// Row adds a row to the last table.
func (p *Page) Row(cells ...string) {
	for _, cell := range cells {
		fmt.Fprintf(&p.text, "| %s ", strings.ReplaceAll(cell, "|", `\|`))
	}
	p.text.WriteString("|\n")
}

// Code joins the parts that are not empty into one span of code.
func Code(parts ...string) string {
	text := strings.Join(strings.Fields(strings.Join(parts, " ")), " ")
	if strings.Contains(text, "`") {
		return "`` " + text + " ``"
	}
	return "`" + text + "`"
}

// Check fails unless the file of that name under docs is this page. With -pages it writes the file.
func (p *Page) Check(t testing.TB, name string) {
	t.Helper()
	path := filepath.Join(Root(t), "docs", name)
	if *writePages {
		if err := os.WriteFile(path, []byte(p.text.String()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if got, _ := os.ReadFile(path); strings.ReplaceAll(string(got), "\r\n", "\n") != p.text.String() {
		t.Errorf("docs/%s is out of date: run make docs", name)
	}
}
