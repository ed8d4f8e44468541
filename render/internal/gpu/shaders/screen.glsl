// One triangle over the whole screen: the gradient behind the sky's objects, or the fade.

VARYING vec3 direction;

#if VERTEX
void main() {
	vec2 p = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
	mat3 rays = mat3(toClip[0].xyw, toClip[1].xyw, toClip[2].xyw);
	direction = inverse(rays) * vec3(p, 1.0);
	gl_Position = vec4(p, FARTHEST, 1.0);
}

#else
uniform float covering;

out vec4 color;

void main() {
#if SKY
	float up = max(normalize(direction).z, 0.0);
	color = vec4(mix(fog.rgb, fog.rgb * vec3(0.42, 0.62, 0.95), up * (2.0 - up)), 1.0);
#else
	color = vec4(0.0, 0.0, 0.0, covering);
#endif
}
#endif
