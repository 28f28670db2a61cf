// The floating-point picture, with its bloom, in the display's range.

#include "lib/output.glsl"

uniform sampler2D u_lit;
uniform sampler2D u_source; // the bloom

noperspective in vec2 uv;

out vec4 out_colour;

const float bloom_strength = 0.06;

void main() {
    vec3 colour = texelFetch(u_lit, ivec2(gl_FragCoord.xy), 0).rgb;
#ifdef BLOOM
    colour += texture(u_source, uv).rgb * bloom_strength;
#endif
    out_colour = vec4(tone_map(colour), 1.0);
}
