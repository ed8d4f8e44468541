package content

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"portalscope/world/spawn"
)

func write(t testing.TB, dir, name, text string) {
	t.Helper()
	path := filepath.Join(dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}

func open(t testing.TB, dir string) *Folder {
	t.Helper()
	f, err := Open(t.Context(), dir, filepath.Join(dir, ".cache"))
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func weenieSQL(class int, name string) string {
	return fmt.Sprintf(`DELETE FROM weenie WHERE class_Id = %[1]d;
INSERT INTO weenie (class_Id, class_Name, type) VALUES (%[1]d, 'c%[1]d', 10);
INSERT INTO weenie_properties_string (object_Id, type, value) VALUES (%[1]d, 1, '%[2]s') /* it's; a comment */;
INSERT INTO weenie_properties_d_i_d (object_Id, type, value) VALUES (%[1]d, 1, 0x02000001);
`, class, name)
}

func instanceSQL(guid, class int, child bool) string {
	return fmt.Sprintf("INSERT INTO `landblock_instance` (guid, weenie_Class_Id, obj_Cell_Id, origin_X, origin_Y, origin_Z, angles_W, is_Link_Child)\n"+
		"VALUES (%#x, %d, 0xA9B40000, 27.7, 155.7, 66, 1, %t);\n", 0x7A9B4000+guid, class, child)
}

func names(f *Folder) string {
	var c spawn.Content
	f.AddTo(&c, nil)
	var all []string
	for _, r := range c.Residents.Landblock(0xA9B4) {
		all = append(all, r.Name)
	}
	return strings.Join(all, ", ")
}

var base = weenieSQL(1, "José") + weenieSQL(2, "Bo") + instanceSQL(0, 1, false) + instanceSQL(1, 2, false)

func TestLaterFilesOverrideEarlier(t *testing.T) {
	const link = "INSERT INTO landblock_instance_link (parent_GUID, child_GUID) VALUES (0x7A9B4000, 0x7A9B4002);"
	for patch, want := range map[string]string{
		"":                       "José, Bo",
		weenieSQL(2, `B''o\'`):   "José, B'o'",
		instanceSQL(0, 2, false): "Bo, Bo",
		"DELETE FROM landblock_instance WHERE landblock = 0xA9B4;" + instanceSQL(5, 2, false): "Bo",
		"delete from ace_world.landblock_instance where guid in (0x7A9B4001)":                 "José",
		"DELETE FROM weenie WHERE class_Id = 1;":                                              "Bo",
		"DELETE FROM weenie_properties_string WHERE object_id > 1 AND type <> 2;":             "José, c2",
		"UPDATE `weenie_properties_string` SET `value` = \"Al\" WHERE `object_Id` = 1; -- x":  "Al, Bo",
		"INSERT INTO weenie_properties_bool VALUES (7, 1, 18, 1);":                            "Bo",
		instanceSQL(2, 2, true): "José, Bo",
		"TRUNCATE TABLE landblock_instance;" + instanceSQL(5, 2, false):                                                             "Bo",
		"DELETE FROM `ace_world`.`weenie` WHERE (`class_Id` = '1') and ((`type` = '10'));":                                          "Bo",
		"UPDATE weenie_properties_string SET value = N'12' WHERE (object_Id IN ('2'));":                                             "José, 12",
		instanceSQL(0, 1, false) + "DELETE FROM landblock_instance WHERE guid = 0x7A9B4000;" + instanceSQL(0, 2, false):             "Bo, Bo",
		instanceSQL(0, 1, false) + strings.Replace(instanceSQL(0, 2, false), "INSERT", "REPLACE", 1):                                "Bo, Bo",
		"DELIMITER ;;\r\nCREATE PROCEDURE wipe() BEGIN\nSELECT 1;\nDELETE FROM weenie;\nEND ;;\nDELIMITER ;\n" + weenieSQL(2, "Cy"): "José, Cy",
		"delimiter $$\nDELETE FROM weenie WHERE class_Id = 1$$":                                                                     "Bo",
		instanceSQL(2, 2, true) + link: "José, Bo, Bo",
		instanceSQL(2, 2, true) + link + "INSERT INTO weenie_properties_int VALUES (NULL, 1, 142, 3);": "Bo",
	} {
		dir := t.TempDir()
		write(t, dir, "a/deep/base.sql", base)
		write(t, dir, "b.SQL", patch)
		if f := open(t, dir); names(f) != want || f.Problems != nil {
			t.Errorf("after %q: %q and the problems %v, want %q", patch, names(f), f.Problems, want)
		}
	}
}

func TestABitAsEachToolWritesIt(t *testing.T) {
	for _, bit := range []struct{ off, on string }{
		{`_binary '\0'`, "_binary '\x01'"}, {`'\0'`, "'\x01'"}, {"0x00", "0x01"}, {"b'0'", "b'1'"}, {"0b0", "0b1"}, {"x'00'", "X'01'"}, {"'0'", "'1'"},
	} {
		dir := t.TempDir()
		write(t, dir, "a.sql", base+fmt.Sprintf("INSERT INTO `weenie_properties_bool` VALUES (1,1,%[1]d,%s),(2,2,%[1]d,%[3]s);", boolNoDraw, bit.off, bit.on))
		if f := open(t, dir); names(f) != "José" || f.Problems != nil {
			t.Errorf("with %q it has %q and the problems %v", bit, names(f), f.Problems)
		}
	}
}

func TestAWeenieOfADumpIsReadFromItsOwnRows(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "dump.sql", `INSERT INTO weenie VALUES (1,'a',10,NULL),(2,'b',10,NULL),(3,'c',10,NULL);
INSERT INTO weenie_properties_string VALUES (1,1,1,'Al'),(2,2,1,'Bo'),(3,3,1,'Cy'),(4,2,1,'Di');
UPDATE weenie_properties_string SET value = 'Ed' WHERE value = 'Di';
INSERT INTO weenie_properties_string VALUES (5,3,1,'Di');`)
	f := open(t, dir)
	if got := f.Name(1) + f.Name(2) + f.Name(3); got != "AlEdDi" {
		t.Errorf("the names are %q", got)
	}
	looked := 0
	for _, s := range f.statements(0, subject{Kind: aboutWeenie, ID: 1}) {
		looked += len(s.Rows)
	}
	if looked != 2 {
		t.Errorf("a weenie of 2 rows is read from %d", looked)
	}
}

func TestAnObjectThatItsGUIDLosesIsNamed(t *testing.T) {
	for _, c := range []struct{ row, why, left string }{
		{instanceSQL(1, 1, false), "guid 0x7A9B4001 is that of line 12 too", "José, José"},
		{strings.Replace(instanceSQL(2, 1, false), "0x7a9b4002", "NULL", 1), "it has no guid", "José, Bo"},
	} {
		dir := t.TempDir()
		write(t, dir, "a.sql", base+c.row)
		f := open(t, dir)
		if len(f.Problems) != 1 || f.Problems[0].Line != 14 || !strings.Contains(f.Problems[0].Why, c.why) || names(f) != c.left {
			t.Errorf("the problems are %v and the objects %q, want %q on line 14", f.Problems, names(f), c.why)
		}
	}
}

func TestAFileAsWindowsSavesIt(t *testing.T) {
	crlf := strings.ReplaceAll(base, "\n", "\r\n")
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(crlf)
	for _, text := range []string{"\ufeff" + crlf, wide, strings.ReplaceAll(crlf, "é", "\xe9")} {
		dir := t.TempDir()
		write(t, dir, "base.sql", text)
		if got := names(open(t, dir)); got != "José, Bo" {
			t.Errorf("%.20q gives %q", text, got)
		}
	}
}

func TestAMistakeCostsOnlyItsStatement(t *testing.T) {
	for broken, want := range map[string]string{
		"INSERT INTO weenie (class_Id, type) VALUES (3);":         "1 values for 2 columns",
		"INSERT INTO weenie (class_Id, typo) VALUES (3, 1);":      `no column "typo"`,
		"INSERT INTO weenie (class_Id) VALUES (@id);":             "a number or a text",
		"INSERT INTO quest (name) VALUES ('it's');":               "never closed",
		"DELETE FROM weenie WHERE class_Id = 1 OR class_Id = 2;":  `want ";"`,
		"INSERT INTO weenie (class_Id, type) VALUES (3, 'Door');": `type wants a number, not the text "Door"`,
		"INSERT INTO weenie (class_Id) VALUES (b'2');":            "neither a number nor a text",
		"DELETE FROM weenie WHERE (class_Id = 1;":                 `want ")"`,
		"DELIMITER": "names none",
		"INSRET INTO weenie (class_Id) VALUES (3);":                  "a statement",
		"INSERT INTO quest (name) VALUES ('no end')":                 `want ";"`,
		"INSERT INTO weenie (class_Id) VALUES (3) /* never closed ;": "never closed",
	} {
		dir := t.TempDir()
		write(t, dir, "a.sql", weenieSQL(1, "Al")+broken+"\n"+instanceSQL(0, 1, false))
		f := open(t, dir)
		if len(f.Problems) != 1 || f.Problems[0].Line != 5 || !strings.Contains(f.Problems[0].Why, want) || names(f) != "Al" {
			t.Errorf("%s: the problems are %v and the objects %q, want %q on line 5", broken, f.Problems, names(f), want)
		}
	}
}

func TestAnEditIsSeenThroughTheCache(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "a.sql", base)
	write(t, dir, "b.sql", "")
	f := open(t, dir)
	if f.Changed(t.Context()) || names(open(t, dir)) != "José, Bo" {
		t.Error("it differs with no edit")
	}
	write(t, dir, "b.sql", weenieSQL(2, "Cy"))
	if got := names(open(t, dir)); !f.Changed(t.Context()) || got != "José, Cy" {
		t.Errorf("after an edit it has %q", got)
	}
}

