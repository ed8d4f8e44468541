// The generated portal tunnel: a winding tube of streaming cloud, and with SPARKS the
// motes that fly past in it. The eye looks along +Y. All of it repeats as lap goes from 0 to 1.

VARYING vec4 uv;
VARYING vec4 tint; // colour, and how far into the glow at the far end

const float TAU = 6.2831853;
const vec3 glow = vec3(0.80, 0.93, 1.0);

#if VERTEX
uniform float lap;

const float lapLength = 480.0, depth = 70.0, radius = 4.0;

vec2 path(float y) {
	float a = TAU * (lap + y / lapLength);
	return vec2(4.5 * sin(3.0 * a) + 0.6 * sin(7.0 * a), 3.0 * sin(4.0 * a + 1.0));
}

vec3 wall(float y, float turn, float r) {
	vec2 centre = path(y) - path(0.0) - (path(1.0) - path(0.0)) * y;
	float angle = TAU * fract(turn);
	vec2 p = centre + r * vec2(cos(angle), sin(angle));
	float roll = TAU * lap + 0.7 * sin(3.0 * TAU * lap);
	p = mat2(cos(roll), sin(roll), -sin(roll), cos(roll)) * p;
	return vec3(p.x, y, p.y);
}

float dice(uint n) {
	n = (n ^ n >> 15) * 0x2C1B3C6Du;
	n = (n ^ n >> 12) * 0x297A2D39u;
	return float(n >> 8) / 16777216.0;
}

void main() {
	const ivec2 corners[6] = ivec2[](ivec2(0, 0), ivec2(1, 0), ivec2(1, 1), ivec2(0, 0), ivec2(1, 1), ivec2(0, 1));
	int quad = gl_VertexID / 6;
	vec2 corner = vec2(corners[gl_VertexID % 6]);
#if SPARKS
	uint n = uint(quad) * 3u + 77u;
	float along = fract(dice(n) - 9.0 * lap);
	float r = mix(0.25, 0.85, dice(n + 1u)) * radius;
	float y = 60.0 * along - 3.0 + 2.5 * corner.y;
	float turn = dice(n + 2u) + 0.004 * y + (corner.x - 0.5) * (0.005 + 0.0004 * y) / r;
	uv = vec4(2.0 * corner - 1.0, 0.0, 0.0);
	tint = vec4(mix(vec3(0.5, 0.9, 1.0), vec3(1.0, 0.7, 1.0), dice(n + 5u)) * (1.0 - along), 0.0);
	gl_Position = toClip * vec4(wall(y, turn, r), 1.0);
#else
	float turn = (float(quad % SIDES) + corner.x) / float(SIDES);
	float along = (float(quad / SIDES) + corner.y) / float(RINGS);
	float y = depth * along * along - 0.5;
	float s = lap + y / lapLength;
	float ripple = sin(TAU * (3.0 * turn + 30.0 * s)) * sin(TAU * 11.0 * s);
	uv = vec4(2.0 * turn + 24.0 * s, 20.0 * s, 3.0 * turn + 9.0 * s + 3.0 * lap, 26.0 * s + 7.0 * lap);
	float hue = 0.5 + 0.5 * sin(TAU * (turn + 6.0 * s));
	tint = vec4(mix(vec3(0.50, 0.16, 0.95), vec3(0.10, 0.42, 1.0), hue) * (0.9 + 0.25 * ripple), along);
	gl_Position = toClip * vec4(wall(y, turn, radius * (1.0 + 0.12 * ripple) * min(12.0 * (1.0 - along), 1.0)), 1.0);
#endif
}

#else
uniform sampler2DArray pictures;

out vec4 color;

void main() {
#if SPARKS
	vec2 soft = 1.0 - uv.xy * uv.xy;
	color = vec4(tint.rgb * (soft.x * soft.y * soft.y), 0.0);
#else
	float cloud = 0.5 * (texture(pictures, vec3(uv.xy, 0.0)).r + texture(pictures, vec3(uv.zw, 0.0)).r);
	float vein = max(1.0 - 14.0 * abs(cloud - 0.6), 0.0);
	vec3 rgb = tint.rgb * (0.06 + (3.0 + 9.0 * tint.a * tint.a) * cloud * cloud * cloud * cloud);
	rgb += vec3(0.35, 0.65, 0.9) * (vein * vein * vein * 0.7);
	color = vec4(mix(rgb, glow, smoothstep(0.42, 0.9, tint.a)), 1.0);
#endif
}
#endif
