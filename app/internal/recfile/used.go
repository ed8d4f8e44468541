package recfile

import (
	"fmt"

	"portalscope/world/dat"
)

type use struct {
	_    struct{} `cbor:",toarray"`
	File dat.File
	ID   dat.ID
	Sum  uint32
}

// OtherRecord names, in a sentence, the first of these records that a set does not have alike.
func OtherRecord(set *dat.Set, used []dat.Use) string {
	for _, u := range used {
		sum := set.Sum(u.File, u.ID)
		if sum == u.Sum || u.File > dat.HighResFile {
			continue
		}
		if u.Sum == 0 && fetched(set, u) {
			continue
		}
		how := "differs in these"
		if sum == 0 {
			how = "these lack or have damaged"
		} else if u.Sum == 0 {
			how = "only these have"
		}
		return fmt.Sprintf("It was recorded on other DAT files: the run used record %v of %v, which %s.", u.ID, u.File, how)
	}
	return ""
}

// fetched reports whether a record came from a server. The picture may have looked for it before it did.
func fetched(set *dat.Set, u dat.Use) bool {
	if set.Overlay() == nil {
		return false
	}
	_, ours, _ := set.Overlay().Find(u.File, u.ID)
	return ours
}
