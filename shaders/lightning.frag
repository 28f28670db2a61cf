// A white core in a violet glow.

#include "lib/depth.glsl"
#include "lib/output.glsl"

in float across;
in float strength;

layout(location = 0) out vec4 out_colour;

void main() {
    float core = square(1.0 - abs(across));
    float coverage = depth_at(ivec2(gl_FragCoord.xy)) > 1.0 / gl_FragCoord.w ? saturate(2.0 * core * strength) : 0.0;
    out_colour = vec4(to_target(mix(vec3(1.0, 1.0, 2.2), vec3(6.0), core)), 1.0) * coverage;
}
