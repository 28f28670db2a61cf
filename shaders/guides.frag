// A builder's guide lines: soft at their sides, and faint where something stands in front of them.

#include "lib/overlay.glsl"

in vec2 across;
flat in vec3 colour;

layout(location = 0) out vec4 out_colour;

void main() {
    float cover = saturate(1.8 * (1.0 - abs(across.x / across.y)));
    out_colour = vec4(colour, 1.0) * cover * (is_hidden() ? 0.3 : 1.0);
}
