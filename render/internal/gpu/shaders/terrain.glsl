// Land cells with OVERLAYS textures blended over their base. A texture's alpha is its wetness.

VARYING vec3 position;
VARYING vec3 light;
VARYING vec3 base;
#if OVERLAYS > 0
VARYING vec3 over[OVERLAYS];
VARYING vec3 mask[OVERLAYS];
#endif
#if PIXEL_LIGHTS
VARYING vec3 normal;
#endif

#if VERTEX
layout(location = 0) in uvec2 cell;
layout(location = 1) in float height;
layout(location = 2) in vec3 cornerNormal;
layout(location = 3) in uvec3 codes; // six 16-bit pairs: corner and base, then each overlay

uniform vec2 kinds[GROUND_TEXTURES]; // tiling, and 1 for water

const float sink = 0.01; // metres, so that floors at ground level win

vec3 tiled(vec2 uv, uint layer) { return vec3(uv * kinds[layer].x + grid.zw * kinds[layer].y, layer); }

void main() {
	position = vec3((vec2(cell) - grid.xy) * 24.0, height - sink) - eye.xyz;
	gl_Position = toClip * vec4(position, 1.0);

	// A little mottling from corner to corner hides the repeats of the textures.
	uint dice = (cell.x * 0x9E3779B1u ^ cell.y * 0x85EBCA6Bu) * 0xC2B2AE35u;
	float mottle = 1.0 - 0.1 * float(dice >> 24) / 255.0;
	vec3 n = normalize(cornerNormal);
	light = min(ambient.rgb + sun.rgb * max(dot(n, toSun.xyz), 0.0), 1.1) * mottle;
#if PIXEL_LIGHTS
	normal = n;
#endif

	vec2 uv = vec2(codes.x & 1u, ~codes.x >> 1 & 1u);
	base = tiled(uv, codes.x >> 8 & 0xFFu);
#if OVERLAYS > 0
	for (int i = 0; i < OVERLAYS; i++) {
		uint code = codes[(i + 1) / 2] >> (16 * ((i + 1) % 2));
		vec2 turned = (code & 0x4000u) != 0u ? vec2(1.0 - uv.y, uv.x) : uv;
		over[i] = tiled(uv, code & 0xFFu);
		mask[i] = vec3((code & 0x8000u) != 0u ? 1.0 - turned : turned, code >> 8 & 0x3Fu);
	}
#endif
}

#else
uniform sampler2DArray pictures;
uniform sampler2DArray masks;

out vec4 color;

#if PIXEL_LIGHTS
uniform vec4 pixelLights[4 * MAX_PIXEL_LIGHTS];
uniform int pixelLightCount;

vec3 shineAll(vec3 position, vec3 normal) {
	vec3 sum = vec3(0.0);
	for (int i = 0; i < pixelLightCount; i++)
		sum += shine(pixelLights[4 * i], pixelLights[4 * i + 1], pixelLights[4 * i + 2], pixelLights[4 * i + 3], position, normal);
	return sum;
}
#endif

void main() {
	vec4 ground = texture(pictures, base);
#if OVERLAYS > 0
	for (int i = 0; i < OVERLAYS; i++)
		ground = mix(texture(pictures, over[i]), ground, texture(masks, mask[i]).r);
#endif
	vec3 lit = light;
#if PIXEL_LIGHTS
	lit = withLamps(lit, shineAll(position, normal));
#endif
	float square = dot(position, position);
	float perMetre = inversesqrt(square);
#if GRAIN
	// It fades from 10 m to 50 m, and water has none.
	float detail = 2.0 * texture(grains, vec3((position.xy + eye.xy) * (grain.x / 24.0), GROUND_GRAIN)).r;
	lit *= mix(1.0, detail, clamp(1.25 - square * perMetre / 40.0, 0.0, 1.0) * (1.0 - ground.a));
#endif

	// Water mirrors the sky at a glancing angle, and its crests catch the sun.
	vec3 mirrored = position * vec3(perMetre, perMetre, -perMetre);
	float glancing = 1.0 - abs(mirrored.z);
	glancing *= glancing;
	float glint = max(dot(mirrored, toSun.xyz), 0.0);
	glint *= glint; glint *= glint; glint *= glint; glint *= glint; glint *= glint;
	vec3 rgb = mix(ground.rgb * lit, fog.rgb, 0.5 * ground.a * glancing * glancing);
	rgb += sun.rgb * (ground.a * glint * ground.g);

	color = vec4(mix(rgb, fog.rgb, fogAt(square * perMetre)), 1.0);
}
#endif
