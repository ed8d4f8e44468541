package content

import (
	"cmp"
	"slices"

	"portalscope/app/internal/content/sql"
)

// digest is a file's statements by their subject, so that reading one weenie from a dump of the whole world looks at no other.
type digest map[subject][]excerpt

// excerpt is a statement, or a run of its rows.
type excerpt struct {
	order     int
	statement *sql.Statement
	rows      []sql.Row
}

func digestOf(statements []*sql.Statement) digest {
	d := digest{}
	for order, s := range statements {
		if s.Verb != sql.Insert {
			subjectsOf(s, func(about subject) { d[about] = append(d[about], excerpt{order, s, nil}) })
		}
		of := rowSubjects(s.Table)
		for start, end := 0, 0; start < len(s.Rows); start = end {
			about := of(s.Rows[start])
			for end < len(s.Rows) && of(s.Rows[end]) == about {
				end++
			}
			d[about] = append(d[about], excerpt{order, s, s.Rows[start:end]})
		}
	}
	return d
}

// about lists what may change a subject, in the order of the file.
func (d digest) about(s subject) (statements []*sql.Statement) {
	excerpts := slices.Concat(d[s], d[subject{Kind: s.Kind, All: true}])
	slices.SortStableFunc(excerpts, func(a, b excerpt) int { return cmp.Compare(a.order, b.order) })
	for _, e := range excerpts {
		part := *e.statement
		part.Rows = e.rows
		statements = append(statements, &part)
	}
	return statements
}
