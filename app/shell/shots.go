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
	"portalscope/app/script"
	"portalscope/world/kit/files"
)

// screenshots are those that the next settled frame is to give.
type screenshots struct {
	*shared
	asked []*shot
}

// shot is a picture of the window that has been asked for.
type shot struct {
	use func(png []byte) error
	// forBugFile masks private text, and shows the frame as it is: what has yet to be drawn may be the bug.
	forBugFile bool
	done       bool
	err        error
}

func (c *screenshots) ask(s *shot) script.Wait {
	c.asked = append(c.asked, s)
	return func(*frame.Snapshot) (bool, error) { return s.done, s.err }
}

// parseScreenshotOrDefault names the file by the time, in the recordings folder, if no name is given.
func (c *screenshots) parseScreenshotOrDefault(args string) (script.Action, error) {
	if args != "" {
		return script.OneText(c.parseScreenshot)(args)
	}
	return func(s *script.Session) (script.Wait, error) {
		action, _ := c.parseScreenshot(filepath.Join(c.Folders.Recordings(), time.Now().Format("screenshot-20060102-150405.000.png")))
		return action(s)
	}, nil
}

func (c *screenshots) parseScreenshot(path string) (script.Action, error) {
	save := func(png []byte) error {
		err := files.Write(path, png)
		if err == nil {
			c.news.add(logLine, "Saved "+path)
		}
		return err
	}
	return func(*script.Session) (script.Wait, error) { return c.ask(&shot{use: save}), nil }, nil
}

// bugPicture is a script.Session's Picture.
func (c *screenshots) bugPicture(use func(png []byte) error) script.Wait {
	return c.ask(&shot{forBugFile: true, use: func(png []byte) error {
		err := use(png)
		if err == nil {
			c.news.toasts.add(logLine, "A bug file was saved. The console names it.")
		}
		return err
	}})
}

// masked reports whether this frame is drawn for a bug file.
func (c *screenshots) masked() bool {
	return slices.ContainsFunc(c.asked, func(s *shot) bool { return s.forBugFile })
}

// save hands the picture over even if the renderer never settled: it may show why.
func (c *screenshots) save(picture image.Image, unsettled error) {
	var data bytes.Buffer
	failed := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&data, picture)
	if unsettled != nil {
		c.news.warn(fmt.Sprintf("The screenshot may lack something: %v", unsettled))
	}
	for _, s := range c.asked {
		if s.done, s.err = true, failed; failed == nil {
			s.err = s.use(data.Bytes())
		}
	}
	c.asked = nil
}
