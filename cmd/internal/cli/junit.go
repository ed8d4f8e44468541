package cli

import (
	"encoding/xml"
	"fmt"

	"portalscope/app/suite"
	"portalscope/world/kit/files"
)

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

// WriteJUnit writes a test case for each result, unless path is empty.
func WriteJUnit(path string, results []suite.Result) error {
	if path == "" {
		return nil
	}
	all := junitSuite{Name: "portalscope", Tests: len(results)}
	for _, res := range results {
		c := junitCase{Name: res.Name, Class: res.Class, Seconds: fmt.Sprintf("%.3f", res.Took.Seconds()), Log: res.Log}
		switch {
		case res.Broken != nil:
			all.Errors++
			c.Error = &junitFailure{res.Broken.Error(), res.Broken.Error()}
		case res.Failure != nil:
			all.Failures++
			c.Failure = &junitFailure{res.Failure.Error(), res.Failure.Error()}
		case res.Skipped != "":
			all.Skipped++
			c.Skipped = &junitFailure{Message: res.Skipped}
		}
		all.Cases = append(all.Cases, c)
	}
	data, err := xml.MarshalIndent(all, "", "  ")
	if err != nil {
		return err
	}
	return files.Write(path, fmt.Appendf(nil, "%s%s\n", xml.Header, data))
}
