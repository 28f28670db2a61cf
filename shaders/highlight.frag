// Tints all that is seen within a box or an upright cylinder. A box's own sides show as a faint grid of blocks.

#include "lib/depth.glsl"

uniform vec3 u_low;
uniform vec3 u_high;
uniform vec3 u_colour;
uniform int u_is_round;

noperspective in vec2 uv;

layout(location = 0) out vec4 out_colour;

// `pixel` is a pixel's width at that point, in blocks.
float grid_at(vec3 point, float pixel) {
    vec3 to_line = abs(fract(point - u_low + 0.5) - 0.5);
    float nearest = max(min(to_line.x, to_line.y), min(max(to_line.x, to_line.y), to_line.z)); // one is the side itself
    return 0.04 + 0.2 * saturate(1.0 - nearest / pixel) * saturate(1.0 - 8.0 * pixel);
}

float box_cover(vec3 ray, float depth, float pixel_angle) {
    vec3 to_low = u_low / ray;
    vec3 to_high = u_high / ray;
    vec3 entries = min(to_low, to_high);
    vec3 exits = max(to_low, to_high);
    float entry = max(entries.x, max(entries.y, entries.z));
    float exit = min(exits.x, min(exits.y, exits.z));

    float side = entry > 0.0 ? entry : exit;
    if (entry > exit || side < 0.0) {
        return 0.0;
    }
    float beyond = 1.004 * depth; // within the block that is seen
    return (beyond > entry && beyond < exit ? 0.16 : 0.0) + (side < beyond ? grid_at(ray * side, pixel_angle * side) : 0.0);
}

float disc_cover(vec3 point, float pixel) {
    float radius = (u_high.x - u_low.x) / 2.0;
    float inward = radius - distance(point.xz, (u_low.xz + u_high.xz) / 2.0);
    if (inward < 0.0 || point.y < u_low.y || point.y > u_high.y) {
        return 0.0;
    }
    float rim = max(0.12, 4.0 * pixel);
    return mix(0.85, 0.14 + 0.16 * inward / radius, smoothstep(0.7 * rim, rim, inward)) * saturate(inward / pixel);
}

void main() {
    float depth = depth_at(pixel_at(uv));
    vec3 ray = ray_through(uv);
    float pixel_angle = 2.0 * frame.half_extent.y / frame.target_size.y;
    float cover = u_is_round != 0 ? disc_cover(ray * depth, pixel_angle * depth) : box_cover(ray, depth, pixel_angle);
    out_colour = vec4(u_colour, 1.0) * cover;
}
