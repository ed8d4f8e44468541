package content

import (
	"slices"
	"strings"

	"portalscope/app/internal/content/sql"
	"portalscope/world"
	"portalscope/world/pmath"
)

func table(name, columns, unique string) *sql.Table {
	t := &sql.Table{Name: name, Columns: strings.Fields(columns), Unique: strings.Fields(unique)}
	t.Texts = []string{"last_modified", "name", "class_name"}
	if name == "weenie_properties_string" {
		t.Texts = []string{"value"}
	}
	return t
}

func properties(kind, columns, unique string) *sql.Table {
	return table("weenie_properties_"+kind, "id object_id "+columns, unique)
}

const position = "obj_cell_id origin_x origin_y origin_z angles_w angles_x angles_y angles_z"

// The tables of ACE's world database that are read.
var (
	instances = table("landblock_instance", "guid landblock weenie_class_id "+position+" is_link_child last_modified", "guid")
	links     = table("landblock_instance_link", "id parent_guid child_guid last_modified", "parent_guid child_guid")
	places    = table("points_of_interest", "id name weenie_class_id last_modified", "name")
	weenies   = table("weenie", "class_id class_name type last_modified", "class_id")

	ints      = properties("int", "type value", "type")
	bools     = properties("bool", "type value", "type")
	floats    = properties("float", "type value", "type")
	texts     = properties("string", "type value", "type")
	records   = properties("d_i_d", "type value", "type")
	positions = properties("position", "position_type "+position, "position_type")
	vitals    = properties("attribute_2nd", "type init_level level_from_c_p c_p_spent current_level", "type")
	outfits   = properties("create_list", "destination_type weenie_class_id stack_size palette shade try_to_bond", "")
	palettes  = properties("palette", "sub_palette_id offset length", "")
	textures  = properties("texture_map", "index old_id new_id", "")
	parts     = properties("anim_part", "index animation_id", "index")

	tables = []*sql.Table{instances, ints, bools, floats, texts, records, weenies, links, places, positions, vitals, outfits, palettes, textures, parts}
)

// subject is what a group of rows is about: a landblock, a weenie, or the named places.
type subject struct {
	Kind subjectKind
	ID   uint32
	All  bool // of that kind
}

type subjectKind uint8

const (
	aboutBlock subjectKind = iota
	aboutWeenie
	aboutPlaces
	withPosition // a weenie again, if it has one
)

func whole(v sql.Value) uint32 { return pmath.To[uint32](v.Number) }

// owners lists the columns of a table that tell a row's subject, the surest first.
func owners(t *sql.Table) (kind subjectKind, columns []string) {
	switch t {
	case instances:
		return aboutBlock, []string{"obj_cell_id", "landblock", "guid"}
	case links:
		return aboutBlock, []string{"parent_guid", "child_guid"}
	case places:
		return aboutPlaces, nil
	case weenies:
		return aboutWeenie, []string{"class_id"}
	}
	return aboutWeenie, []string{"object_id"}
}

func subjectIn(kind subjectKind, column string, value sql.Value) subject {
	id := whole(value)
	switch {
	case column == "obj_cell_id":
		id = uint32(world.CellID(id).Landblock())
	case strings.HasSuffix(column, "guid"): // 7, the landblock, and a number within it
		id = id >> 12 & 0xFFFF
	}
	return subject{Kind: kind, ID: id}
}

// rowSubjects returns what tells the subject of a table's rows.
func rowSubjects(t *sql.Table) func(sql.Row) subject {
	kind, columns := owners(t)
	if columns == nil {
		return func(sql.Row) subject { return subject{Kind: kind} }
	}
	at := t.Column(columns[0])
	return func(row sql.Row) subject { return subjectIn(kind, columns[0], row.Values[at]) }
}

// subjectsOf calls add for what a statement may change.
func subjectsOf(s *sql.Statement, add func(subject)) {
	of := rowSubjects(s.Table)
	for _, row := range s.Rows {
		add(of(row))
		if s.Table == positions {
			add(subject{Kind: withPosition, ID: of(row).ID})
		}
	}
	if s.Verb == sql.Insert {
		return
	}
	kind, columns := owners(s.Table)
	for _, term := range s.Where {
		if column := s.Table.Columns[term.Column]; term.Operator == "=" && slices.Contains(columns, column) {
			for _, value := range term.Values {
				add(subjectIn(kind, column, value))
			}
			return
		}
	}
	add(subject{Kind: kind, All: true})
}

// rows is all that the files say of one subject.
type rows map[*sql.Table][]sql.Row

// apply also does what the database does by itself: it fills in an instance's
// landblock, and drops the properties and links of what is deleted or made anew.
func (r rows) apply(s *sql.Statement, about subject) {
	of, before := rowSubjects(s.Table), r[weenies]
	if s.Table == weenies && (s.Verb == sql.Delete && slices.ContainsFunc(before, s.Matches) ||
		slices.ContainsFunc(s.Rows, func(row sql.Row) bool { return of(row) == about })) {
		clear(r)
	}
	if s.Table == instances && s.Verb == sql.Delete {
		r.unlink(s)
	}
	r[s.Table] = s.Apply(r[s.Table], func(row sql.Row) bool {
		if s.Table == instances {
			row.Values[instances.Column("landblock")].Number = float64(of(row).ID)
		}
		return of(row) == about && (s.Table != instances || guidOf(row) != 0)
	})
}

func (r rows) unlink(deletion *sql.Statement) {
	gone := map[uint32]bool{}
	for _, row := range r[instances] {
		gone[guidOf(row)] = deletion.Matches(row)
	}
	r[links] = slices.DeleteFunc(r[links], func(link sql.Row) bool { return gone[whole(cell(links, link, "parent_guid"))] })
}

func cell(t *sql.Table, row sql.Row, column string) sql.Value { return row.Values[t.Column(column)] }

// property finds a row by its type, which each table of properties has third.
func (r rows) property(t *sql.Table, kind uint32) (sql.Row, bool) {
	for _, row := range r[t] {
		if whole(row.Values[2]) == kind {
			return row, true
		}
	}
	return sql.Row{}, false
}

// value is that of a property, or zero.
func (r rows) value(t *sql.Table, kind uint32) sql.Value {
	if row, has := r.property(t, kind); has {
		return row.Values[3]
	}
	return sql.Value{}
}

func locationOf(t *sql.Table, row sql.Row) world.Location {
	first := t.Column("obj_cell_id")
	number := func(i int) float32 { return float32(row.Values[first+i].Number) }
	at := world.Position{Cell: world.CellID(whole(row.Values[first])), Frame: world.At(world.V(number(1), number(2), number(3)))}
	at.Rot = world.Quat{W: number(4), X: number(5), Y: number(6), Z: number(7)}.Unit()
	return world.Location{Position: at.WithLandCell(), HasHeight: true}
}
