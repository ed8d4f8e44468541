// The finished picture again, with its middle tones raised or lowered.

#if VERTEX
void main() {
	gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0, 0.0, 1.0);
}

#else
uniform sampler2D pictures;
uniform float covering; // the exponent

out vec4 color;

void main() {
	color = vec4(pow(texelFetch(pictures, ivec2(gl_FragCoord.xy), 0).rgb, vec3(covering)), 1.0);
}
#endif
