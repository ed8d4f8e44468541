package main

import (
	"strings"
	"testing"

	"portalscope/app/frame"
	"portalscope/app/host"
	"portalscope/app/script"
	"portalscope/net/link"
	"portalscope/world/sample/sampletest"
)

func TestAPlayerIsWatchedIntoADungeonAndOutlivesTheWindow(t *testing.T) {
	const watching = "wait player.cell == 0x01250126 && !teleport.in_transit\nprint player.cell\nwait false"
	window := start(t, startDisplay(t), watching, "--dats", sampletest.Dir(t), "--size", "320x240", "--watch", ":0", "--server", serve(t).String())
	window.results.Scan()
	address, ok := strings.CutPrefix(window.results.Text(), "listening on ")
	if !ok {
		t.Fatalf("it printed %q", window.results.Text())
	}
	world := host.World{Dats: sampletest.Dir(t), Server: address, Account: "ann", Password: link.NewPassword("any")}
	player, err := host.Open(t.Context(), host.Options{World: world, Settings: frame.DefaultSettings()})
	if err != nil {
		t.Fatal(err)
	}
	defer player.Close()
	play := func(lines string) {
		t.Helper()
		s, err := script.NewTable().Read("lines", strings.NewReader(lines))
		if err == nil {
			err = s.Run(t.Context(), &script.Session{Host: player}, func(*frame.Snapshot) {})
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	play("teleport 0x01250126 [30 -60 0]\narrive")
	window.prints("0x01250126")
	_ = window.Process.Kill()
	_ = window.Wait()
	play("say still here\nwait heard(\"still here\")\nsay and again\nwait heard(\"and again\")")
}
