// Cracks over the albedo: the borders between scattered points, spreading from a face's middle as the digging goes on.

in vec2 uv;
flat in vec4 tint; // red is the progress

layout(location = 0) out vec4 out_albedo;
layout(location = 1) out vec4 out_light;

const float texels_per_block = 32.0;
const int shards = 14;

void main() {
    vec2 texel = (floor(uv * texels_per_block) + 0.5) / texels_per_block - 0.5;
    vec2 place = texel + 0.018 * sin(texel.yx * 37.0);

    // The shards' centres lie on a spiral, so the cracks fan out from the middle.
    vec2 nearest = vec2(1.0);
    for (int shard = 0; shard < shards; ++shard) {
        float turn = 2.39996 * float(shard);
        float distance = length(place - (0.14 + 0.035 * float(shard)) * vec2(cos(turn), sin(turn)));
        nearest = vec2(min(nearest.x, distance), min(nearest.y, max(nearest.x, distance)));
    }

    float progress = tint.r;
    bool cracked = nearest.y - nearest.x < 0.026 + 0.014 * progress && length(texel) < 0.1 + 0.62 * progress;
    out_albedo = vec4(0.0, 0.0, 0.0, cracked ? 0.72 : 0.12 * progress);
    out_light = vec4(0.0);
}
