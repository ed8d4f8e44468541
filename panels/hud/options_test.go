package hud

import "testing"

func TestAnOptionIsSetByAClick(t *testing.T) {
	r := newRig(t)
	r.play("hud options")
	r.click("Ignore fellowship requests")
	r.settle(`!option("ignore_fellowship")`)
	r.click("Ignore fellowship requests")
	r.settle(`option("ignore_fellowship")`)
	r.gave("option ignore_fellowship off", "option ignore_fellowship on")

	r.lacks("Leave out distant fog")
	r.hud.pane("options").view.(*options).search = "FOG"
	r.Window(600, 400, func() { r.hud.DrawSettingsTab(&r.context, "Character") })
	r.lacks("Ignore fellowship requests")
	r.click("Leave out distant fog")
	r.gave("option no_fog on")
}
