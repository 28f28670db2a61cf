// How much of the sun's or moon's light reaches a surface, for each colour.

#include "lib/cascades.glsl"
#include "lib/dither.glsl"

#ifdef SHADOWS

vec3 unshadowed(vec3 position, vec3 normal) {
    // The dither blends each cascade into the next.
    float distance = length(position);
    int index = cascade_at(distance * (1.0 + 0.12 * dither()));

    // Stepping off the surface by more than the filter's radius keeps it from shadowing itself at any angle.
    float texel = of_cascade(cascades.texel_blocks, index);
    float slant = sqrt(saturate(1.0 - square(dot(normal, daylight.light_direction))));
    vec3 point = place_in_map(position + (normal * 2.0 * slant + daylight.light_direction * 0.5) * texel, index);

    float spread = 0.5 / float(textureSize(u_shadow_maps, 0).x);
    float lit = texture(u_shadow_maps, vec4(point.xy + vec2(-spread, -spread), index, point.z)) +
                texture(u_shadow_maps, vec4(point.xy + vec2(spread, -spread), index, point.z)) +
                texture(u_shadow_maps, vec4(point.xy + vec2(-spread, spread), index, point.z)) +
                texture(u_shadow_maps, vec4(point.xy + vec2(spread, spread), index, point.z));
    if (distance >= cascades.reach_blocks.w) {
        return vec3(1.0);
    }

    // The stain map is coarser, and read only once, so the dither blurs it.
    vec2 blur = (fract(dither() * vec2(1.0, 5.0)) - 0.5) * (5.0 * spread);
    float faded = smoothstep(0.85, 1.0, distance / cascades.reach_blocks.w);
    return stain_at(point + vec3(blur, 0.0), index) * mix(lit / 4.0, 1.0, faded);
}

// Sky light also keeps the sun out of caves whose roof is not loaded.
vec3 sunlight_at(vec3 position, vec3 normal, float sky_level) {
    vec3 sun = unshadowed(position, normal) * smoothstep(0.0, 0.3, sky_level);
#ifdef CLOUDS
    sun *= 1.0 - 0.6 * cloud_shade(position);
#endif
    return sun;
}

#else

// Without shadow maps, whatever is not under the open sky is in shade.
vec3 sunlight_at(vec3 position, vec3 normal, float sky_level) {
    return vec3(square(saturate(sky_level * 3.5 - 2.5)));
}

#endif
