// Positions are measured from the eye, with Z up.

struct Light {
	vec4 place;   // position, 1/range squared
	vec4 color;   // colour, intensity
	vec4 falloff; // linear and square terms
	vec4 cone;    // the share of a spotlight is this, times the way to it and 1
};

layout(std140) uniform Frame {
	mat4 toClip;
	vec4 toSun;
	vec4 sun;
	vec4 ambient;
	vec4 fog;      // colour
	vec4 fogRange; // start, 1/length
	vec4 eye;      // within its landblock
	vec4 grid;     // that landblock's first cell, and the drift of water
	vec4 grain;    // the tiling of the detail on the ground and on walls
	Light lights[TABLE_LIGHTS];
};

vec3 rotate(vec4 q, vec3 v) { // q is w, x, y, z
	vec3 t = 2.0 * cross(q.yzw, v);
	return v + q.x * t + cross(q.yzw, t);
}

float fogAt(float range) { return clamp((range - fogRange.x) * fogRange.y, 0.0, 1.0); }

// Light wraps a little round corners, and levels off smoothly instead of burning out.
// It takes one root and one division, which are what a software rasteriser pays for.
vec3 shine(vec4 place, vec4 color, vec4 falloff, vec4 cone, vec3 position, vec3 normal) {
	vec3 to = place.xyz - position;
	float square = dot(to, to) + 0.01;
	float range = sqrt(square);
	float power = color.w * max(1.0 - square * place.w, 0.0);
	float facing = max(0.7 * dot(normal, to) + 0.3 * range, 0.0);
#if SPOTS
	facing *= clamp(dot(cone.xyz, to) / range + cone.w, 0.0, 1.0);
#endif
	return color.rgb * (facing * power / (range * (power + falloff.x * range + falloff.y * square)));
}

// Lamps fill what is left above the daylight. Many together keep their hue, and a wall its shading.
vec3 withLamps(vec3 daylight, vec3 lamps) {
	float brightest = max(lamps.r, max(lamps.g, lamps.b));
	return daylight + lamps * inversesqrt(0.8 + brightest * brightest) * (1.1 - daylight);
}

#if GRAIN
uniform sampler2DArray grains; // factors of the brightness, with 1 as mid-grey
#endif

// The sky melts into the fog at the horizon, where the fogged land meets it.
float hazeAt(vec3 direction) {
	float clear = clamp(direction.z * inversesqrt(dot(direction, direction)) * 7.0, 0.0, 1.0);
	return (1.0 - clear) * (1.0 - clear);
}
