//go:build !linux

package main

import "os"

// hideArguments cannot take a launcher's password out of this system's process list.
func hideArguments() []string { return os.Args[1:] }
