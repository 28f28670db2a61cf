// Water and glass as layers: each adds its own light and filters what lies behind it, channel by channel.
// Without GLASS there is only still water, and with FAR none of its fine patterns. With EXITS,
// a target says where glass ends the water.

#include "lib/block_texture.glsl"
#include "lib/glass.glsl"
#include "lib/output.glsl"
#include "lib/shore.glsl"
#include "lib/sunlight.glsl"
#include "lib/temporal.glsl"
#include "lib/water.glsl"

uniform sampler2D u_exits;

in vec3 position;
in vec4 light;
in vec2 uv; // on a liquid, blocks from the quad's lowest corner
flat in vec3 normal;
flat in vec3 tint;
flat in vec2 dither_interval;
flat in vec3 size_and_banks;
#ifdef GLASS
flat in float layer;
#endif

layout(location = 0, index = 0) out vec4 out_added;
layout(location = 0, index = 1) out vec4 out_passed;

// Water that flows, or is seen from its side, counts as no thicker than this unless its far side is known.
const float sheet_blocks = 2.5;
const float typical_albedo = 0.06;
const vec3 foam_colour = vec3(0.72, 0.86, 0.95);

// How this pixel's ray goes on behind the face.
struct Passage {
    vec3 direction;
    float depth;     // of the face
    float thickness; // to the next thing that is opaque, or where the water ends
    bool ends_in_glass;
    bool is_submerged; // the face lies in water that the ray has entered before
};

Passage passage_at(float distance, float opaque_depth) {
    float depth = 1.0 / gl_FragCoord.w;
#ifdef EXITS
    const float submerged_blocks = 12.0;
    float exit = texelFetch(u_exits, ivec2(gl_FragCoord.xy), 0).r;
    bool has_left = exit < depth * 1.001;
    float end = has_left ? opaque_depth : min(exit, opaque_depth);
    float thickest = has_left && normal.y < 0.5 ? 2.0 * sheet_blocks : sky_depth;
    bool is_submerged = has_left && depth < exit + submerged_blocks;
#else
    float end = opaque_depth;
    float thickest = normal.y > 0.5 ? sky_depth : sheet_blocks;
    bool is_submerged = false;
#endif
    float thickness = clamp((end / depth - 1.0) * distance, 0.0, thickest);
    return Passage(position / distance, depth, thickness, end < opaque_depth, is_submerged);
}

vec3 light_on_liquid(vec3 sunlight) {
    return light_on_water() * (0.62 + 0.38 * sunlight) * square(light.a) + 0.8 * block_light(light, normal) +
           1.5 * least_light();
}

// Fine patterns fade before they shimmer.
float nearness_at(float distance) {
#ifdef FAR
    return 0.0;
#else
    return saturate(3.0 - distance / 30.0);
#endif
}

// What the ripples of a level surface do to the picture behind it, as a factor: they shift it, and gather the sun on it.
vec3 bending(Passage passage, Ripples ripples, vec3 sunlight, float distance) {
    if (normal.y < 0.5 || passage.ends_in_glass || passage.is_submerged || nearness_at(distance) == 0.0) {
        return vec3(1.0);
    }
    vec3 factor = vec3(1.0);
#if defined(WAVES) && !defined(IN_LIQUID)
    float depth = min(passage.thickness, 32.0) * abs(passage.direction.y);
    vec3 bed = position + passage.direction * min(passage.thickness, 32.0);
    float strength = nearness_at(distance) * sunlight.g * saturate(3.0 * daylight.light_direction.y) * saturate(2.0 * depth);
    factor += strength / (1.0 + 0.25 * depth) * (0.9 * caustics_at(entry_of_light(bed, depth) + 2.0 * ripples.slope) - 0.15);
#endif
#ifdef REFRACTION
    factor *= refraction(ripples, passage.depth, nearness_at(distance) * min(passage.thickness, 2.5));
#endif
    return factor;
}

Layer still_water(Passage passage, Ripples ripples, vec3 sunlight, float distance) {
    vec3 lighting = light_on_liquid(sunlight);
    Layer water = water_body(passage.direction, passage.thickness, tint, lighting);
    if (passage.is_submerged) {
        return water;
    }

    water = with_surface(water, passage.direction, ripples, tint, lighting);

    float from_bank = blocks_from_bank(int(size_and_banks.z), uv, size_and_banks.xy);
    return covered(water, foam_colour * lighting, nearness_at(distance) * foam_at(from_bank, ripples));
}

