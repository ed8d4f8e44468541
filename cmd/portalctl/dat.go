package main

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"image/png"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"portalscope/cmd/internal/cli"
	"portalscope/world/dat"
	"portalscope/world/kit/files"
)

func init() { commands = append(commands, datCommand) }

// datTool is one run of a dat subcommand.
type datTool struct {
	*cobra.Command
	set   *dat.Set
	files []dat.File // those that --file leaves, in the order of search
	json  bool
}

var datAnnotations = map[string]map[string]string{
	"cat ID":         {cli.PrintsBytes: "yes"},
	"export ID FILE": {cli.WritesArguments: "yes"},
}

func datCommand() *cobra.Command {
	group := &cobra.Command{
		Use:   "dat",
		Short: "List, show, extract and check the records of DAT files",
		Example: `  portalctl dat ls Setup --dats ~/ac
  portalctl dat show 0x01250126
  portalctl dat export 0x06003789 wall.png
  portalctl dat verify --json`,
		Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			return errors.New("dat needs one of ls, show, cat, export and verify")
		},
	}
	dats := addDatsFlag(group)
	asJSON := group.PersistentFlags().Bool("json", false, "print JSON, one value a line")
	only := group.PersistentFlags().String("file", "", "look only in the file whose `NAME` has this: portal, cell, local or highres")
	cli.Choices(group, "file", "portal", "cell", "local", "highres")
	add := func(use, short, example string, args cobra.PositionalArgs, run func(datTool, []string) error) {
		group.AddCommand(&cobra.Command{Use: use, Short: short, Example: "  portalctl dat " + example, Args: args, Annotations: datAnnotations[use], RunE: func(cmd *cobra.Command, args []string) error {
			set, err := dats.open()
			if err != nil {
				return err
			}
			defer set.Close()
			files := slices.DeleteFunc(set.Files(), func(f dat.File) bool {
				return !strings.Contains(strings.ToLower(f.String()), strings.ToLower(*only))
			})
			if len(files) == 0 {
				return fmt.Errorf("--file %q matches none of %v", *only, set.Files())
			}
			return run(datTool{cmd, set, files, *asJSON}, args)
		}})
	}
	add("ls [TYPE...]", "List the records: id, type, size and file", "ls Setup Wave --dats ~/ac", cobra.ArbitraryArgs, datTool.list)
	add("show ID", "Print a record's decoded fields", "show 0x01250126 --json", cobra.ExactArgs(1), datTool.show)
	add("cat ID", "Write a record's raw bytes", "cat 0x13000000 > region.bin", cobra.ExactArgs(1), datTool.cat)
	add("export ID FILE", "Save the picture of a RenderSurface, SurfaceTexture or Surface as PNG", "export 0x06003789 wall.png --dats ~/ac", cobra.ExactArgs(2), datTool.export)
	add("verify", "Decode every record and picture", "verify --dats ~/ac", cobra.NoArgs, datTool.verify)
	return group
}

// datEntry is a record's line in the directory, as printed.
type datEntry struct {
	ID         dat.ID   `json:"id"`
	Type       string   `json:"type"`
	Size       uint32   `json:"size"`
	File       dat.File `json:"file"`
	Iteration  uint32   `json:"iteration"`
	Compressed bool     `json:"compressed"`
}

func describeEntry(e dat.Entry) datEntry {
	return datEntry{e.ID, e.Type(), e.Size, e.File, e.Iteration, e.Compressed}
}

func (t datTool) list(types []string) error {
	out := bufio.NewWriter(t.OutOrStdout())
	lines := json.NewEncoder(out)
	var damage error
	listed := 0
	for _, file := range t.files {
		for e, err := range t.set.Entries(file) {
			if err != nil {
				damage = cmp.Or(damage, err)
				continue
			}
			if len(types) > 0 && !slices.ContainsFunc(types, func(name string) bool { return strings.EqualFold(name, e.Type()) }) {
				continue
			}
			if listed++; t.json {
				err = lines.Encode(describeEntry(e))
			} else {
				_, err = fmt.Fprintf(out, "%v  %-23s %9d  %v\n", e.ID, e.Type(), e.Size, e.File)
			}
			if err = cmp.Or(err, t.Context().Err()); err != nil {
				return err
			}
		}
	}
	if listed == 0 && len(types) > 0 && damage == nil {
		return fmt.Errorf("no record has the type %s: `portalctl dat ls` shows the types", strings.Join(types, " or "))
	}
	return cmp.Or(out.Flush(), damage)
}

// find returns the record from the first file that has it. Landblocks in the low
// columns share their ids with records of the portal file, so it says when there is another.
func (t datTool) find(text string) (dat.Entry, error) {
	var id dat.ID
	if err := id.UnmarshalText([]byte(text)); err != nil {
		return dat.Entry{}, err
	}
	var found []dat.Entry
	var damage error
	for _, file := range t.files {
		if e, err := t.set.Find(file, id); err == nil {
			found = append(found, e)
		} else if !errors.Is(err, dat.ErrNotFound) {
			damage = cmp.Or(damage, err)
		}
	}
	if len(found) == 0 {
		return dat.Entry{}, cmp.Or(damage, fmt.Errorf("record %v was not found in %v of %s", id, t.files, t.set.Dir()))
	}
	if len(found) > 1 {
		t.PrintErrf("%v is taken from %v; %v has one too (see --file)\n", id, found[0].File, found[1].File)
	}
	return found[0], nil
}

func (t datTool) show(args []string) error {
	entry, err := t.find(args[0])
	if err != nil {
		return err
	}
	record, err := t.set.Decode(entry)
	if errors.Is(err, dat.ErrUnused) {
		t.PrintErrf("%v; `portalctl dat cat` gives its bytes\n", err)
	} else if err != nil {
		return err
	}
	_, err = t.OutOrStdout().Write(formatRecord(describeEntry(entry), record, !t.json))
	return err
}

func (t datTool) cat(args []string) error {
	entry, err := t.find(args[0])
	if err != nil {
		return err
	}
	data, err := t.set.Bytes(entry)
	if err != nil {
		return err
	}
	_, err = t.OutOrStdout().Write(data)
	return err
}

func (t datTool) export(args []string) error {
	path := args[1]
	if strings.EqualFold(filepath.Ext(path), ".dat") {
		return fmt.Errorf("%s is the name of a DAT file: give the PNG file to write", path)
	}
	entry, err := t.find(args[0])
	if err != nil {
		return err
	}
	if !slices.Contains([]string{"RenderSurface", "SurfaceTexture", "Surface"}, entry.Type()) {
		return fmt.Errorf("%v is of type %s, not a texture", entry.ID, entry.Type())
	}
	img, err := t.set.Image(entry.ID)
	if err != nil {
		return err
	}
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, img); err != nil {
		return err
	}
	if err := files.Write(path, encoded.Bytes()); err != nil || !t.json {
		return err
	}
	return json.NewEncoder(t.OutOrStdout()).Encode(struct {
		ID     dat.ID `json:"id"`
		Path   string `json:"path"`
		Width  int    `json:"width"`
		Height int    `json:"height"`
	}{entry.ID, path, img.Rect.Dx(), img.Rect.Dy()})
}
