package shell

import (
	"portalscope/app/home"
	"portalscope/app/internal/sound"
	"portalscope/app/internal/speaker"
	"portalscope/world/land"
)

// audio plays the frames that the window shows.
type audio struct {
	speaker *speaker.Speaker
	player  *sound.Player // nil while no world is open
}

func openAudio() *audio { return &audio{speaker: speaker.Open(sound.Rate)} }

func (a *audio) close() { a.speaker.Close() }

func (a *audio) openWorld(library *land.Library) {
	a.player = sound.NewPlayer(library)
	a.speaker.Play(a.player.Mix)
}

// closeWorld must come before the world's files are closed.
func (a *audio) closeWorld() {
	if a.player != nil {
		a.player.Close()
		a.player = nil
	}
}

func (a *audio) notify(key uint32) {
	if a.player != nil && a.speaker.Playing() {
		a.player.Notify(key)
	}
}

func (a *audio) frame(s *shared, focused bool) {
	if a.player == nil {
		return
	}
	volumes := volumesOf(s.prefs, focused)
	a.player.SetVolumes(volumes)
	if h := s.host; h.Paused() || volumes.Master == 0 || !a.speaker.Playing() {
		a.player.Hush()
	} else {
		a.player.Follow(h.Shown(), h.History())
	}
	if err := a.speaker.TakeProblem(); err != nil {
		s.news.add(logLine, "There is no sound: "+err.Error()+".")
	}
	for _, problem := range a.player.TakeProblems() {
		s.news.add(warningLine, problem)
	}
}

func volumesOf(p home.Preferences, focused bool) sound.Volumes {
	if p.MuteInBackground && !focused {
		return sound.Volumes{}
	}
	return sound.Volumes{Master: p.Volume, Effects: p.EffectsVolume, Ambience: p.AmbienceVolume, Interface: p.InterfaceVolume}
}
