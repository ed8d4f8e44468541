package host_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"portalscope/app/internal/apptest"
)

func TestSQLObjectsComeGoAndFollowAReload(t *testing.T) {
	t.Setenv("PORTALSCOPE_HOME", t.TempDir())
	options := apptest.Options(t)
	options.World.Content = t.TempDir()
	place := func(name string) {
		sql := fmt.Sprintf(`INSERT INTO weenie (class_Id, class_Name, type) VALUES (1, '%s', 12);
			INSERT INTO weenie_properties_d_i_d (object_Id, type, value) VALUES (1, 1, 0x02000001);
			INSERT INTO landblock_instance (guid, weenie_Class_Id, obj_Cell_Id, origin_X, origin_Y, origin_Z, angles_W)
			VALUES (0x7A9B4000, 1, 0xA9B40000, 80, 10, 94, 1);`, name)
		if err := os.WriteFile(filepath.Join(options.World.Content, "a.sql"), []byte(sql), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	place("Old")
	p := apptest.Open(t, options)
	p.Enter()
	p.Run("wait object('Old') != nil\nstep 30\nback 10\nresume here")
	place("Renamed")
	p.Run("reload\nwait object('Renamed') != nil\nexpect object('Old') == nil")
	p.Run("frametime 250\nsay @telepoi Meeting Hall\narrive\nstep 520\nframetime")
	if settled := p.Now().Server.Game.Settled; len(settled) != 1 {
		t.Errorf("%d landblocks are still settled, want only the hall", len(settled))
	}
	p.Run("recall lifestone\narrive\nwait object('Renamed') != nil")
}
