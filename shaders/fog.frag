// Morning fog: a layer over low, damp ground, whose top rolls.

#define DAYLIGHT_VARYING in
#include "lib/air.glsl"
#include "lib/output.glsl"
#include "lib/weather.glsl"

uniform vec2 u_fog; // x is its thickness, from 0 to 1

noperspective in vec3 ray;

layout(location = 0) out vec4 out_colour;

const float top_blocks = 46.0;
const float per_block = 1.0 / 110.0;
const float clear_blocks = 14.0; // so that no room has any
const int steps = 4;

void main() {
    vec3 direction = normalize(ray);
    Sight sight = sight_along(direction);
    float sea = -frame.camera_in_pattern.y;
    vec2 span = overlap(span_between(direction, sea - 1.0, sea + top_blocks), vec2(clear_blocks, min(sight.distance, frame.view_blocks)));
    if (span.y <= span.x) {
        discard;
    }

    float density = 0.0;
    for (int step = 0; step < steps; ++step) {
        vec3 point = direction * mix(span.x, span.y, (float(step) + 0.25 + 0.5 * dither()) / float(steps));
        float billow = textureLod(u_noise, (point.xz + frame.camera_in_pattern.xz + frame.time_s * vec2(0.5, 0.0)) / 2048.0, 0.0).r;
        float top = top_blocks * saturate(2.2 * billow - 0.3);
        density += climate_at(point.xz).b * saturate(1.0 - (point.y - sea) / max(top, 1.0));
    }
    float thickness = u_fog.x * per_block * (span.y - span.x) * density / float(steps);

    float sunward = 0.04 / (1.08 - dot(direction, daylight.light_direction));
    vec3 colour = daylight.ambient * 1.15 + daylight.light_colour * (0.24 + 0.6 * sunward) + 0.12 * daylight.low_air;
    vec3 haze = haze_over(direction * span.x, span.x);
    float coverage = (1.0 - exp(-thickness)) * sight.outdoors * (1.0 - haze.g);
    out_colour = vec4(to_target(colour), 1.0) * coverage;
}
