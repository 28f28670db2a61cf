// Ink over the albedo. The light target gets no coverage, so it keeps the board's.

uniform sampler2D u_sign_atlas;

in vec2 uv;
flat in vec4 tint;

layout(location = 0) out vec4 out_albedo;
layout(location = 1) out vec4 out_light;

void main() {
    // Bilinear filtering, squeezed into the one pixel where two texels meet, so that near letters have hard edges.
    vec2 size = vec2(textureSize(u_sign_atlas, 0));
    vec2 texel = uv * size;
    vec2 seam = floor(texel + 0.5);
    vec2 footprint = max(fwidth(texel), 1e-4);
    vec2 sharp = seam + clamp((texel - seam) / min(footprint, 1.0), -0.5, 0.5);

    float level = log2(max(footprint.x, footprint.y)) - 0.5;
    float coverage = sqrt(textureLod(u_sign_atlas, sharp / size, level).r);
    out_albedo = vec4(tint.rgb, 1.0) * coverage;
    out_light = vec4(0.0);
}
