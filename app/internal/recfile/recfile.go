package recfile

import (
	"math"
	"reflect"

	"github.com/fxamacker/cbor/v2"

	"portalscope/app/client"
	"portalscope/app/frame"
	"portalscope/app/internal/overlay"
	"portalscope/app/internal/schema"
)

// Format is the version that this build writes.
const Format = 2

// Limits on what is read.
const (
	maxEntry  = 128 << 20 // bytes, unpacked
	maxList   = 1 << 18
	maxFrames = 1024 // in a block
	maxFields = 4096 // columns, and fields of a struct
	maxDepth  = 32
)

// Header is what a recording says about itself. Format 1 has the fields up to Screenshot.
type Header struct {
	Build      string
	World      string
	Config     client.Config
	Marked     int
	Note       string
	Screenshot []byte

	Sandbox   bool
	Start     string
	Realtime  bool
	Condition frame.Condition

	Investigation []string
	Overlay       overlay.Ref
}

// entry is one value of the unpacked stream. One of its parts is set.
type entry struct {
	// The first entry has both. A later header takes the place of the first.
	Header  cbor.RawMessage `cbor:",omitempty"`
	Columns []schema.Column `cbor:",omitempty"`

	Used   []use        `cbor:",omitempty"`
	Start  *StoredStart `cbor:",omitempty"` // of the next block
	Frames *Block       `cbor:",omitempty"`
}

// Frame is one frame of a recording.
type Frame struct {
	Number int
	Start  *StoredStart // what it goes on from, if that is not simply the frame before
	Input  frame.Input  // without built results
	Builds []Build      // what is newly known of how long they took

	// Values has one for each of the file's columns, and is overwritten by the next frame's.
	// A frame without them has a Checksum.
	Values   schema.Row
	Checksum uint32
}

// Layers says which layers to read besides the causes.
type Layers uint8

// The layers.
const (
	Values Layers = 1 << iota
	Inputs
)

// Numbers keep their bits, and text keeps whatever bytes a server sent.
var (
	encoding = must(cbor.EncOptions{Sort: cbor.SortCoreDeterministic, NaNConvert: cbor.NaNConvertNone, InfConvert: cbor.InfConvertNone}.EncMode())
	decoding = must(cbor.DecOptions{
		MaxArrayElements: maxList, MaxMapPairs: maxFields, MaxNestedLevels: maxDepth,
		IndefLength: cbor.IndefLengthForbidden, TagsMd: cbor.TagsForbidden,
		UTF8: cbor.UTF8DecodeInvalid, FieldNameMatching: cbor.FieldNameMatchingCaseSensitive,
	}.DecMode())
	unlimited = decodingWith(func(o *cbor.DecOptions) { o.MaxArrayElements = math.MaxInt32 })
	trees     = decodingWith(func(o *cbor.DecOptions) { o.DefaultMapType = reflect.TypeFor[map[string]any]() })
)

func decodingWith(change func(*cbor.DecOptions)) cbor.DecMode {
	options := decoding.DecOptions()
	change(&options)
	return must(options.DecMode())
}

// must is for what can fail only by a mistake in this package, which its tests would show.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func encode[T any](value T) cbor.RawMessage { return must(encoding.Marshal(value)) }

func decodeHeader(data []byte) (Header, error) {
	h := Header{Config: client.Config{Settings: frame.DefaultSettings()}} // for settings that are newer than the file
	if err := decoding.Unmarshal(data, &h); err != nil {
		return h, err
	}
	return h, h.Config.Settings.Check()
}
