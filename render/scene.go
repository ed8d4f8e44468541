package render

import (
	"image/color"
	"time"

	"portalscope/render/internal/gpu"
	"portalscope/render/vis"
	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/land"
)

// Scene is one frame to draw, as plain data. The same Scene gives the same picture.
type Scene struct {
	// Camera is the viewer. Its Width and Height are the picture's, before Options.Scale.
	Camera vis.Camera
	// Observer, when set, looks from elsewhere at what the viewer sees. Its size is ignored.
	Observer *vis.Camera
	// Flood is what the viewer sees. With none, no world is drawn.
	Flood    *vis.Result
	Resident land.Resident
	Figures  []land.Figure
	Unseen   []land.Figure // of these, only the particles are drawn
	// Player decides the lighting by its cell. Without a cell, the viewer stands in.
	Player world.Position
	// LandRange is how far out terrain is loaded, in metres; fog hides its edge. 0 means eight landblocks.
	LandRange float32

	Day       int           // picks the weather; see Date
	TimeOfDay float32       // 0 is midnight and 0.5 is noon
	Clock     time.Duration // moves water, clouds, particles and animated scenery
	NoWeather bool          // leaves out rain, snow and lightning

	Cover   Cover
	Overlay []Shape
}

// Cover is what hides the world during a teleport.
type Cover struct {
	Tunnel bool          // the tunnel is drawn instead of the world, which still loads behind it
	Clock  time.Duration // how long the tunnel has been running
	Fade   float32       // 0 clear to 1 black
	Warp   float32       // 0 the normal field of view to 1 the widest
}

// Shape is a line or a convex polygon drawn over the scene, in the space of the viewer's landblock.
type Shape struct {
	Points []world.Vec3
	Line   color.NRGBA // joins the points, and the last to the first if there are more than two
	Fill   color.NRGBA
	OnTop  bool // shows through what is in front of it
}

// Date turns the server's clock, in seconds, into a Scene's Day and TimeOfDay.
func Date(region *dat.Region, serverSeconds float64) (day int, timeOfDay float32) {
	return region.Calendar.Date(serverSeconds)
}

// defaultUploadBudget is the bytes sent to the GPU in a frame when Options set no budget.
const defaultUploadBudget = 8 << 20

// Options say how to draw. The zero value is usable.
type Options struct {
	Scale        float32     // of the picture's resolution, from 0.1 to 4; 0 means 1
	Samples      int         // of anti-aliasing for each pixel, up to what the driver has; below 2 is off
	Filter       Filter      // of textures
	Detail       Detail      // whether to draw it
	Clear        color.NRGBA // shows where nothing is drawn; its alpha is ignored
	Brightness   float32     // a gamma: above 1 lifts what is dark; 0 means 1
	Range        float32     // in metres, past which only land and buildings are drawn; 0 is no limit
	Coarseness   float32     // all but buildings have the detail of being so many times farther; below 1 means 1
	UploadBudget int         // bytes a frame; a slice of under 17 KiB may overrun it
}

// Filter says how textures are smoothed.
type Filter uint8

// The filters. FilterAuto is bilinear on a software rasteriser and anisotropic on a GPU.
const (
	FilterAuto        Filter = 0
	FilterBilinear           = Filter(gpu.Bilinear)
	FilterTrilinear          = Filter(gpu.Trilinear)
	FilterAnisotropic        = Filter(gpu.Anisotropic)
)

// Detail says whether the ground and walls have their fine grain, and the sky its glows.
type Detail uint8

// The choices. DetailAuto is on with a GPU, and off on a software rasteriser.
const (
	DetailAuto Detail = iota
	DetailOn
	DetailOff
)

// Stats describes one Draw.
type Stats struct {
	Width     int `json:"width"` // of the picture, after Options.Scale
	Height    int `json:"height"`
	Draws     int `json:"draws"`
	Triangles int `json:"triangles"`
	Instances int `json:"instances"`
	Rooms     int `json:"rooms"`
	Figures   int `json:"figures"`
	Particles int `json:"particles"`

	Uploads     int `json:"uploads"` // meshes, textures and terrain patches completed
	UploadBytes int `json:"upload_bytes"`
	Pending     int `json:"pending"` // in view and not drawn, because they are not on the GPU yet
	Queued      int `json:"queued"`  // not on the GPU yet, in view or not
	Lacking     int `json:"lacking"` // of the player's landblock and the sky, in view or not, and not on the GPU yet
	GPUBytes    int `json:"gpu_bytes"`
	GLObjects   int `json:"gl_objects"`

	GoTime     time.Duration `json:"go_time"`     // choosing and batching what to draw
	DriverTime time.Duration `json:"driver_time"` // in GL calls, where a software rasteriser also does part of its work

	// Faults are the records newly found missing or damaged, which a placeholder stands in for.
	// A renderer tells of each only once. Those that a build meets are in its land.Block instead.
	Faults []land.Fault `json:"faults,omitempty"`
}
