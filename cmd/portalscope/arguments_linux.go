package main

import (
	"os"
	"strings"
	"unsafe"
)

// hideArguments takes a launcher's arguments, and so its password, out of the process list,
// which reads the memory that os.Args still points into. It returns a copy of them.
func hideArguments() []string {
	for i, arg := range os.Args[1:] {
		os.Args[1+i] = strings.Clone(arg)
		clear(unsafe.Slice(unsafe.StringData(arg), len(arg)))
	}
	return os.Args[1:]
}
