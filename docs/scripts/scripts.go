// Package scripts holds the shipped scripts, so that the workbench can play them.
package scripts

import "embed"

// Bugs are the scripts that bring a classic teleport bug back.
//
//go:embed slow-apply.txt empty-world.txt missing-room.txt
var Bugs embed.FS
