// Package sql reads the INSERT, REPLACE, DELETE, TRUNCATE and UPDATE statements of MySQL text, as far as
// they have only constants in them, and applies them to rows in memory.
package sql

import (
	"cmp"
	"iter"
	"slices"
	"strconv"
	"strings"
)

// Table is one that is to be read. Statements about any other are passed over.
type Table struct {
	Name    string
	Columns []string // all of them, in the order of the schema
	Unique  []string // a later row with the same values in these replaces an earlier
	Texts   []string // the columns that are not numbers
}

// Column is the place of a column in a Row, or -1.
func (t *Table) Column(name string) int {
	return slices.IndexFunc(t.Columns, func(column string) bool { return strings.EqualFold(column, name) })
}

// Row has a value for each of its table's columns.
type Row struct {
	Values []Value
	File   string
	Line   int
}

// Verb says what a statement does.
type Verb uint8

// The verbs.
const (
	Insert Verb = iota
	Delete
	Update
)

// Statement is one change to a table.
type Statement struct {
	Verb  Verb
	Table *Table
	Line  int
	Rows  []Row
	Where []Term // all must hold
	Set   []Term

	Strict bool // an INSERT that MySQL refuses if a key is taken
}

// Term compares a column with constants, or sets it to one.
type Term struct {
	Column   int
	Operator string // "=" stands for IN too
	Values   []Value
}

// Mistake is a statement that cannot be read.
type Mistake struct {
	Line int
	Err  error
}

// passed are the statements that change no rows.
var passed = []string{"set", "use", "create", "drop", "alter", "lock", "unlock", "start", "begin", "commit", "select"}

// Read yields each statement about one of the tables, or a mistake. Those after a mistake are still read.
func Read(file, text string, tables []*Table) iter.Seq2[*Statement, *Mistake] {
	return func(yield func(*Statement, *Mistake) bool) {
		p := parser{scanner{text: text, end: ";"}, file, tables}
		for p.peek() != 0 || p.err != nil {
			start := p.at
			statement := p.statement()
			if !p.atEnd() {
				p.unexpected(strconv.Quote(p.end))
			} else if p.peek() != 0 {
				p.at += len(p.end)
			}
			var mistake *Mistake
			if p.err != nil {
				if p.at == len(text) || startsStatement(text[p.at:]) { // it is what came before that lacks its end
					p.at = start
				}
				statement, mistake = nil, &Mistake{p.lineAt(p.at), p.err}
				p.recover(start)
			}
			if (statement != nil || mistake != nil) && !yield(statement, mistake) {
				return
			}
		}
	}
}

type parser struct {
	scanner
	file   string
	tables []*Table
}

func (p *parser) statement() *Statement {
	s := &Statement{Line: p.lineAt(p.at)}
	switch {
	case p.atEnd():
		return nil
	case p.keyword("insert"):
		s.Strict = !p.keyword("ignore")
		p.keyword("into")
	case p.keyword("replace"):
		p.keyword("into")
	case p.keyword("delete"):
		s.Verb = Delete
		p.keyword("from")
	case p.keyword("update"):
		s.Verb = Update
	case p.keyword("truncate"):
		s.Verb = Delete
		p.keyword("table")
	case p.keyword("delimiter"):
		p.delimiter()
		return nil
	case slices.ContainsFunc(passed, p.keyword):
		p.passStatement()
		return nil
	default:
		p.unexpected("a statement")
	}
	name := p.word()
	i := slices.IndexFunc(p.tables, func(t *Table) bool { return strings.EqualFold(t.Name, name) })
	if i < 0 {
		p.passStatement()
		return nil
	}
	s.Table = p.tables[i]
	if s.Verb == Insert {
		p.rows(s)
		return s
	}
	for more := s.Verb == Update && p.keyword("set"); more; more = p.take(',') {
		s.Set = append(s.Set, p.term(s.Table))
	}
	if p.keyword("where") {
		s.Where = p.conditions(s.Table)
	}
	return s
}

// conditions reads terms with AND between them. Brackets then change nothing, but must pair.
func (p *parser) conditions(t *Table) (terms []Term) {
	open := 0
	for more := true; more; more = p.keyword("and") {
		for p.take('(') {
			open++
		}
		terms = append(terms, p.term(t))
		for open > 0 && p.take(')') {
			open--
		}
	}
	if open > 0 {
		p.unexpected(`")"`)
	}
	return terms
}

