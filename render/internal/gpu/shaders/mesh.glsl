// Models, rooms and sky objects. Blended output is premultiplied.

VARYING vec3 uv;   // and the layer
VARYING vec4 tint; // light, opacity
#if SKY
VARYING vec3 position;
#else
VARYING float fogged;
#endif

#if VERTEX
layout(location = 0) in vec3 corner;
layout(location = 1) in vec3 cornerNormal;
layout(location = 2) in uvec4 section; // in w
layout(location = 3) in vec2 cornerUV;
layout(location = 4) in vec4 origin; // and the first material
layout(location = 5) in vec4 rotation;
layout(location = 6) in vec4 scale;  // and opacity
layout(location = 7) in uvec4 extra; // two words of lights, scroll, share of sun

uniform samplerBuffer materials; // layer, luminosity, diffuse, opacity

void main() {
	vec4 material = texelFetch(materials, int(origin.w) + int(section.w));
	vec3 p = origin.xyz + rotate(rotation, corner * scale.xyz);
	vec3 n = normalize(rotate(rotation, cornerNormal / scale.xyz));
	vec3 light = ambient.rgb + material.y + sun.rgb * (max(dot(n, toSun.xyz), 0.0) * material.z * uintBitsToFloat(extra.w));
	light = min(light, 1.0);
	uv = vec3(cornerUV + vec2(extra.z & 0xFFFFu, extra.z >> 16) / 65536.0, material.x);
	gl_Position = toClip * vec4(p, 1.0);
#if SKY
	position = p;
	gl_Position.z = gl_Position.w * FARTHEST;
#else
	fogged = fogAt(length(p));
	vec3 lamps = vec3(0.0);
	for (uvec2 set = extra.xy; set.x != 0u; set = uvec2(set.x >> 8 | set.y << 24, set.y >> 8)) {
		Light l = lights[(set.x & 0xFFu) - 1u];
		lamps += shine(l.place, l.color, l.falloff, l.cone, p, n);
	}
	light = withLamps(light, lamps);
#endif
	tint = vec4(light, material.w * scale.w);
}

#else
uniform sampler2DArray pictures;
uniform float cutoff;   // of a clip map
uniform float covering; // 1 hides what is behind; 0 adds to it
uniform float hazy;     // 0 for weather, which is in front of the horizon

out vec4 color;

void main() {
	vec4 texel = texture(pictures, uv);
#if CLIP
	if (texel.a < cutoff) discard;
#endif
#if SKY
	float fogged = hazy * hazeAt(position);
#endif
#if GRAIN
	texel.rgb *= 2.0 * texture(grains, vec3(uv.xy * grain.y, WALL_GRAIN)).r;
#endif
#if BLEND
	float alpha = texel.a * tint.a;
	color = vec4(mix(texel.rgb * tint.rgb, fog.rgb * covering, fogged) * alpha, alpha * covering);
#else
	color = vec4(mix(texel.rgb * tint.rgb, fog.rgb, fogged), 1.0);
#endif
}
#endif
