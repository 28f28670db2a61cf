// A box around one side of a border, thick enough for its line on the ground at any distance.

#include "lib/frame.glsl"

layout(location = 0) in vec3 in_low;
layout(location = 1) in vec3 in_high;
layout(location = 2) in vec2 in_look;
layout(location = 3) in vec3 in_colour;

flat out vec3 low;
flat out vec3 high;
flat out vec2 look; // how far it shows, and 1 for a barrier
flat out vec3 colour;

const float margin_blocks = 0.5;

void main() {
    low = in_low;
    high = in_high;
    look = in_look;
    colour = pow(in_colour / 255.0, vec3(2.2));

    // The 14 corners of a strip that covers a box, a bit for each along each axis.
    vec3 corner = vec3((ivec3(0x287a, 0x02af, 0x31e3) >> gl_VertexID) & 1);
    gl_Position = frame.whole_projection * vec4(mix(in_low - margin_blocks, in_high + margin_blocks, corner), 1.0);

    // Nothing tests this depth, and the near plane must not cut the box.
    gl_Position.z = 0.0;
}