// typed makes a number of a text in a column of numbers. MySQL Workbench quotes every value, and mysqldump writes a bit as a byte.
func (p *parser) typed(t *Table, column int, value Value) Value {
	if value.Text == "" || slices.Contains(t.Texts, t.Columns[column]) {
		return value
	}
	if value.Text == "\x01" {
		return Value{Number: 1}
	}
	number, err := parseNumber(strings.TrimSpace(value.Text))
	if err != nil {
		p.fail("%s wants a number, not the text %.24q", t.Columns[column], value.Text)
	}
	return Value{Number: number}
}

func (p *parser) column(t *Table) int {
	name := p.word()
	i := t.Column(name)
	if name == "" {
		p.unexpected("a column")
	} else if i < 0 {
		p.fail("%s has no column %.40q", t.Name, name)
	}
	return max(i, 0)
}

func (p *parser) rows(s *Statement) {
	var columns []int
	for more := p.take('('); more; more = p.take(',') {
		columns = append(columns, p.column(s.Table))
	}
	if columns != nil {
		p.want(')')
	} else {
		for i := range s.Table.Columns {
			columns = append(columns, i)
		}
	}
	if !p.keyword("values") && !p.keyword("value") {
		p.unexpected("VALUES")
	}
	for more := true; more; more = p.take(',') {
		p.want('(')
		row, count := Row{make([]Value, len(s.Table.Columns)), p.file, p.lineAt(p.at)}, 0
		for more := true; more; more = p.take(',') {
			if value := p.value(); count < len(columns) {
				row.Values[columns[count]] = value
			}
			count++
		}
		if p.want(')'); count != len(columns) {
			p.fail("a row has %d values for %d columns", count, len(columns))
		}
		for i, value := range row.Values {
			row.Values[i] = p.typed(s.Table, i, value)
		}
		s.Rows = append(s.Rows, row)
	}
	if p.keyword("on") { // DUPLICATE KEY UPDATE: a later row wins anyway
		s.Strict = false
		p.passStatement()
	}
}

func (p *parser) term(t *Table) Term {
	term := Term{Column: p.column(t)}
	if p.keyword("in") {
		term.Operator = "="
		p.want('(')
		for more := true; more; more = p.take(',') {
			term.Values = append(term.Values, p.typed(t, term.Column, p.value()))
		}
		p.want(')')
		return term
	}
	for c := p.peek(); strings.IndexByte("<>=!", c) >= 0; c = p.peek() {
		term.Operator += string(c)
		p.at++
	}
	if !slices.Contains([]string{"=", "<", ">", "<=", ">=", "<>", "!="}, term.Operator) {
		p.unexpected("a comparison")
	}
	term.Values = []Value{p.typed(t, term.Column, p.value())}
	return term
}

func compare(a, b Value) int {
	return cmp.Or(cmp.Compare(a.Number, b.Number), cmp.Compare(strings.ToLower(a.Text), strings.ToLower(b.Text)))
}

// Matches reports whether a row meets the statement's WHERE.
func (s *Statement) Matches(row Row) bool {
	for _, term := range s.Where {
		holds := slices.ContainsFunc(term.Values, func(v Value) bool {
			sign := "<=>"[1+compare(row.Values[term.Column], v)]
			if term.Operator == "!=" {
				return sign != '='
			}
			return strings.IndexByte(term.Operator, sign) >= 0
		})
		if !holds {
			return false
		}
	}
	return true
}

// Apply changes some of a table's rows. Of new ones it takes those that are wanted.
func (s *Statement) Apply(rows []Row, wanted func(Row) bool) []Row {
	switch s.Verb {
	case Delete:
		return slices.DeleteFunc(rows, s.Matches)
	case Update:
		for i := range rows {
			if row := &rows[i]; s.Matches(*row) {
				row.Values = slices.Clone(row.Values) // the statement that made it may be applied again
				for _, term := range s.Set {
					row.Values[term.Column] = term.Values[0]
				}
			}
		}
	}
	var unique []int
	for _, name := range s.Table.Unique {
		unique = append(unique, s.Table.Column(name))
	}
	for _, row := range s.Rows {
		if !wanted(row) {
			continue
		}
		rows = slices.DeleteFunc(rows, func(old Row) bool {
			return unique != nil && !slices.ContainsFunc(unique, func(i int) bool { return compare(old.Values[i], row.Values[i]) != 0 })
		})
		rows = append(rows, row)
	}
	return rows
}
