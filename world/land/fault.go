package land

import (
	"errors"
	"fmt"

	"portalscope/world/dat"
)

// Fault is a record that could not be used, or not all of it.
type Fault struct {
	Record  dat.ID `json:"record"`
	Kind    string `json:"kind"`    // the record's type, such as "EnvCell"
	Missing bool   `json:"missing"` // not in the files; otherwise it is there and damaged
	Cause   string `json:"cause,omitempty"`
}

func (f Fault) String() string {
	if f.Missing {
		return fmt.Sprintf("%s %v is missing", f.Kind, f.Record)
	}
	return fmt.Sprintf("%s %v is damaged: %s", f.Kind, f.Record, f.Cause)
}

// The types of record. Ids of the cell file and of the portal file can be equal, so both name a record.
const (
	kindLandBlock   = "LandBlock"
	kindInfo        = "LandBlockInfo"
	kindEnvCell     = "EnvCell"
	kindEnvironment = "Environment"
	kindGfxObj      = "GfxObj"
	kindSetup       = "Setup"
	kindDegrade     = "DegradeInfo"
	kindSurface     = "Surface"
	kindScene       = "Scene"
	kindAnimation   = "Animation"
	kindMotionTable = "MotionTable"
)

type key struct {
	kind string
	id   dat.ID
}

// faultList keeps the first fault of each record.
type faultList struct {
	list []Fault
	seen map[key]bool
}

func (l *faultList) add(faults ...Fault) {
	for _, f := range faults {
		k := key{f.Kind, f.Record}
		if l.seen[k] {
			continue
		}
		if l.seen == nil {
			l.seen = map[key]bool{}
		}
		l.seen[k] = true
		l.list = append(l.list, f)
	}
}

// ok reports whether err is nil, and otherwise notes it against the record.
func (l *faultList) ok(kind string, id dat.ID, err error) bool {
	switch {
	case err == nil:
		return true
	case errors.Is(err, dat.ErrNotFound):
		l.add(Fault{Record: id, Kind: kind, Missing: true})
	default:
		l.add(Fault{Record: id, Kind: kind, Cause: err.Error()})
	}
	return false
}

func (l *faultList) damaged(kind string, id dat.ID, format string, args ...any) {
	l.add(Fault{Record: id, Kind: kind, Cause: fmt.Sprintf(format, args...)})
}
