// Positions are measured from the eye, with Z up.

struct Light {
	vec4 place;   // position, 1/range
	vec4 color;   // colour, intensity
	vec4 falloff; // linear and square terms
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
	Light lights[TABLE_LIGHTS];
};

vec3 rotate(vec4 q, vec3 v) { // q is w, x, y, z
	vec3 t = 2.0 * cross(q.yzw, v);
	return v + q.x * t + cross(q.yzw, t);
}

float fogAt(float range) { return clamp((range - fogRange.x) * fogRange.y, 0.0, 1.0); }

// Light wraps a little round corners, and levels off smoothly instead of burning out.
vec3 shine(vec4 place, vec4 color, vec4 falloff, vec3 position, vec3 normal) {
	vec3 to = place.xyz - position;
	float square = dot(to, to) + 0.01;
	float inverse = inversesqrt(square);
	float power = color.w * max(1.0 - square * place.w * place.w, 0.0);
	float spread = square * (falloff.x * inverse + falloff.y);
	float facing = max(dot(normal, to) * inverse * 0.7 + 0.3, 0.0);
	return color.rgb * (facing * power * inversesqrt(power * power + spread * spread + 1e-6));
}

#if PIXEL_LIGHTS > 0
uniform vec4 pixelLights[3 * PIXEL_LIGHTS];

vec3 shineAll(vec3 position, vec3 normal) {
	vec3 sum = vec3(0.0);
	for (int i = 0; i < PIXEL_LIGHTS; i++)
		sum += shine(pixelLights[3 * i], pixelLights[3 * i + 1], pixelLights[3 * i + 2], position, normal);
	return sum;
}
#endif

// The sky melts into the fog at the horizon, where the fogged land meets it.
float hazeAt(vec3 direction) {
	float clear = clamp(direction.z * inversesqrt(dot(direction, direction)) * 7.0, 0.0, 1.0);
	return (1.0 - clear) * (1.0 - clear);
}
