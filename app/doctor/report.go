package doctor

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"portalscope/app/home"
	"portalscope/app/version"
	"portalscope/world/kit/slice"
)

// Status says how a check came out.
type Status string

// The statuses.
const (
	OK      Status = "ok"
	Note    Status = "note"    // not as in the untouched game, but nothing is broken
	Problem Status = "problem" // something will be missing or wrong in play
)

// Kind says what a set of files is.
type Kind string

// The kinds. A set that does not open has none.
const (
	Retail   Kind = "retail"   // the game's last, by its patch levels and numbers of records
	Older    Kind = "older"    // the game's, at a lower patch level
	Modified Kind = "modified" // the game's, with later patches or other records
	Damaged  Kind = "damaged"  // the game's, with records lost from its directory
	Other    Kind = "other"    // not the game's, as the sample world is
)

// The checks.
const (
	filesCheck   = "files"
	recordsCheck = "records"
	countsCheck  = "counts"
	knownCheck   = "known"
	placesCheck  = "places"
)

// Finding is one line of a report.
type Finding struct {
	Status   Status `json:"status"`
	Check    string `json:"check"`
	Sentence string `json:"message"`
}

// Report is what was found. It holds no path and no account, so it can be sent as it is.
type Report struct {
	Version  string    `json:"version"`
	System   string    `json:"system"`
	Files    Kind      `json:"files"`
	Findings []Finding `json:"findings"`
	Problems int       `json:"problems"`
	Notes    int       `json:"notes"`

	hidden []hiddenPath // the longest first
}

type hiddenPath struct{ path, standIn string }

const folderName = "DATS"

func newReport(dats string) *Report {
	r := &Report{Version: version.String(), System: fmt.Sprintf("%s/%s, %d cores", runtime.GOOS, runtime.GOARCH, runtime.NumCPU())}
	user, _ := os.UserHomeDir()
	r.hide(dats, folderName)
	r.hide(home.Find().Cache, "CACHE")
	r.hide(home.Spare(), "CACHE")
	r.hide(os.TempDir(), "TEMP")
	r.hide(user, "HOME")
	return r
}

// hide keeps a folder's path out of the findings. The root of a drive tells nothing, and is part of every path.
func (r *Report) hide(path, standIn string) {
	if filepath.Dir(path) != path && path != "" {
		r.hidden = append(r.hidden, hiddenPath{path, standIn})
		slices.SortStableFunc(r.hidden, func(a, b hiddenPath) int { return cmp.Compare(len(b.path), len(a.path)) })
	}
}

// Add adds a finding, on one line of bounded length and without the paths that an error may have.
func (r *Report) Add(status Status, check, format string, args ...any) {
	const longest = 600 // characters
	text := strings.ToValidUTF8(fmt.Sprintf(format, args...), "?")
	for _, h := range r.hidden {
		anyCase := regexp.MustCompile("(?i)" + regexp.QuoteMeta(strings.ToValidUTF8(h.path, "?"))) // as the files are opened
		text = anyCase.ReplaceAllLiteralString(text, h.standIn)
	}
	text = strings.Join(strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }), " ")
	if letters := []rune(text); len(letters) > longest {
		text = string(letters[:longest]) + "..."
	}
	r.Findings = append(r.Findings, Finding{status, check, text})
	r.Problems = slice.Count(r.Findings, func(f Finding) bool { return f.Status == Problem })
	r.Notes = slice.Count(r.Findings, func(f Finding) bool { return f.Status == Note })
}

// Verdict sums the report up, and says what to do about it.
func (r *Report) Verdict() string {
	const send = "Please send us this report."
	found := counted(r.Problems, "problem") + "."
	switch {
	case r.Problems == 0 && r.Files == Retail:
		return "No problem found. " + send + " It is news that the game's own files work."
	case r.Problems == 0:
		return "No problem found."
	case r.Files == Retail:
		return found + " If the same happens on a fresh copy of the files, it is our bug. " + send
	case r.Files == Older:
		return found + " Try the end-of-retail files, which are the ones that Portalscope and ACE are made for."
	}
	return found
}

// String is the report as text.
func (r *Report) String() string {
	var text strings.Builder
	fmt.Fprintf(&text, "Portalscope %s on %s\n", r.Version, r.System)
	for _, f := range r.Findings {
		fmt.Fprintf(&text, "%-7s  %-8s  %s\n", f.Status, f.Check, f.Sentence)
	}
	return text.String() + r.Verdict() + "\n"
}

// figure writes a count with commas between its thousands.
func figure(n int) string {
	text := strconv.Itoa(n)
	for i := len(text) - 3; i > 0; i -= 3 {
		text = text[:i] + "," + text[i:]
	}
	return text
}

func counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return figure(n) + " " + noun
}

// listed joins the first few items, and counts the rest.
func listed(items []string, separator string, most int) string {
	if len(items) > most {
		items = append(slices.Clone(items[:most]), fmt.Sprintf("and %d more", len(items)-most))
	}
	return strings.Join(items, separator)
}
