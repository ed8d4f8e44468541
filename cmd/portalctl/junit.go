package main

import (
	"encoding/xml"
	"fmt"

	"portalscope/app/home"
)

type junitSuite struct {
	XMLName  xml.Name    `xml:"testsuite"`
	Name     string      `xml:"name,attr"`
	Tests    int         `xml:"tests,attr"`
	Failures int         `xml:"failures,attr"`
	Cases    []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string        `xml:"name,attr"`
	Class   string        `xml:"classname,attr"`
	Seconds string        `xml:"time,attr"`
	Failure *junitFailure `xml:"failure"`
	Log     string        `xml:"system-err,omitempty"`
}

type junitFailure struct {
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

// writeJUnit writes a test case for each script, unless path is empty.
func writeJUnit(path string, results []*result) error {
	if path == "" {
		return nil
	}
	suite := junitSuite{Name: "portalscope", Tests: len(results)}
	for _, res := range results {
		c := junitCase{Name: res.name, Class: "script", Seconds: fmt.Sprintf("%.3f", res.took.Seconds()), Log: res.log.String()}
		if res.failure != nil {
			suite.Failures++
			c.Failure = &junitFailure{res.failure.Error(), res.failure.Error()}
		}
		suite.Cases = append(suite.Cases, c)
	}
	data, err := xml.MarshalIndent(suite, "", "  ")
	if err != nil {
		return err
	}
	return home.WriteFile(path, fmt.Appendf(nil, "%s%s\n", xml.Header, data))
}
