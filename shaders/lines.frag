// Debug lines, faint where something stands in front of them.

#include "lib/overlay.glsl"

flat in vec3 colour;

layout(location = 0) out vec4 out_colour;

void main() {
    out_colour = vec4(colour, 1.0) * (is_hidden() ? 0.2 : 1.0);
}
