// Follows a pixel's ray through the air, or with IN_LIQUID the water, and sums the light that is scattered along it.
// The steps start at another place in each of 3 by 3 pixels. Alpha is how much darker the pixel gets.

#define DAYLIGHT_VARYING in
#include "lib/air.glsl"
#include "lib/depth.glsl"
#include "lib/liquid.glsl"
#include "lib/cascades.glsl"

flat in float shelter;
flat in float strength;

layout(location = 0) out vec4 out_light;

// Most light goes on nearly as it came. This is 1 at a right angle.
float forward_scattering(vec3 direction) {
    return 0.7 + 0.38 / (1.25 - dot(direction, daylight.light_direction));
}

#ifdef IN_LIQUID

// The waves gather the light into sheets, which slant down from the surface.
vec4 scattered(vec3 direction, float distance, float phase) {
    const int steps = 12;
    float to_surface = direction.y > 0.0 ? max(frame.liquid_surface, 0.0) / direction.y : sky_depth;
    float stride = min(min(distance, to_surface), 20.0) / float(steps);

    vec3 sum = vec3(0.0);
    for (int step = 0; step < steps; ++step) {
        float along = (float(step) + phase) * stride;
        vec3 point = direction * along;
        float below = max(frame.liquid_surface - point.y, 0.0);
        float sheet = square(caustics_at(0.25 * entry_of_light(point, below)));
        sum += sun_in_air(point) * sheet * exp(-water_absorption * 0.6 * (below + along) - 0.06 * along);
    }
    vec3 light = daylight.light_colour * (forward_scattering(direction) * saturate(4.0 * daylight.light_direction.y));
    return vec4(sum * light * vec3(0.012, 0.024, 0.026) * stride, 0.0);
}

#else

// Motes of dust, in the light of a window or between trees. The steps lengthen with the distance.
vec3 dust(vec3 direction, float distance, float phase) {
    const int steps = 14;
    const float in_the_open = 0.0002;
    const float in_shelter = 0.085;
    float reach = min(distance, 48.0);

    vec3 sum = vec3(0.0);
    for (int step = 0; step < steps; ++step) {
        float share = (float(step) + phase) / float(steps);
        float along = reach * share * (0.4 + 0.6 * share);
        sum += sun_in_air(direction * along) * (0.4 + 1.2 * share) * exp(-along / 14.0);
    }

    // A long way through sunlit air must not veil the view.
    vec3 lit_blocks = sum * reach / float(steps);
    lit_blocks /= 1.0 + 1.3 * max(lit_blocks.r, max(lit_blocks.g, lit_blocks.b));
    return lit_blocks * mix(in_the_open + 0.008 * daylight.dusk, in_shelter, shelter);
}

// The haze is drawn as if evenly lit. This gives how much more or less than that the clouds and the mountains let in.
float uneven_haze(vec3 direction, float distance, float phase) {
    const int steps = 10;
    const float usually_lit = 0.7;
    float to_clouds = direction.y > 0.0 ? max(frame.cloud_height, 0.0) / direction.y : sky_depth;

    // Land that has faded into the sky must not show again as an outline.
    const float longest = 4500.0;
    distance = min(distance, longest);
    float reach = min(mix(distance, longest, square(haze_over(direction * distance, 0.0).r)), to_clouds);

    float sum = 0.0;
    for (int step = 0; step < steps; ++step) {
        sum += sun_in_far_air(direction * (reach * (float(step) + phase) / float(steps)));
    }
    return 1.4 * (smoothstep(0.15, 1.0, sum / float(steps)) - usually_lit) * reach / (reach + 3000.0);
}

vec4 scattered(vec3 direction, float distance, float phase) {
    float forward = forward_scattering(direction);
    vec4 light = vec4(0.0);
#ifdef SHADOWS
    light.rgb = dust(direction, distance, phase) * forward;
#endif
#if defined(HAZE) && defined(CLOUDS)
    float haze = uneven_haze(direction, distance, phase) * (0.3 + 0.5 * daylight.dusk) * (square(forward) - 0.5);
    light += vec4(vec3(0.12 * max(haze, 0.0)), min(0.6 * max(-haze, 0.0), 0.3) * saturate(daylight.light_colour.r));
#endif
    return vec4(light.rgb * daylight.light_colour, light.a);
}

#endif

void main() {
    ivec2 pixel = min(ivec2(gl_FragCoord.xy) * 2, ivec2(frame.target_size) - 1);
    vec3 ray = ray_through((vec2(pixel) + 0.5) / frame.target_size);
    ivec2 in_pattern = ivec2(gl_FragCoord.xy) % 3;
    float phase = (float((in_pattern.x * 3 + in_pattern.y * 4) % 9) + (frame.sample_index + 0.5) / 8.0) / 9.0;
    out_light = scattered(normalize(ray), length(ray) * depth_at(pixel), phase) * strength;
}
