// Water and glass as layers: each adds its own light and filters what lies behind it, channel by channel.

#include "lib/block_texture.glsl"
#include "lib/light.glsl"
#include "lib/liquid.glsl"
#include "lib/output.glsl"
#include "lib/sunlight.glsl"
#include "lib/waves.glsl"

in vec3 position;
in vec4 light;
flat in vec3 normal;
flat in vec3 tint;
flat in vec2 dither_interval;
#ifdef GLASS
in vec2 uv;
flat in float layer;
#endif

layout(location = 0, index = 0) out vec4 out_added;
layout(location = 0, index = 1) out vec4 out_passed;

// Water that flows, or is seen from its side, counts as no thicker than this, however far the land behind it is.
const float sheet_blocks = 2.5;

struct Layer {
    vec3 added;
    vec3 passed;
};

// `thickness` is the distance through the water to whatever is opaque.
Layer water_from_air(vec3 direction, float thickness, float sunlight) {
    float depth = thickness * abs(direction.y);
    vec3 passed = exp(-water_absorption * (0.55 * thickness + depth + 0.8));

    // Shallows scatter green light, and deep water the biome's blue.
    vec3 body = tint * tint * mix(vec3(0.30, 0.62, 0.50), vec3(0.16, 0.26, 0.34), depth / (depth + 7.0));
    vec3 lighting = light_on_water() * (0.7 + 0.3 * sunlight) * square(light.a) + block_light(light, normal) + least_light;
    return Layer(body * lighting * (1.0 - passed), passed);
}

// Outside a window overhead, the surface mirrors the depths.
Layer water_from_below(vec3 direction, vec3 surface_normal) {
    float window = smoothstep(0.25, 0.6, abs(dot(direction, normal + 3.0 * (surface_normal - normal))));
    vec3 sheen = light_on_water() * vec3(0.25, 0.5, 0.55) * window;
    return Layer((murk_colour(direction * vec3(1.0, 0.3, 1.0)) + sheen) * (1.0 - 0.6 * window), vec3(0.6 * window));
}

#ifdef GLASS
// The air in a stream or a fall shows as white streaks.
Layer flowing_water(vec3 direction, float thickness, float sunlight) {
    Layer water = water_from_air(direction, min(thickness, sheet_blocks), sunlight);

    vec3 place = position + frame.camera_in_pattern;
    bool falls = abs(normal.y) < 0.5;
    vec2 along = falls ? vec2((place.x + place.z) / 4.0, place.y / 32.0) : place.xz / 8.0;
    float streaks = texture(u_noise, along + vec2(0.0, frame.time_s / 8.0)).r;
    float foam = (falls ? 0.14 : 0.05) + (falls ? 0.45 : 0.12) * smoothstep(0.45, 0.7, streaks);

    vec3 lighting = light_on_water() * (0.55 + 0.25 * sunlight) * square(light.a) + block_light(light, normal) + least_light;
    return Layer(mix(water.added, vec3(0.62, 0.82, 0.95) * lighting, foam), water.passed * (1.0 - foam));
}

Layer glass(float sunlight) {
    vec4 texel = block_texel(uv, layer);
    vec3 colour = tint_if_grey(texel.rgb, tint);
    colour *= colour;
    vec3 lighting = sky_light(normal, light.a) + block_light(light, normal) +
                    daylight.light_colour * saturate(dot(normal, daylight.light_direction)) * sunlight;

    // Part of the texel's opacity scatters light back; the rest stains what comes through.
    float scattering = texel.a * texel.a;
    vec3 stain = mix(vec3(1.0), colour / max(max(colour.r, max(colour.g, colour.b)), 0.3), saturate(texel.a * 1.8));
    return Layer(colour * lighting * scattering, stain * (1.0 - scattering));
}
#endif

void main() {
    float depth = 1.0 / gl_FragCoord.w;
    float opaque_depth = depth_at(ivec2(gl_FragCoord.xy));
    float distance = length(position);
    vec3 direction = position / distance;
    vec3 surface_normal = rippled(normal, position);
    float sunlight = sunlight_at(position, normal, light.a);

#ifdef IN_LIQUID
    Layer surface = water_from_below(direction, surface_normal);
#else
    float thickness = max(opaque_depth / depth - 1.0, 0.0) * distance;
    Layer surface = water_from_air(direction, normal.y > 0.5 ? thickness : min(thickness, sheet_blocks), sunlight);
#ifdef GLASS
    Layer flow = flowing_water(direction, thickness, sunlight);
    if (layer < -1.5) {
        surface = flow;
    }
#endif
#endif
    // What is level with the surface, as the top of a post in the water, shows through it.
    bool hidden = depth > opaque_depth * 0.9995 || is_faded_out(dither_interval);

#ifdef GLASS
    Layer pane = glass(sunlight);
    if (layer >= 0.0) {
        surface = pane;
        surface_normal = normal;
        hidden = hidden || !gl_FrontFacing;
    }
#endif

#ifdef IN_LIQUID
    vec3 veil_colour = murk_colour(direction);
    vec3 veil = 1.0 - murk_clarity(distance);
#else
    // A ripple may tilt the mirrored ray into the water; it would bounce up from the next one.
    vec3 ray = reflect(direction, surface_normal);
    ray.y = normal.y > 0.5 ? abs(ray.y) : ray.y;
    float mirror = fresnel(-dot(direction, surface_normal));
    surface.added = mix(surface.added, mirrored(position, ray, light.a, sunlight), mirror);
    surface.passed *= 1.0 - mirror;

    vec3 veil_colour = sky_colour(direction);
    vec3 veil = haze_over(position, distance);
#endif

    if (hidden) {
        discard;
    }

    // What lies behind is already veiled, so only the layer's own share of the pixel is.
    vec3 share = max(1.0 - surface.passed, 1e-3);
    vec3 colour = mix(surface.added / share, veil_colour, veil);
    out_passed = vec4(share_in_target(surface.passed), 1.0);
    out_added = vec4(to_target(colour) * (1.0 - out_passed.rgb), 0.0);
}
