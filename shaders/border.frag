// A border: a line where it meets the land, and a wall of slanting stripes. A barrier's wall shows from afar, and a
// claim's only as a patch around whoever is about to cross it.

#include "lib/depth.glsl"
#include "lib/output.glsl"

flat in vec3 low;
flat in vec3 high;
flat in vec2 look;
flat in vec3 colour;

layout(location = 0) out vec4 out_colour;

const float half_line_blocks = 0.09;

float fade_at(float distance, float reach) {
    return 1.0 - smoothstep(0.5 * reach, reach, distance);
}

bool is_alongside(vec3 point, vec3 along) {
    vec3 outside = max(low - point, point - high);
    return dot(outside, along) <= 0.0 && outside.y <= 0.01;
}

void main() {
    vec3 across = low.x == high.x ? vec3(1.0, 0.0, 0.0) : vec3(0.0, 0.0, 1.0);
    vec3 along = across.zyx;
    vec3 ray = ray_through(gl_FragCoord.xy / frame.target_size);
    float depth = depth_at(ivec2(gl_FragCoord.xy));
    float pixel_blocks = 2.0 * frame.half_extent.y / frame.target_size.y; // one block away

    vec3 land = ray * depth;
    float blur = pixel_blocks * depth;
    float off_line = abs(dot(land - low, across));
    float line = saturate((max(half_line_blocks, 0.7 * blur) - off_line) / blur + 0.5);
    float rim = saturate((max(1.6 * half_line_blocks, 1.5 * blur) - off_line) / blur + 0.5);

    // A wall that is built along the border would be painted all over.
    vec3 normal = cross(dFdx(land), dFdy(land));
    bool is_crossed = square(dot(normal, across)) < 0.9 * dot(normal, normal);
    float shown = is_crossed && is_alongside(land, along) ? fade_at(length(land), look.x) : 0.0;
    line *= 0.9 * shown;
    float shade = 0.4 * rim * shown; // sets it off from ground of its own colour

    float slope = dot(ray, across);
    float to_wall = dot(low, across) / (abs(slope) > 1e-6 ? slope : 1e-6);
    vec3 wall = ray * to_wall;
    vec3 in_pattern = wall + frame.camera_in_pattern;
    float phase = 0.5 * (dot(in_pattern, along) + in_pattern.y) - 0.125 * frame.time_s;
    float step_of_phase = fwidth(phase) + 1e-5;
    float stripe = saturate((mix(0.03, 0.11, look.y) - abs(fract(phase) - 0.5)) / step_of_phase + 0.5);
    stripe = mix(stripe, 0.22, saturate(3.0 * step_of_phase - 0.5));
    float range = length(wall);
    float veil = look.y > 0.0 ? (0.13 + 0.42 * stripe) * fade_at(range, look.x)
                              : (0.05 + 0.4 * stripe) * square(saturate(1.0 - range / 7.0));
    veil *= to_wall > 0.0 && to_wall < depth && is_alongside(wall, along) ? 1.0 : 0.0;

    // Only the far faces count, so that each pixel is drawn once, also from inside the box.
    float cover = line + veil * (1.0 - line);
    float glow = mix(1.0, 0.3, max(frame.stars, frame.shelter));
    out_colour = gl_FrontFacing ? vec4(0.0) : vec4(to_target(colour * glow) * cover, mix(shade, 1.0, cover));
}
