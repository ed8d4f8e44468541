package main

import (
	"encoding/xml"
	"fmt"
	"strings"
	"time"

	"portalscope/world/kit/files"
)

// result is how one script or bug file went.
type result struct {
	name    string
	took    time.Duration
	failure error
	broken  error  // it could not be tried
	skipped string // why it has no answer
	log     strings.Builder
}

type junitSuite struct {
	XMLName  xml.Name    `xml:"testsuite"`
	Name     string      `xml:"name,attr"`
	Tests    int         `xml:"tests,attr"`
	Failures int         `xml:"failures,attr"`
	Errors   int         `xml:"errors,attr,omitempty"`
	Skipped  int         `xml:"skipped,attr,omitempty"`
	Cases    []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string        `xml:"name,attr"`
	Class   string        `xml:"classname,attr"`
	Seconds string        `xml:"time,attr"`
	Failure *junitFailure `xml:"failure"`
	Error   *junitFailure `xml:"error"`
	Skipped *junitFailure `xml:"skipped"`
	Log     string        `xml:"system-err,omitempty"`
}

type junitFailure struct {
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

// writeJUnit writes a test case for each result, unless path is empty.
func writeJUnit(path, class string, results []*result) error {
	if path == "" {
		return nil
	}
	suite := junitSuite{Name: "portalscope", Tests: len(results)}
	for _, res := range results {
		c := junitCase{Name: res.name, Class: class, Seconds: fmt.Sprintf("%.3f", res.took.Seconds()), Log: res.log.String()}
		switch {
		case res.broken != nil:
			suite.Errors++
			c.Error = &junitFailure{res.broken.Error(), res.broken.Error()}
		case res.failure != nil:
			suite.Failures++
			c.Failure = &junitFailure{res.failure.Error(), res.failure.Error()}
		case res.skipped != "":
			suite.Skipped++
			c.Skipped = &junitFailure{Message: res.skipped}
		}
		suite.Cases = append(suite.Cases, c)
	}
	data, err := xml.MarshalIndent(suite, "", "  ")
	if err != nil {
		return err
	}
	return files.Write(path, fmt.Appendf(nil, "%s%s\n", xml.Header, data))
}
