package ui

var BreakLines = breakLines
