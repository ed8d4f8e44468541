package gpu

import (
	"embed"
	"fmt"
	"strings"

	"github.com/go-gl/gl/v4.1-core/gl"

	"portalscope/render/internal/asset"
	"portalscope/render/internal/ground"
	"portalscope/render/internal/light"
)

//go:embed shaders/*.glsl
var shaders embed.FS

// shader is a file that holds both stages of a program.
type shader uint8

const (
	meshShader shader = iota
	terrainShader
	flatShader
	screenShader
	tunnelShader
	gammaShader
)

var shaderNames = [...]string{"mesh", "terrain", "flat", "screen", "tunnel", "gamma"}

// variant picks one build of a shader. A software rasteriser runs both sides of every
// branch, so what a draw does not need is left out of its program instead.
type variant struct {
	shader                                shader
	overlays                              uint8
	clip, blend, sky, sparks, pixelLights bool
	spots, grain                          bool // builds with these are made when first needed
}

// The texture units.
const (
	pictureUnit = iota
	maskUnit
	materialUnit
	grainUnit
)

// The size of the generated tunnel.
const (
	tunnelSides  = 32
	tunnelRings  = 64
	tunnelSparks = 220
)

type program struct {
	name                                                                uint32
	lightCount, pixelLights, cutoff, covering, deepen, lap, kinds, hazy int32
	refused                                                             bool
}

func variants() []variant {
	all := []variant{
		{shader: meshShader}, {shader: meshShader, clip: true},
		{shader: meshShader, blend: true}, {shader: meshShader, blend: true, clip: true},
		{shader: meshShader, sky: true}, {shader: meshShader, sky: true, blend: true},
		{shader: flatShader}, {shader: screenShader}, {shader: screenShader, sky: true},
		{shader: tunnelShader}, {shader: tunnelShader, sparks: true}, {shader: gammaShader},
	}
	for _, lit := range []bool{false, true} {
		for overlays := range uint8(ground.MaxOverlays + 1) {
			all = append(all, variant{shader: terrainShader, overlays: overlays, pixelLights: lit})
		}
	}
	return all
}

func (d *Device) compile() error {
	for _, v := range variants() {
		if err := d.newProgram(v).build(v); err != nil {
			return fmt.Errorf("the OpenGL driver %q refused the %s shader: %w", d.name, shaderNames[v.shader], err)
		}
	}
	gl.UseProgram(0)
	return nil
}

func (d *Device) newProgram(v variant) *program {
	p := &program{name: gl.CreateProgram()}
	d.programs[v] = p
	d.objects++
	return p
}

// built returns a variant's program. If the driver refuses one with spots or grain, it does without them.
func (d *Device) built(v variant) *program {
	p := d.programs[v]
	if p == nil {
		p = d.newProgram(v)
		p.refused, d.program = p.build(v) != nil, nil
	}
	if p.refused {
		v.spots, v.grain = false, false
		return d.programs[v]
	}
	return p
}

func (p *program) build(v variant) error {
	for _, stage := range []uint32{gl.VERTEX_SHADER, gl.FRAGMENT_SHADER} {
		s := gl.CreateShader(stage)
		defer gl.DeleteShader(s)
		text, err := v.source(stage == gl.VERTEX_SHADER)
		if err != nil {
			return err
		}
		source, free := gl.Strs(text + "\x00")
		gl.ShaderSource(s, 1, source, nil)
		free()
		gl.CompileShader(s)
		if err := status(s, gl.COMPILE_STATUS, gl.GetShaderiv, gl.GetShaderInfoLog); err != nil {
			return err
		}
		gl.AttachShader(p.name, s)
	}
	gl.LinkProgram(p.name)
	if err := status(p.name, gl.LINK_STATUS, gl.GetProgramiv, gl.GetProgramInfoLog); err != nil {
		return err
	}
	find := func(name string) int32 { return gl.GetUniformLocation(p.name, gl.Str(name+"\x00")) }
	p.pixelLights, p.cutoff, p.covering = find("pixelLights"), find("cutoff"), find("covering")
	p.lightCount, p.hazy = find("pixelLightCount"), find("hazy")
	p.deepen, p.lap, p.kinds = find("deepen"), find("lap"), find("kinds")
	gl.UseProgram(p.name)
	gl.Uniform1i(find("pictures"), pictureUnit)
	gl.Uniform1i(find("masks"), maskUnit)
	gl.Uniform1i(find("materials"), materialUnit)
	gl.Uniform1i(find("grains"), grainUnit)
	return nil
}

func status(name, which uint32, get func(uint32, uint32, *int32), log func(uint32, int32, *int32, *uint8)) error {
	var ok, length int32
	if get(name, which, &ok); ok == gl.TRUE {
		return nil
	}
	text := make([]byte, 4096)
	log(name, int32(len(text)), &length, &text[0])
	return fmt.Errorf("%s", strings.TrimSpace(string(text[:length])))
}

func (v variant) source(vertex bool) (string, error) {
	number := map[bool]int{true: 1}
	var text strings.Builder
	text.WriteString("#version 410 core\n#define FARTHEST 0.9999999\n")
	for _, define := range []struct {
		name  string
		value any
	}{
		{"VERTEX", number[vertex]}, {"VARYING", map[bool]string{true: "out", false: "in"}[vertex]},
		{"CLIP", number[v.clip]}, {"BLEND", number[v.blend]}, {"SKY", number[v.sky]}, {"SPARKS", number[v.sparks]},
		{"PIXEL_LIGHTS", number[v.pixelLights]}, {"MAX_PIXEL_LIGHTS", light.PerThing}, {"OVERLAYS", v.overlays},
		{"SPOTS", number[v.spots]}, {"GRAIN", number[v.grain]}, {"GROUND_GRAIN", asset.GroundGrain}, {"WALL_GRAIN", asset.WallGrain},
		{"TABLE_LIGHTS", light.PerFrame}, {"GROUND_TEXTURES", ground.MaxTextures}, {"SIDES", tunnelSides}, {"RINGS", tunnelRings},
	} {
		fmt.Fprintf(&text, "#define %s %v\n", define.name, define.value)
	}
	for _, name := range []string{"common", shaderNames[v.shader]} {
		file, err := shaders.ReadFile("shaders/" + name + ".glsl")
		if err != nil {
			return "", err
		}
		text.WriteString("#line 1\n")
		text.Write(file)
	}
	return text.String(), nil
}
