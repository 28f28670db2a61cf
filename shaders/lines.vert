// Debug lines.

#include "lib/frame.glsl"

layout(location = 0) in vec3 in_position;
layout(location = 1) in vec3 in_colour;

flat out vec3 colour;

void main() {
    colour = in_colour / 255.0;
    gl_Position = frame.whole_projection * vec4(in_position, 1.0);
}
