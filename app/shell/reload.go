package shell

import "portalscope/render"

// reloaded reports whether the host has gone over to other DAT files than those being drawn.
func (s *shell) reloaded() bool { return s.gui.host != nil && s.gui.host.Library() != s.library }

// followReload lets go of every mesh, texture, icon and sound of the old files. It runs
// between frames, when ImGui holds none of them.
func (s *shell) followReload() (err error) {
	if !s.reloaded() {
		return nil
	}
	s.library = s.gui.host.Library()
	s.audio.closeWorld()
	s.audio.openWorld(s.library)
	s.gui.hud.ForgetIcons()
	s.renderer.Close()
	if s.renderer, err = render.New(s.library); err != nil {
		return err
	}
	s.renderer.SetZones(s.gui.host.Zones())
	s.gui.view.picture = s.window.pictures.refer(s.renderer.Texture())
	return nil
}
