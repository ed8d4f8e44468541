package main

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"
)

// page is the Markdown of the figures. Its tables are the only list of them.
type page struct {
	lines []string
	rows  []row
}

// row is a line such as: | Opening | under 20 ms | 0.2 ms | `app/host Open ns/op` |
// One that is compared has two more columns before the last: the release's figure, and its ratio to today's.
type row struct {
	line         int
	what, target string
	benchmark    benchmark
	metric       string
	bound        float64 // of the target
	compared     bool
}

var (
	rowLine    = regexp.MustCompile(`^\| ([^|]+) \| ?([^|]*?) ?\|[^|]*\|((?:[^|]*\|){2})? ` + "`(\\S+) (\\S+) (\\S+)` \\|$")
	targetText = regexp.MustCompile(`^(?:under|at most|at least) ([0-9][0-9,.]*)`)
	unitSuffix = regexp.MustCompile(`-(s|ms|µs|MB|MiB|%)$`)
)

func parsePage(text string) (*page, error) {
	p := &page{lines: strings.Split(strings.ReplaceAll(text, "\r\n", "\n"), "\n")}
	for i, line := range p.lines {
		m := rowLine.FindStringSubmatch(line)
		if m == nil {
			continue
		}
		r := row{line: i, what: m[1], target: m[2], benchmark: benchmark{m[4], m[5]}, metric: m[6], compared: m[3] != ""}
		if r.target != "" {
			bound := targetText.FindStringSubmatch(r.target)
			if bound == nil {
				return nil, fmt.Errorf("line %d: the target %q is not under, at most or at least a number", i+1, r.target)
			}
			var err error
			if r.bound, err = strconv.ParseFloat(strings.ReplaceAll(bound[1], ",", ""), 64); err != nil {
				return nil, fmt.Errorf("line %d: %w", i+1, err)
			}
		}
		p.rows = append(p.rows, r)
	}
	return p, nil
}

func (p *page) String() string { return strings.Join(p.lines, "\n") }

// find reads the row's figure from its benchmark's output. It gives ns/op in milliseconds.
func (r row) find(output string) (value float64, ok bool) {
	words := strings.Fields(output)
	i := slices.Index(words, r.metric)
	if i < 1 {
		return 0, false
	}
	value, err := strconv.ParseFloat(words[i-1], 64)
	if r.metric == "ns/op" {
		value /= 1e6
	}
	return value, err == nil
}

// meets takes a target that ends in "times better" to be about the ratio.
func (r row) meets(value, released float64) bool {
	if strings.HasSuffix(r.target, "times better") {
		value = released / value
	}
	switch {
	case strings.HasPrefix(r.target, "under"):
		return value < r.bound
	case strings.HasPrefix(r.target, "at most"):
		return value <= r.bound
	}
	return r.target == "" || value >= r.bound
}

// fill writes a row's figures, today's in bold if it misses the target, and returns them as plain text.
func (p *page) fill(r row, value, released float64) string {
	figure := r.withUnit(value)
	cells := figure
	if !r.meets(value, released) {
		cells = "**" + figure + "** (missed)"
	}
	if r.compared {
		cells += fmt.Sprintf(" | %s | %s", r.withUnit(released), significant(released/value))
		figure += fmt.Sprintf(", %s times better than %s", significant(released/value), baseline.Name)
	}
	p.lines[r.line] = strings.ReplaceAll(fmt.Sprintf("| %s | %s | %s | `%v %s` |", r.what, r.target, cells, r.benchmark, r.metric), "|  |", "| |")
	return figure
}

func (r row) withUnit(value float64) string {
	if unit := unitSuffix.FindStringSubmatch(r.metric); unit != nil {
		return significant(value) + " " + unit[1]
	} else if r.metric == "ns/op" {
		return significant(value) + " ms"
	}
	return significant(value)
}

// significant writes three digits of a number, two if it is below 1, with commas between its thousands.
func significant(value float64) string {
	digits := 3
	if math.Abs(value) < 1 {
		digits = 2
	}
	value, _ = strconv.ParseFloat(strconv.FormatFloat(value, 'g', digits, 64), 64)
	return humanize.Commaf(value)
}
