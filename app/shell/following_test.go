package shell

import (
	"path/filepath"
	"strings"
	"testing"

	"portalscope/app/host"
	"portalscope/app/internal/apptest"
	"portalscope/net/relay"
)

func TestThePlayerToFollowIsChosenOfARelayAndOfItsCapture(t *testing.T) {
	options, pcap := testOptions(t), filepath.Join(t.TempDir(), "both.pcap")
	watched, err := host.StartRelay(t.Context(), host.RelayOptions{Config: relay.Config{Listen: ":0", Server: apptest.Serve(t)}, Capture: pcap})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { watched.Close() })
	options.Watch = watched
	r := startRig(t, options)
	address := watched.Address().String()
	r.until("the advice", func() bool { return r.host != nil && strings.Contains(r.following.awaited(), address) })

	ann, bob := apptest.Join(t, address, "ann"), apptest.Join(t, address, "bob")
	shows := func(p *apptest.Play) {
		t.Helper()
		r.until("the player", func() bool { return r.standing() && r.host.Shown().Player.ID == p.Latest().Player.ID })
	}
	choose := func(connection string) {
		r.Click("following")
		r.Click(connection)
	}
	shows(ann)
	choose("connection 1")
	shows(bob)
	r.commands.play("step 1")
	r.until("the end of a script", func() bool { return r.commands.pasted == nil })
	if text := r.consoleText(); strings.Contains(text, "pasted") {
		t.Errorf("the script failed:\n%s", text)
	}
	bob.Close()
	r.hears("has said goodbye")
	r.until("the farewell", func() bool { return strings.Contains(r.following.awaited(), "has left") })
	if r.worlds.lobby.HasKeys() {
		t.Error("a screen of the lobby is up for somebody else's connection")
	}

	r.do(`replay "` + pcap + `"`)
	shows(ann)
	choose("connection 1")
	r.until("the other player", func() bool {
		return r.host != nil && r.host.Replaying() && r.host.Shown().Player.ID == bob.Latest().Player.ID
	})
	r.do("follow Nobody")
	r.hears(`no connection or character "Nobody"`)
}
