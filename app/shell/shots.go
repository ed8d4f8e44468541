package shell

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"path/filepath"
	"slices"
	"time"

	"portalscope/app/frame"
	"portalscope/app/home"
	"portalscope/app/script"
)

// shot is a picture of the window that has been asked for.
type shot struct {
	use func(png []byte) error
	// forBugFile masks private text, and shows the frame as it is: what has yet to be drawn may be the bug.
	forBugFile bool
	done       bool
	err        error
}

func (b *bench) askForShot(s *shot) script.Wait {
	b.shots = append(b.shots, s)
	return func(*frame.Snapshot) (bool, error) { return s.done, s.err }
}

// parseScreenshotOrDefault names the file by the time, in the recordings folder, if no name is given.
func (b *bench) parseScreenshotOrDefault(args string) (script.Action, error) {
	if args != "" {
		return script.OneText(b.parseScreenshot)(args)
	}
	return func(s *script.Session) (script.Wait, error) {
		action, _ := b.parseScreenshot(filepath.Join(b.options.Folders.Recordings(), time.Now().Format("screenshot-20060102-150405.000.png")))
		return action(s)
	}, nil
}

func (b *bench) parseScreenshot(path string) (script.Action, error) {
	save := func(png []byte) error {
		err := home.WriteFile(path, png)
		if err == nil {
			b.console.add(logLine, "Saved "+path)
		}
		return err
	}
	return func(*script.Session) (script.Wait, error) { return b.askForShot(&shot{use: save}), nil }, nil
}

// bugPicture is a script.Session's Picture.
func (b *bench) bugPicture(use func(png []byte) error) script.Wait {
	return b.askForShot(&shot{forBugFile: true, use: func(png []byte) error {
		err := use(png)
		if err == nil {
			b.toasts.add(logLine, "A bug file was saved. The console names it.")
		}
		return err
	}})
}

// masked reports whether this frame is drawn for a bug file.
func (b *bench) masked() bool {
	return slices.ContainsFunc(b.shots, func(s *shot) bool { return s.forBugFile })
}

// saveShots hands the picture over even if the renderer never settled: it may show why.
func (b *bench) saveShots(picture image.Image, unsettled error) {
	var data bytes.Buffer
	failed := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&data, picture)
	if unsettled != nil {
		b.warn(fmt.Sprintf("The screenshot may lack something: %v", unsettled))
	}
	for _, s := range b.shots {
		if s.done, s.err = true, failed; failed == nil {
			s.err = s.use(data.Bytes())
		}
	}
	b.shots = nil
}
