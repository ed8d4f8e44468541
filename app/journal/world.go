package journal

import (
	"fmt"

	"portalscope/app/frame"
	"portalscope/app/internal/recfile"
	"portalscope/world/dat"
)

// worldCheck looks for the first record that a run used and that these DAT files do not have alike.
// Files that have only grown since are as good as the same.
type worldCheck struct {
	set     *dat.Set
	digest  string
	checked int
	named   bool
}

func (w *worldCheck) atStart(file *recfile.Reader) string {
	if file.Format > 1 || file.Header.World == w.digest {
		return ""
	}
	return fmt.Sprintf("It was recorded on other DAT files (%.20s, and these are %s).", file.Header.World, w.digest)
}

// after returns a sentence, once, when a record is found to differ.
func (w *worldCheck) after(file *recfile.Reader, now *frame.Snapshot, differs bool) (sentence string) {
	switch {
	case w.named:
		return ""
	case file.Format > 1:
		sentence = recfile.OtherRecord(w.set, file.Used[w.checked:])
		w.checked = len(file.Used)
	case differs && file.Header.World != w.digest:
		sentence = lacking(now) // format 1 lists no records, so only what is plainly absent can be named
	}
	w.named = sentence != ""
	return sentence
}

func lacking(now *frame.Snapshot) string {
	switch {
	case len(now.Stream.Records) > 0:
		return fmt.Sprintf("The run used record %v, which these DAT files lack or have damaged.", now.Stream.Records[0].Record)
	case now.Teleport.Outcome == frame.Impossible:
		return fmt.Sprintf("The run went to %v, which these DAT files lack or have damaged.", now.Teleport.Destination)
	}
	return ""
}