func FuzzFolder(f *testing.F) {
	f.Add(base)
	f.Add("DELIMITER //\nUPDATE weenie SET type = _binary '1' WHERE (class_id = b'1')//")
	f.Add("UPDATE landblock_instance SET origin_x = 1e39 WHERE guid >= 1; /* ")
	f.Fuzz(func(t *testing.T, text string) {
		dir := t.TempDir()
		write(t, dir, "a.sql", instanceSQL(0, 1, false)+strings.ReplaceAll(text, "d_i_d", "int")) // no garment, as there are no DAT files
		folder := open(t, dir)
		names(folder)
		for _, p := range folder.Problems {
			if p.Why == "" {
				t.Errorf("%v has no cause", p.Origin)
			}
		}
	})
}

// BenchmarkIndexingACEsWorld needs a copy of it in $PORTALSCOPE_CONTENT.
func BenchmarkIndexingACEsWorld(b *testing.B) {
	dir := os.Getenv("PORTALSCOPE_CONTENT")
	if dir == "" {
		b.Skip("PORTALSCOPE_CONTENT names no folder")
	}
	cache, parent := "", b
	for _, kind := range []string{"cold", "warm"} {
		b.Run(kind, func(b *testing.B) {
			for b.Loop() {
				if kind == "cold" {
					cache = parent.TempDir()
				}
				if _, err := Open(b.Context(), dir, cache); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
