package shell

import (
	"errors"
	"fmt"
	"image"
	"io"
	"log"
	"os"
	"runtime"

	"github.com/AllenDang/cimgui-go/imgui"
	imguiglfw "github.com/AllenDang/cimgui-go/impl/glfw"
	"github.com/AllenDang/cimgui-go/impl/opengl3"
	"github.com/adrg/xdg"
	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/glfw/v3.3/glfw"

	"portalscope/app/frame"
	"portalscope/app/home"
	"portalscope/panels/ui"
)

// The window's size at a scale of 1.
var (
	usualSize    = frame.Size{Width: 1600, Height: 900}
	smallestSize = frame.Size{Width: 320, Height: 240}
)

// compactScale is the size of text and widgets in a small window.
const compactScale = 0.88

// window is the GLFW window with its GL and ImGui contexts.
type window struct {
	*glfw.Window
	pictures pictures

	typing     typingFilter
	chords     chordKeeper
	closeUI    func()
	fixedScale float32 // from the command line; zero follows the display
	scale      float32
	windowed   image.Rectangle // where it stood before it filled the display; empty while it does not
	captured   bool
	title      string
}

func openWindow(size frame.Size, scale float32) (*window, error) {
	if err := startGLFW(); err != nil {
		return nil, err
	}
	glfw.WindowHint(glfw.ContextVersionMajor, 4)
	glfw.WindowHint(glfw.ContextVersionMinor, 1)
	glfw.WindowHint(glfw.OpenGLProfile, glfw.OpenGLCoreProfile)
	glfw.WindowHint(glfw.OpenGLForwardCompatible, glfw.True)
	glfw.WindowHint(glfw.DepthBits, 0) // the world is drawn into a target of its own
	glfw.WindowHint(glfw.StencilBits, 0)
	glfw.WindowHint(glfw.AutoIconify, glfw.False) // a full screen stays while another display is used
	glfw.WindowHintString(glfw.X11ClassName, "Portalscope")
	glfw.WindowHintString(glfw.X11InstanceName, "portalscope")
	if size == (frame.Size{}) {
		size = sizeForDisplay()
	}
	handle, err := createWindow(size)
	if err != nil {
		glfw.Terminate()
		return nil, fmt.Errorf("the graphics driver offers no OpenGL 4.1 core profile (%w); update it, or use portalctl, which needs none", err)
	}
	handle.SetSizeLimits(smallestSize.Width, smallestSize.Height, glfw.DontCare, glfw.DontCare)
	glfw.SwapInterval(1)

	w := &window{Window: handle, fixedScale: scale}
	w.scale = w.displayScale()
	w.closeUI = ui.Open(w.scale)
	ui.UseSystemFonts(xdg.FontDirs)
	native := imguiglfw.NewGLFWwindowFromC(handle.Handle())
	imguiglfw.InitForOpenGL(native, true)
	handle.SetKeyCallback(func(_ *glfw.Window, key glfw.Key, scancode int, action glfw.Action, mods glfw.ModifierKey) {
		if w.typing.passes(key, action, mods) {
			w.chords.before(key, action)
			imguiglfw.KeyCallback(native, int32(key), int32(scancode), int32(action), int32(mods))
		}
	})
	opengl3.InitV("#version 410 core")
	useClipboard()
	return w, nil
}

// startGLFW turns the binding's way of failing, a log line and then a panic in the next call, into an error.
func startGLFW() (err error) {
	noDisplay := errors.New("there is no display to open a window on; use xvfb-run, or portalctl run, which needs none")
	if name := os.Getenv("DISPLAY"); runtime.GOOS == "linux" && name != "" {
		noDisplay = fmt.Errorf("the display %s cannot be opened; check DISPLAY, or use portalctl run, which needs none", name)
	}
	defer log.SetOutput(log.Writer())
	log.SetOutput(io.Discard)
	defer func() {
		if recover() != nil {
			err = noDisplay
		}
	}()
	if err := glfw.Init(); err != nil {
		return fmt.Errorf("%w: %w", noDisplay, err)
	}
	glfw.DefaultWindowHints()
	return nil
}

func createWindow(size frame.Size) (handle *glfw.Window, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%v", cause)
		}
	}()
	if handle, err = glfw.CreateWindow(size.Width, size.Height, "Portalscope", nil, nil); err != nil {
		return nil, err
	}
	handle.MakeContextCurrent()
	return handle, gl.Init()
}