#ifdef GLASS
// The air in a stream or a fall shows as white streaks.
Layer flowing_water(Passage passage, Ripples ripples, vec3 sunlight) {
    vec3 lighting = light_on_liquid(sunlight);
    Layer water = water_body(passage.direction, min(passage.thickness, sheet_blocks), tint, lighting);

    vec3 place = position + frame.camera_in_pattern;
    bool falls = abs(normal.y) < 0.5;
    vec2 along = falls ? vec2((place.x + place.z) / 4.0, place.y / 32.0) : place.xz / 8.0;
    float streaks = texture(u_noise, along + vec2(0.0, frame.time_s / 8.0)).r;
    float foam = (falls ? 0.1 : 0.02) + (falls ? 0.4 : 0.12) * smoothstep(0.45, 0.7, streaks);
    return covered(with_surface(water, passage.direction, ripples, tint, lighting), 0.85 * foam_colour * lighting, foam);
}

Layer glass(vec3 sunlight) {
    vec4 texel = block_texel(uv, layer);
    vec3 colour = tint_if_grey(texel.rgb, tint);
    colour *= colour;

    // A pane is lit from behind as well, so a window glows in the sun.
    float facing = dot(normal, daylight.light_direction);
    vec3 lighting = sky_light(normal, light.a) + block_light(light, normal) +
                    daylight.light_colour * max(facing, -0.8 * facing) * sunlight;
    return Layer(colour * lighting * scattered_by_glass(texel.a), passed_by_glass(colour, texel.a));
}
#endif

// Every texture is read before anything is chosen, since mipmaps need the neighbouring pixels.
void main() {
    float opaque_depth = depth_at(ivec2(gl_FragCoord.xy));
    float distance = length(position);
    Passage passage = passage_at(distance, opaque_depth);
    vec3 direction = passage.direction;
    Ripples ripples = ripples_at(position);
    vec3 surface_normal = normalize(normal + vec3(ripples.slope.x, 0.0, ripples.slope.y));
    vec3 sunlight = sunlight_at(position + 0.5 * daylight.light_direction, normal, light.a); // clear of its own stain
    vec3 bent = bending(passage, ripples, sunlight, distance);

#ifdef GLASS
    Layer pane = glass(sunlight);
#endif
#ifdef IN_LIQUID
    // Only the surface overhead mirrors. Towards glass or a wall of air, the water simply ends.
    Layer surface = water_from_below(direction, ripples, light.a);
    if (normal.y < 0.5 || gl_FrontFacing || position.y < frame.liquid_surface - 0.3) {
        surface = Layer(vec3(0.0), vec3(1.0));
    }
#else
#ifdef GLASS
    Layer flow = flowing_water(passage, ripples, sunlight);
#endif
    Layer surface = still_water(passage, ripples, sunlight, distance);
#ifdef GLASS
    if (layer < -1.5) {
        surface = flow;
    }
#endif
#endif

    // What is level with the surface, as the top of a post in the water, shows through it.
    bool hidden = passage.depth > opaque_depth * 0.9995 || is_faded_out(dither_interval);
    bool is_water = true;
#ifdef GLASS
    if (layer >= 0.0) {
        surface = pane;
        surface_normal = normal;
        hidden = hidden || !gl_FrontFacing;
        bent = vec3(1.0);
        is_water = false;
    }
#endif

#ifdef IN_LIQUID
    vec3 veil_colour = murk_colour(direction);
    vec3 veil = 1.0 - murk_clarity(distance);
#else
    // A ripple may tilt the mirrored ray into the water; it would bounce up from the next one.
    vec3 ray = reflect(direction, surface_normal);
    ray.y = normal.y > 0.5 ? abs(ray.y) : ray.y;
    float mirror = passage.is_submerged ? 0.0 : fresnel(-dot(direction, surface_normal));
    surface = covered(surface, mirrored(position, ray, light.a, sunlight), mirror);

    vec3 veil_colour = haze_colour(direction, light.a);
    vec3 veil = haze_over(position, distance);
#endif

    if (hidden) {
        discard;
    }

    // What lies behind is already veiled, so only the layer's own share of the pixel is.
    vec3 added = mix(surface.added, veil_colour * (1.0 - surface.passed), veil);
    out_passed = vec4(share_in_target(surface.passed * bent), 1.0);
    out_added.rgb = added_in_target(added, surface.passed, typical_albedo * light_on_liquid(sunlight));
    out_added.a = surface_mark(passage.depth, is_water);
}
