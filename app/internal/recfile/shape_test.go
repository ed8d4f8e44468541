package recfile

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/fxamacker/cbor/v2"
	"github.com/google/go-cmp/cmp"

	"portalscope/app/client"
	"portalscope/app/frame"
	"portalscope/app/internal/schema"
	"portalscope/stream"
)

var listFields = flag.Bool("fields", false, "add the fields that are stored now to the lists in testdata")

// populate gives every field under v a value of its own, and every list one item.
func populate(v reflect.Value, next *int) {
	*next++
	switch n := *next%100 + 1; v.Kind() {
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		populate(v.Elem(), next)
	case reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 1, 1))
		populate(v.Index(0), next)
	case reflect.Array:
		for i := range v.Len() {
			populate(v.Index(i), next)
		}
	case reflect.Struct:
		for field, value := range v.Fields() {
			if field.IsExported() && field.Type != reflect.TypeFor[stream.Result]() {
				populate(value, next)
			}
		}
	case reflect.Bool:
		v.SetBool(true)
	case reflect.String:
		v.SetString(fmt.Sprint("\xff", n))
	default:
		v.Set(reflect.ValueOf(n).Convert(v.Type()))
	}
}

func full[T any]() (value T) {
	populate(reflect.ValueOf(&value).Elem(), new(int))
	return value
}

// A field with a JSON name of "-", one that an embedded struct hides, and one that belongs
// to no part would all be lost without a word.
func TestEveryFieldOfACheckpointIsSaved(t *testing.T) {
	want := full[Start]()
	want.Client.State.Config.Settings = frame.DefaultSettings()
	var stored StoredStart
	if err := decoding.Unmarshal(encode(want.store()), &stored); err != nil {
		t.Fatal(err)
	}
	got, err := stored.Decode(client.Config{})
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("a checkpoint that has been through a file (-want +got):\n%s", diff)
	}
}

func TestEveryFieldOfAnInputIsSaved(t *testing.T) {
	for _, sandbox := range []bool{false, true} {
		want := []frame.Input{{}, full[frame.Input](), {}}
		var file bytes.Buffer
		w := must(NewWriter(&file, Header{Config: client.Config{Settings: frame.DefaultSettings()}, Sandbox: sandbox}))
		for _, in := range want {
			w.Add(Frame{Input: in})
		}
		if err := w.Close(); err != nil {
			t.Fatal(err)
		}
		frames, err := readAll(file.Bytes())
		if !errors.Is(err, io.EOF) || len(frames) != len(want) {
			t.Fatalf("%d frames: %v", len(frames), err)
		}
		for i := range want {
			if !reflect.DeepEqual(frames[i].Input, want[i]) {
				t.Errorf("frame %d:\n got %+v\nwant %+v", i+1, frames[i].Input, want[i])
			}
		}
	}
}

// shapeOf lists the path and type of each value that the codec writes.
func shapeOf(value any) (lines []string) {
	var tree any
	if err := decoding.Unmarshal(encode(value), &tree); err != nil {
		panic(err)
	}
	var walk func(path string, node any)
	walk = func(path string, node any) {
		switch node := node.(type) {
		case map[any]any:
			for key, child := range node {
				walk(fmt.Sprint(path, ".", key), child)
			}
		case []any:
			for _, child := range node {
				walk(path+"[]", child)
			}
		case uint64, int64:
			lines = append(lines, path+" int")
		default:
			lines = append(lines, fmt.Sprintf("%s %T", path, node))
		}
	}
	walk("", tree)
	slices.Sort(lines)
	return slices.Compact(lines)
}

// The lists in testdata are the format. Go's types may change as they like, so long as they
// still write what is listed; where they cannot, the part needs a new version and an upgrade.
func TestStoredFieldsKeepTheirNamesAndTypes(t *testing.T) {
	start := full[Start]()
	shapes := map[string]any{"header": full[Header](), "causes": full[causes](), "inputs": full[inputs]()}
	for _, p := range parts {
		shapes[fmt.Sprint(p.name, "-", p.version())] = p.state(&start)
	}
	for name, value := range shapes {
		checkList(t, name, shapeOf(value))
	}
	var columns []string
	for _, c := range schema.Columns {
		columns = append(columns, c.Name+" "+string(c.Kind))
	}
	checkList(t, "values", columns)
}

func checkList(t *testing.T, name string, now []string) {
	path := filepath.Join("testdata", name+".fields")
	text, _ := os.ReadFile(path) // a new list has no lines yet
	listed := strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' || r == '\r' })
	for _, line := range listed {
		if !slices.Contains(now, line) {
			t.Errorf("%s: files hold %q, which this build would not read: keep it, or give the part an upgrade", name, line)
			return
		}
	}
	if *listFields {
		if err := os.WriteFile(path, []byte(strings.Join(now, "\n")+"\n"), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if added := len(now) - len(listed); added > 0 {
		t.Errorf("%s: %d fields are new: list them with go test ./app/internal/recfile -run StoredFields -fields", name, added)
	}
}

// Format 1 is read as version 1 of each part, so all that it holds must have a place in today's.
func TestAllOfAFormat1CheckpointHasAPlace(t *testing.T) {
	frames, _ := readAll(must(os.ReadFile("../../journal/testdata/version1-bug.rec")))
	strict := decodingWith(func(o *cbor.DecOptions) { o.ExtraReturnErrors = cbor.ExtraDecErrorUnknownField })
	stored, start := frames[0].Start, Start{Client: new(client.Checkpoint)}
	for name, data := range stored.Parts {
		i := slices.IndexFunc(parts, func(p part) bool { return p.name == name })
		if i < 0 {
			t.Fatalf("there is no part %q", name)
		}
		if err := strict.Unmarshal(must(parts[i].upgrade(data)), parts[i].state(&start)); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
	if start.Client.Frame() != stored.Frame || stored.Frame == 0 {
		t.Errorf("the checkpoint after frame %d is of frame %d", stored.Frame, start.Client.Frame())
	}
}

func TestAnOlderPartIsUpgradedAndANewerRefused(t *testing.T) {
	type first struct{ Zoom float32 }
	renamed := part{name: "camera", state: func(s *Start) any { return &s.Client.State.Camera }, upgrades: []func(map[string]any){
		func(stored map[string]any) { stored["Range"] = stored["Zoom"] },
		func(stored map[string]any) { stored["Distance"] = stored["Range"] },
	}}
	start := Start{Client: new(client.Checkpoint)}
	if err := renamed.decode(Part{1, encode(first{2.871})}, &start); err != nil || start.Client.State.Camera.Distance != 2.871 {
		t.Errorf("the distance is %v: %v", start.Client.State.Camera.Distance, err)
	}
	for version, want := range map[int]string{4: "from a newer Portalscope", 0: "damaged"} {
		if err := renamed.decode(Part{version, encode(first{})}, &start); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("version %d gave %v", version, err)
		}
	}
}