func sizeForDisplay() frame.Size {
	monitor := glfw.GetPrimaryMonitor()
	if monitor == nil {
		return usualSize
	}
	scale, _ := monitor.GetContentScale()
	if runtime.GOOS == "darwin" || !(scale > 0) {
		scale = 1 // there a window is measured in points
	}
	const titleBar = 40
	_, _, width, height := monitor.GetWorkarea()
	return frame.Size{
		Width:  max(min(int(float32(usualSize.Width)*scale), width), smallestSize.Width),
		Height: max(min(int(float32(usualSize.Height)*scale), height-titleBar), smallestSize.Height),
	}
}

// displayScale is the part of the display's scale that the framebuffer does not already supply.
// A small window gets smaller text, so that the same panels fit.
func (w *window) displayScale() float32 {
	if w.fixedScale > 0 {
		return w.fixedScale
	}
	scale, _ := w.GetContentScale()
	if runtime.GOOS == "darwin" || !(scale > 0) {
		scale = 1
	}
	const roomyWidth, roomyHeight = 1440, 810
	if width, height := w.GetSize(); float32(width) < roomyWidth*scale || float32(height) < roomyHeight*scale {
		scale *= compactScale
	}
	return scale
}

func (w *window) close() {
	w.pictures.close()
	opengl3.Shutdown()
	imguiglfw.Shutdown()
	w.closeUI()
	w.Destroy()
	glfw.Terminate()
}

func (w *window) visible() bool { return w.GetAttrib(glfw.Iconified) == glfw.False }

func (w *window) focused() bool { return w.GetAttrib(glfw.Focused) == glfw.True }

func (w *window) beginFrame(prefs home.Preferences) {
	w.typing.beginFrame()
	w.fill(prefs.Fullscreen)
	glfw.PollEvents()
	if scale := w.displayScale() * float32(prefs.UIScale) / 100; scale != w.scale {
		w.scale = scale
		ui.SetScale(scale)
	}
	ui.UpdateFonts()
	opengl3.NewFrame()
	imguiglfw.NewFrame()
}

// fill makes the window fill its display, at the resolution that this has, or puts it back.
func (w *window) fill(on bool) {
	if was := w.windowed; !on && !was.Empty() {
		w.SetMonitor(nil, was.Min.X, was.Min.Y, was.Dx(), was.Dy(), glfw.DontCare)
		w.windowed = image.Rectangle{}
	}
	if !on || !w.windowed.Empty() {
		return
	}
	at := image.Pt(w.GetPos())
	area := image.Rectangle{at, at.Add(image.Pt(w.GetSize()))}
	if monitor := monitorUnder(area); monitor != nil {
		mode := monitor.GetVideoMode()
		w.SetMonitor(monitor, 0, 0, mode.Width, mode.Height, mode.RefreshRate)
		w.windowed = area
	}
}

// monitorUnder is the display that shows the most of an area.
func monitorUnder(area image.Rectangle) (best *glfw.Monitor) {
	most := -1
	for _, monitor := range glfw.GetMonitors() {
		if mode, at := monitor.GetVideoMode(), image.Pt(monitor.GetPos()); mode != nil {
			shared := area.Intersect(image.Rectangle{at, at.Add(image.Pt(mode.Width, mode.Height))})
			if size := shared.Dx() * shared.Dy(); size > most {
				best, most = monitor, size
			}
		}
	}
	return best
}

// capturePointer hides the pointer and lets it travel without end, for mouse-look.
func (w *window) capturePointer(on bool) {
	if on == w.captured {
		return
	}
	w.captured = on
	if on {
		w.SetInputMode(glfw.CursorMode, glfw.CursorDisabled)
	} else {
		w.SetInputMode(glfw.CursorMode, glfw.CursorNormal)
	}
}

func (w *window) setTitle(title string) {
	if title != w.title {
		w.title = title
		w.SetTitle(title)
	}
}

func (w *window) drawInterface() {
	width, height := w.GetFramebufferSize()
	gl.Viewport(0, 0, int32(width), int32(height))
	gl.ClearColor(0.06, 0.07, 0.09, 1)
	gl.Clear(gl.COLOR_BUFFER_BIT)
	opengl3.RenderDrawData(imgui.CurrentDrawData())
}

// read returns what has been drawn and not yet shown.
func (w *window) read() *image.RGBA {
	width, height := w.GetFramebufferSize()
	width, height = max(width, 1), max(height, 1)
	upsideDown := make([]byte, 4*width*height)
	gl.ReadPixels(0, 0, int32(width), int32(height), gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(upsideDown))
	picture := image.NewRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		copy(picture.Pix[y*picture.Stride:][:picture.Stride], upsideDown[(height-1-y)*picture.Stride:])
	}
	for alpha := 3; alpha < len(picture.Pix); alpha += 4 {
		picture.Pix[alpha] = 0xFF
	}
	return picture
}

func (w *window) endFrame() {
	w.SwapBuffers()
	w.pictures.sweep()
}
