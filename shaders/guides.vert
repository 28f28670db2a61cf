// A builder's guide lines.

#include "lib/frame.glsl"

layout(location = 0) in vec3 in_position;
layout(location = 1) in float in_across;
layout(location = 2) in vec3 in_colour;

out vec2 across; // the first part over the second runs evenly on the screen, also when a line is cut at the near plane
flat out vec3 colour;

void main() {
    colour = in_colour / 255.0;
    gl_Position = frame.whole_projection * vec4(in_position, 1.0);
    across = vec2(in_across, 1.0) * gl_Position.w;
}
