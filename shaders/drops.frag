// A raindrop or a flake, cut off where it meets a roof or the ground.

#include "lib/depth.glsl"
#include "lib/output.glsl"

uniform sampler2D u_source; // the RoofMap
uniform vec3 u_roof_corner;

in vec2 offset;
in vec3 position;
flat in float opacity;

layout(location = 0) out vec4 out_colour;

void main() {
    float roof = u_roof_corner.y + texelFetch(u_source, ivec2(position.xz - u_roof_corner.xz), 0).r;
    bool shows = position.y > roof && depth_at(ivec2(gl_FragCoord.xy)) > 1.0 / gl_FragCoord.w;
#ifdef SNOW
    vec3 colour = daylight.ambient.ggg * 3.2 + 0.03;
    float shape = 1.0;
#else
    vec3 colour = daylight.ambient * 1.9 + 0.02;
    float shape = 1.0 - square(offset.y);
#endif
    out_colour = vec4(to_target(colour), 1.0) * (shows ? opacity * shape : 0.0);
}
