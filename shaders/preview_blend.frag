// The preview's target, which is as large as the window, for blending over it.

uniform sampler2D u_source;

layout(location = 0) out vec4 out_colour;

void main() {
    out_colour = texelFetch(u_source, ivec2(gl_FragCoord.xy), 0);
}
