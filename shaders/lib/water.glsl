// Water as a layer over the lit picture: it adds its own light, and filters what lies behind it.

#include "lib/light.glsl"
#include "lib/liquid.glsl"
#include "lib/waves.glsl"

struct Layer {
    vec3 added;
    vec3 passed;
};

// `top` covers this share of `under`.
Layer covered(Layer under, vec3 top, float share) {
    return Layer(mix(under.added, top, share), under.passed * (1.0 - share));
}

// The water between a face and whatever ends it, `thickness` blocks on.
Layer water_body(vec3 direction, float thickness, vec3 tint, vec3 lighting) {
    float depth = thickness * abs(direction.y);
    vec3 passed = exp(-water_absorption * (0.55 * thickness + depth));

    // Shallows scatter green light, and deep water the biome's blue.
    vec3 body = tint * tint * mix(vec3(0.30, 0.62, 0.50), vec3(0.16, 0.26, 0.34), depth / (depth + 7.0));
    return Layer(body * lighting * (1.0 - passed), passed);
}

// Real water one block deep is all but invisible, and a pond would pass for a pit. So the surface has a colour of its
// own, which is brighter on the ripples that lean away from the camera.
Layer with_surface(Layer water, vec3 direction, Ripples ripples, vec3 tint, vec3 lighting) {
    float lean = dot(ripples.slope, direction.xz + vec2(0.25, 0.2));
    float glint = smoothstep(0.03, 0.06, lean);
    vec3 colour = tint * (tint * (1.0 + 4.5 * clamp(lean, -0.1, 0.1)) * vec3(0.8, 1.2, 1.0) + 0.3 * glint) + 0.12 * glint;
    water.passed *= vec3(0.8, 0.95, 1.0);
    return covered(water, colour * lighting * (1.0 + 0.8 * daylight.stars), 0.34 * saturate(water.passed.g * 2.0) + 0.04);
}

// A line of foam at the bank, and a fainter one that laps towards it.
float foam_at(float from_bank, Ripples ripples) {
    float ragged = from_bank + 0.7 * ripples.height;
#ifdef WAVES
    float lap = undulation(vec3(1.6 * ragged + frame.time_s / 4.0)).x;
#else
    float lap = 0.0;
#endif
    float line = clamp(0.42 + 3.0 * ripples.slope.y, 0.0, 0.7) * saturate(1.7 - 11.0 * ragged);
    return line + 0.16 * saturate(4.0 * lap - 2.8) * saturate(1.3 - 2.0 * from_bank) + 0.06 * square(1.0 - from_bank);
}

// Outside a window overhead, the surface mirrors the depths.
Layer water_from_below(vec3 direction, Ripples ripples, float sky_level) {
    float window = smoothstep(0.35, 0.62, abs(direction.y) + 1.6 * dot(ripples.slope, direction.xz));
    vec3 mirror = murk_colour(direction * vec3(1.0, 0.3, 1.0)) * (1.1 + 3.0 * ripples.slope.x);
    vec3 rim = light_on_water() * vec3(0.3, 0.55, 0.6) * window * (1.15 - window);
    vec3 miss = direction + 2.0 * vec3(ripples.slope.x, 0.0, ripples.slope.y) - daylight.light_direction;
    float glare = 0.12 / (1.0 + 3.0 * dot(miss, miss)) + 2.5 / square(1.0 + 50.0 * dot(miss, miss));
    vec3 sun = daylight.light_colour * window * glare;
    rim *= 1.0 + 8.0 * clamp(ripples.slope.y, -0.1, 0.1);
    return Layer(mirror * (1.0 - 0.8 * window) + (rim + sun) * square(sky_level), vec3(0.62, 0.78, 0.8) * window);
}

#ifdef REFRACTION
// Ripples bend the way to what lies behind the surface. That is already in the target, so it is shifted by a factor:
// the colour that should be seen over the one that is there.
vec3 refraction(Ripples ripples, float depth, float thickness) {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec3 shift = vec3(ripples.slope.x, 0.0, ripples.slope.y) * (1.3 * thickness);
    vec2 uv = gl_FragCoord.xy / frame.target_size;
    uv += (shift * mat3(frame.camera_axes)).xy / ((depth + thickness) * frame.half_extent) * 0.5;

    // What stands in front of the water stays where it is.
    ivec2 shifted = pixel_at(uv);
    vec3 ratio = (texelFetch(u_source, shifted, 0).rgb + 1e-3) / (texelFetch(u_source, pixel, 0).rgb + 1e-3);
    return depth_at(shifted) > depth ? clamp(ratio, 0.0, 32.0) : vec3(1.0);
}
#endif
