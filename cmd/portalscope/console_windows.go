package main

import (
	"unsafe"

	"github.com/spf13/cobra"
	"golang.org/x/sys/windows"
)

// The program is a console one, so that a terminal waits for it and shows what it prints.
// A double click or a launcher then gives it a console of its own, which nobody wants.

var kernel32 = windows.NewLazySystemDLL("kernel32.dll")

// ownConsole is whether errors go to a console that will close with the program.
var ownConsole = func() bool {
	var mode uint32
	var processes [2]uint32
	count, _, _ := kernel32.NewProc("GetConsoleProcessList").Call(uintptr(unsafe.Pointer(&processes)), uintptr(len(processes)))
	return count == 1 && windows.GetConsoleMode(windows.Stderr, &mode) == nil
}()

func init() { cobra.MousetrapHelpText = "" } // cobra would refuse to start from Explorer

func leaveOwnConsole() {
	if ownConsole {
		_, _, _ = kernel32.NewProc("FreeConsole").Call() // if it fails, the console merely stays
	}
}

// showLastWords keeps the reason for an exit from vanishing with the console.
func showLastWords(sentence string) {
	if text, err := windows.UTF16PtrFromString(sentence); err == nil && ownConsole {
		_, _ = windows.MessageBox(0, text, windows.StringToUTF16Ptr("Portalscope"), windows.MB_ICONERROR)
	}
}
