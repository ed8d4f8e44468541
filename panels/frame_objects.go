package panels

import (
	"fmt"
	"slices"

	"portalscope/app/frame"
	"portalscope/panels/ui"
	"portalscope/world"
)

// changedObject is a row of the Frame panel's list of objects.
type changedObject struct {
	id     world.ObjectID
	object string // its name, in its first row only
	objectChange
}

// changedObjects lists what differs in the objects of two frames. The player's moves are fields of their own.
func changedObjects(before, now *frame.Snapshot) (rows []changedObject) {
	if before.Entities.Objects == nil || now.Entities.Objects == nil {
		return nil // it was made without a window
	}
	var ids []world.ObjectID
	for _, s := range []*frame.Snapshot{before, now} {
		for i := range s.Entities.Objects {
			ids = append(ids, s.Entities.Objects[i].ID)
		}
	}
	slices.Sort(ids)
	for _, id := range slices.Compact(ids) {
		was, is := objectIn(before, id), objectIn(now, id)
		if id == now.Player.ID {
			was.Position, was.Velocity = is.Position, is.Velocity
		}
		if was == is {
			continue
		}
		name := pick(is.Name != "", is.Name, id.String())
		for _, change := range objectChanges(&was, &is) {
			rows, name = append(rows, changedObject{id, name, change}), ""
		}
	}
	return rows
}

func drawChangedObjects(c *Context, rows []changedObject) {
	ui.Heading("Changed objects", "What differs in the server's objects from the frame before. A click selects one, for its History")
	columns := []ui.Column{{Title: "Object", Fit: "0x00000000"}, {Title: "Changed", Fit: "position"}, {Title: "Was"}, {Title: "Is"}}
	ui.Table{ID: "objects", Rows: len(rows), Columns: columns}.Draw(func(i int) {
		row := &rows[i]
		c.row(row.id == c.Selected.Object, "select object %v", row.id)
		ui.Name(row.id.String())
		ui.LazyTip(func() string {
			return fmt.Sprintf("%s of %v\nwas %s\nis %s", row.name, row.id, fieldText(row.was), fieldText(row.is))
		})
		ui.Text(row.object)
		ui.Next()
		drawChange(row.objectChange, ui.Ink)
	})
}
