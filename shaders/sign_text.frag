// Ink over the albedo. The light target gets no coverage, so it keeps the board's.

uniform sampler2D u_sign_atlas;

in vec2 uv;

layout(location = 0) out vec4 out_albedo;
layout(location = 1) out vec4 out_light;

const vec3 ink = vec3(0.10, 0.06, 0.04);

void main() {
    float coverage = sqrt(texture(u_sign_atlas, uv, -0.5).r);
    out_albedo = vec4(ink, 1.0) * coverage;
    out_light = vec4(0.0);
}
