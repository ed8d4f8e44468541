package panels

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/panels/ui"
	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/kit/slice"
)

func init() {
	register(kind{"Records", "The records of the DAT files, with their fields and pictures", func() view { return new(recordsPanel) }})
}

const (
	anyRecordKind = "every type"
	// recordsPerPage keeps a table short enough for ImGui, which scrolls in float32 pixels.
	recordsPerPage = 100_000
	keptRecords    = 50
)

type recordsPanel struct {
	set      *dat.Set
	indexing chan *recordIndex // the directories are read off the frame: the game's hold 800,000 records
	index    *recordIndex

	kind, text string
	page       int
	reveal     bool
	wanted     dat.Entry // chosen with its file, since two files can have one id
	open       openRecord
	trail      []dat.Entry // opened before it, oldest first
}

// openRecord is the selected record, decoded once.
type openRecord struct {
	dat.Entry
	copies  []dat.Entry // of its id, in every file
	problem string
	picture image.Image
	fields  fieldTree
}

func (p *recordsPanel) Draw(c *Context) {
	if set := c.Host.Library().Set(); set != p.set {
		done := make(chan *recordIndex, 1)
		*p = recordsPanel{set: set, indexing: done}
		go func() {
			done <- newRecordIndex(slice.Map(set.Files(), set.Entries)...)
		}()
	}
	select {
	case p.index = <-p.indexing:
	default:
	}
	if id := c.Selected.Record; id != p.open.ID || p.wanted.ID == id && p.wanted != p.open.Entry {
		p.choose(c, id)
	}
	ui.Halves(func() { p.drawList(c) }, func() { p.drawRecord(c) })
}

func (p *recordsPanel) choose(c *Context, id dat.ID) {
	if last := len(p.trail) - 1; last >= 0 && p.trail[last].ID == id {
		p.trail = p.trail[:last]
	} else if len(p.open.copies) > 0 {
		p.trail = append(p.trail[max(0, len(p.trail)-keptRecords):], p.open.Entry)
	}
	file := pick(id == dat.ID(c.Selected.Cell), dat.CellFile, dat.PortalFile)
	if p.reveal = p.wanted.ID != id; !p.reveal {
		file = p.wanted.File
	}
	p.open, p.wanted = readRecord(p.set, id, file), dat.Entry{}
}

// readRecord reads a record from the preferred file, or else from the first that has it.
func readRecord(set *dat.Set, id dat.ID, preferred dat.File) (r openRecord) {
	if r.ID = id; id == 0 {
		return r
	}
	r.problem = fmt.Sprintf("There is no record %v in the DAT files.", id)
	for _, file := range set.Files() {
		if e, err := set.Find(file, id); err == nil {
			r.copies = append(r.copies, e)
		} else if !errors.Is(err, dat.ErrNotFound) {
			r.problem = err.Error()
		}
	}
	if len(r.copies) == 0 {
		return r
	}
	r.Entry, r.problem = r.copies[max(0, slices.IndexFunc(r.copies, func(e dat.Entry) bool { return e.File == preferred }))], ""
	record, err := set.Decode(r.Entry)
	if err != nil {
		data, _ := set.Bytes(r.Entry) // if that fails too, it is for the reason already given
		r.problem, r.fields = err.Error(), newFieldTree(struct{ Bytes []byte }{data})
		return r
	}
	r.fields = newFieldTree(record)
	r.fields.block = world.CellID(id).Landblock()
	if r.picture, err = recordPicture(set, id, record); err != nil {
		r.problem = err.Error()
	}
	return r
}

func recordPicture(set *dat.Set, id dat.ID, record dat.Record) (image.Image, error) {
	var picture *image.NRGBA
	var err error
	switch r := record.(type) {
	case *dat.Palette:
		return swatches(r.Colors...), nil
	case *dat.Surface:
		if !r.Textured() {
			return swatches(r.Color), nil
		}
		picture, err = set.Image(id)
	case *dat.SurfaceTexture:
		picture, err = set.Image(id)
	case *dat.RenderSurface:
		palette := new(dat.Palette)
		if r.Format.Indexed() {
			palette, err = set.Palette(r.Palette)
		}
		if err == nil {
			picture, err = r.Pixels(palette.Colors, false)
		}
	}
	if picture == nil {
		return nil, err
	}
	return picture, err
}

func swatches(colors ...dat.Color) image.Image {
	width := min(max(len(colors), 1), 64)
	picture := image.NewNRGBA(image.Rect(0, 0, width, max((len(colors)+width-1)/width, 1)))
	for i, color := range colors {
		picture.SetNRGBA(i%width, i/width, color.NRGBA())
	}
	return picture
}

