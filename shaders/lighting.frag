// Lights the G-buffer and adds what lies between it and the camera: air, or with IN_LIQUID water or lava.

#define DAYLIGHT_VARYING in
#include "lib/air.glsl"
#include "lib/depth.glsl"
#include "lib/gbuffer.glsl"
#include "lib/ground.glsl"
#include "lib/light.glsl"
#include "lib/liquid.glsl"
#include "lib/output.glsl"
#include "lib/sunlight.glsl"

uniform sampler2D u_albedo;
uniform sampler2D u_light;
uniform sampler2D u_occlusion;

noperspective in vec2 uv;
noperspective in vec3 ray; // to the point one block deep

layout(location = 0) out vec4 out_colour;

const float glow_strength = 3.4;

#ifdef IN_LIQUID
// Under water, sky light does not tell sun from shade.
vec3 sunlight_under_water(vec3 position, vec3 normal, float sky_level) {
    float below = frame.liquid_surface - position.y;
    vec3 sun = sunlight_at(position, normal, below > 0.0 ? 1.0 : sky_level);
    float net = 0.8 + (0.6 + 0.6 * normal.y) * caustics_at(entry_of_light(position, below));
    return below > 0.0 ? sun * sky_level * net * exp(-water_absorption * 0.35 * below) : sun;
}
#endif

vec3 surface_colour(ivec2 pixel, vec3 position, float depth, float distance) {
    vec4 stored = texelFetch(u_albedo, pixel, 0);
    vec4 stored_light = texelFetch(u_light, pixel, 0);
    vec4 levels = levels_of(stored_light);
    vec3 albedo = stored.rgb * stored.rgb;
    vec3 normal = normal_of(stored.a);
    if (is_marked_land(stored_light)) {
        float is_level = is_plant(stored.a) ? 0.0 : saturate(normal.y * 4.0 - 2.0);
        float brow = is_level * shade_behind_brow(uv, position, depth, dither());
        albedo = varied_land(albedo, position, distance) * (1.0 - vec3(0.42, 0.36, 0.28) * brow);
    }

    // Far away, a cell's side stands for a slope, and steps lit as sheer walls would show as harsh stripes.
    vec3 slope = normalize(normal + vec3(0.0, 0.6 * saturate(distance / 150.0 - 0.2), 0.0));

    // A low sun still gilds level ground, and shines through plants from any side.
    float facing = saturate(dot(slope, daylight.light_direction));
    if (is_marked_land(stored_light)) {
        // Blades and grains catch it too, so a slope that leans away is not cut out in black.
        facing += 0.55 * saturate(6.0 * normal.y - 2.2) * max(daylight.light_direction.y - facing, 0.0);
    }
    facing = is_plant(stored.a) ? 0.3 + 0.6 * facing : facing * 1.5 / (1.0 + 0.65 * facing);

#ifdef IN_LIQUID
    vec3 direct = daylight.light_colour * facing * sunlight_under_water(position, normal, levels.a);
#else
    vec3 direct = daylight.light_colour * facing * sunlight_at(position, normal, levels.a);
#endif
    float openness = 1.0;
#ifdef AMBIENT_OCCLUSION
    openness = texture(u_occlusion, uv).r;
#endif

    // By moonlight the eye sees little colour; by a lamp it sees all.
    vec3 night_albedo = mix(albedo, vec3(dot(albedo, vec3(0.25, 0.55, 0.2))), 0.55 * daylight.stars * levels.a);
    vec3 lit = night_albedo * (direct * (0.55 + 0.45 * openness) + sky_light(slope, levels.a) * openness) +
               albedo * block_light(levels, normal) * openness;

    // The brightest texels glow most, and none is darker for glowing.
    return is_glowing(stored.a) ? max(albedo * (0.5 + glow_strength * albedo * stored.rgb), 0.6 * lit) : lit;
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    float depth = depth_at(pixel);
    float stretch = length(ray);
    vec3 direction = ray * (1.0 / stretch);
    vec3 position = ray * depth;
    float distance = stretch * depth;

    vec3 haze = is_sky(depth) ? vec3(1.0) : haze_over(position, distance);
    float sky_level = is_sky(depth) ? 1.0 : texelFetch(u_light, pixel, 0).a;
    vec3 colour = mix(surface_colour(pixel, position, depth, distance), haze_colour(direction, sky_level), haze);

#ifdef IN_LIQUID
    float to_surface = direction.y > 0.0 ? max(frame.liquid_surface, 0.0) / direction.y : sky_depth;
    colour = mix(murk_colour(direction), colour, murk_clarity(min(distance, to_surface)));
#endif
    out_colour = vec4(to_target(colour), 1.0);
}
