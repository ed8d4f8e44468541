// Untextured triangles: openings, the overlay and the fade. Output is premultiplied.

VARYING vec4 tint;

#if VERTEX
layout(location = 0) in vec3 corner;
layout(location = 1) in vec4 cornerColor;

uniform float deepen; // 1 moves it to the far plane

void main() {
	tint = vec4(cornerColor.rgb * cornerColor.a, cornerColor.a);
	gl_Position = toClip * vec4(corner, 1.0);
	gl_Position.z = mix(gl_Position.z, 2.0 * gl_Position.w, deepen);
}

#else
out vec4 color;

void main() { color = tint; }
#endif