func (p *recordsPanel) drawList(c *Context) {
	if p.index == nil {
		ui.Empty("Reading the files' directories...")
		return
	}
	before := p.kind + p.text
	entered := ui.Field("search", "The start of an id, or a type", &p.text, -ui.Px(158))
	imgui.SameLine()
	imgui.SetNextItemWidth(ui.Px(150))
	if kind, ok := ui.Combo("type", cmp.Or(p.kind, anyRecordKind), append([]string{anyRecordKind}, p.index.kinds()...)); ok {
		p.kind = pick(kind == anyRecordKind, "", kind)
	}
	list := p.index.search(p.kind, p.text)
	if entered && list.count() > 0 {
		p.want(c, list.at(0))
	}
	if before != p.kind+p.text {
		p.page = 0
	}
	table := ui.Table{ID: "records", Columns: []ui.Column{{Title: "Id", Fit: "0x00000000"}, {Title: "Type"}, {Title: "Size", Fit: "9999 KiB", Right: true}}}
	if row := list.row(p.open.Entry); p.reveal && row >= 0 {
		p.page, table.Reveal = row/recordsPerPage, row%recordsPerPage+1
	}
	p.reveal = false
	p.drawPages(list.count())
	first := p.page * recordsPerPage
	table.Rows = min(list.count()-first, recordsPerPage)
	table.Draw(func(i int) {
		e := list.at(first + i)
		if ui.Row(e == p.open.Entry) {
			p.want(c, e)
		}
		ui.Code(ui.Ink, e.ID.String())
		ui.Name(e.ID.String())
		ui.Next()
		ui.Text(e.Type() + pick(e.File == dat.HighResFile, ", high resolution", ""))
		ui.Next()
		ui.Right(ui.Muted, byteSize(int(e.Size)))
	})
}

func (p *recordsPanel) drawPages(count int) {
	if pages := (count + recordsPerPage - 1) / recordsPerPage; pages > 1 {
		page := p.page + 1
		imgui.SetNextItemWidth(ui.Px(120))
		ui.Slider("page", &page, 1, pages)
		ui.Tip(fmt.Sprintf("The page, of %d records", recordsPerPage))
		p.page = page - 1
		imgui.SameLine()
	}
	ui.With(ui.Small, func() { ui.Dim(ui.Count(count, "record")) })
	if p.index.damage != nil {
		ui.Wrapped(ui.Bad, "Some are not listed: "+p.index.damage.Error())
	}
}

func (p *recordsPanel) want(c *Context, e dat.Entry) {
	if e != p.open.Entry {
		p.wanted = e
		c.Runf("select record %v", e.ID)
	}
}

func (p *recordsPanel) drawRecord(c *Context) {
	r := &p.open
	if r.ID == 0 {
		ui.Empty("Select a record here, or click a wall or a model in the viewport.")
		return
	}
	ui.Disabled(len(p.trail) == 0, func() {
		if ui.Button("Back", "The record that was open before this one") {
			p.want(c, p.trail[len(p.trail)-1])
		}
	})
	imgui.SameLine()
	c.recordLink(r.ID)
	if len(r.copies) > 0 {
		imgui.SameLine()
		ui.With(ui.Bold, func() { ui.Text(r.Type()) })
		ui.Note(fmt.Sprintf("%v, %s, patch %d", r.File, byteSize(int(r.Size)), r.Iteration))
	}
	for _, e := range r.copies {
		if e != r.Entry && ui.Button(fmt.Sprintf("The %s of this id in %v", e.Type(), e.File), "") {
			p.want(c, e)
		}
	}
	if r.problem != "" {
		ui.Wrapped(ui.Warn, r.problem)
	}
	if r.picture != nil {
		drawPreview(c, r.picture)
	}
	r.fields.draw(c)
}

// drawPreview shows a picture on a chequerboard, beside the fields where there is room.
func drawPreview(c *Context, picture image.Image) {
	room, pixels := imgui.ContentRegionAvail(), picture.Bounds().Size()
	beside := room.X > room.Y*1.4
	limit := ui.V(room.X, room.Y*0.55)
	if beside {
		limit = ui.V(room.X*0.42, room.Y)
	}
	scale := max(min(limit.X/float32(max(pixels.X, 1)), limit.Y/float32(max(pixels.Y, 1))), 0.01)
	area := ui.RectAt(imgui.CursorScreenPos(), ui.V(float32(pixels.X)*scale, float32(pixels.Y)*scale))
	list, square := imgui.WindowDrawList(), max(area.Width(), area.Height(), 1)/16
	for i := range 16 * 16 {
		at := area.Min.Add(ui.V(float32(i%16), float32(i/16)).Mul(square))
		if color := [2]ui.Color{ui.Ground, ui.Rule}[(i+i/16)%2]; area.Contains(at) {
			list.AddRectFilled(at, ui.V(min(at.X+square, area.Max.X), min(at.Y+square, area.Max.Y)), color.U32())
		}
	}
	c.Image(picture, area.Max.Sub(area.Min))
	if at := imgui.MousePos().Sub(area.Min).Mul(1 / scale); imgui.IsItemHovered() {
		r, g, b, a := picture.At(int(at.X), int(at.Y)).RGBA()
		straight := func(channel uint32) uint32 { return channel * 255 / max(a, 1) }
		ui.Tooltip(fmt.Sprintf("%d, %d of %d x %d\nred %d, green %d, blue %d, alpha %d", int(at.X), int(at.Y), pixels.X, pixels.Y, straight(r), straight(g), straight(b), a>>8))
	}
	if beside {
		imgui.SameLine()
	}
}
