//go:build !windows

package main

// Only Windows gives a program a console that it did not ask for.

func leaveOwnConsole()     {}
func showLastWords(string) {}
