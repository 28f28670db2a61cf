// One storm, from the back: its shadow on the land, its cloud, and the curtain of rain or snow below that.

#define DAYLIGHT_VARYING in
#include "lib/air.glsl"
#include "lib/output.glsl"
#include "lib/weather.glsl"

uniform vec3 u_base;  // the middle of the cloud's underside
uniform vec3 u_size;  // its radius, its height and its strength
uniform vec3 u_flash; // the X and Z of a bolt, and its brightness

in vec3 position;

layout(location = 0) out vec4 out_colour;

const float fade_blocks = 12000.0; // as far as storms are listed
const float rain_per_block = 1.0 / 750.0;
const float snow_per_block = 1.0 / 330.0;
const float clear_blocks = 10.0; // so that no room has any

#ifdef THICK_CLOUDS
const int cloud_steps = 20;
#else
const int cloud_steps = 8;
#endif

// From 0 in the middle to 1 at the rim.
float out_from_middle(vec2 place) {
    return distance(place, u_base.xz) / u_size.x;
}

vec2 span_in_circle(vec3 direction, float radius) {
    float level = max(dot(direction.xz, direction.xz), 1e-8);
    float nearest = dot(direction.xz, u_base.xz) / level;
    vec2 miss = u_base.xz - direction.xz * nearest;
    float half_span = sqrt(max(square(radius) - dot(miss, miss), 0.0) / level);
    return vec2(nearest - half_span, nearest + half_span);
}

vec3 flash_at(vec2 place) {
    return vec3(0.55, 0.58, 0.8) * (u_flash.z / (1.0 + square(distance(place, u_flash.xy) / 450.0)));
}

// Colours are not yet multiplied by the coverage.
vec4 over(vec4 front, vec4 back) {
    float coverage = mix(back.a, 1.0, front.a);
    return vec4(mix(back.rgb * back.a, front.rgb, front.a) / max(coverage, 1e-4), coverage);
}

vec4 in_haze(vec4 layer, vec3 direction, float distance) {
    float haze = distance / (distance + 22000.0);
    float faded = smoothstep(0.7, 1.0, distance / fade_blocks);
    return vec4(mix(layer.rgb, sky_colour(direction), haze), layer.a * (1.0 - faded));
}

// Noise in space from three planes of it: its slopes along X, Y and Z, and its value.
vec4 lumps_at(vec3 place) {
    vec3 level = textureLod(u_noise, place.xz + place.y * vec2(0.5, -0.5), 1.5).rgb - 0.5;
    vec3 across = textureLod(u_noise, place.xy + 0.31, 2.0).rgb - 0.5;
    vec3 along = textureLod(u_noise, place.zy + 0.67, 2.0).rgb - 0.5;
    return vec4(level.y + across.y, across.z + along.z, level.z + along.y, level.x + across.x + along.x);
}

// A dome on a flat base, whose skin is pushed in and out by noise.
vec4 cloud(vec3 direction, vec2 open) {
    vec2 heights = span_between(direction, u_base.y, u_base.y + u_size.y);
    vec2 span = overlap(overlap(span_in_circle(direction, u_size.x), heights), open);
    span.y = min(span.y, span.x + 3000.0);
    float stride = (span.y - span.x) / float(cloud_steps);
    vec3 sunlight = daylight.light_colour * 0.62 + daylight.low_air * (0.15 + daylight.dusk * vec3(1.3, 0.6, 0.65));

    vec4 sum = vec4(0.0);
    for (int step = 0; step < cloud_steps && stride > 0.0 && sum.a < 0.995; ++step) {
        vec3 point = direction * (span.x + stride * (float(step) + 0.35 + 0.3 * dither()));
        float height = (point.y - u_base.y) / u_size.y;
        vec2 uv = cloud_uv(point.xz);
        vec4 lumps = lumps_at(vec3(uv, (point.y + frame.camera_in_pattern.y) / cloud_tile_blocks).xzy * 2.0);

        vec3 outward = vec3((point.xz - u_base.xz) / u_size.x, height).xzy;
        float inside = min(0.85 * sqrt(u_size.z) + 0.45 * lumps.w, 1.0) - length(outward);
        float coverage = (1.0 - exp(-stride / 70.0)) * smoothstep(0.0, 0.1, inside) * saturate(2.0 * u_size.z);

        vec3 normal = normalize(outward * vec3(1.0, 1.3, 1.0) - 3.0 * lumps.xyz + vec3(0.0, 0.02, 0.0));
        float facing = square(0.55 + 0.45 * dot(normal, daylight.light_direction));
        float lit = facing * smoothstep(0.05, 0.8, height + 0.2 * lumps.w);
        float shade = mix(max(0.34 - 0.5 * lumps.w, 0.1), 0.9, saturate(1.2 * height));
        vec3 ambient = mix(daylight.ambient, daylight.ambient.ggg, 0.45);
        sum += vec4(ambient * shade + sunlight * lit + flash_at(point.xz), 1.0) * (coverage * (1.0 - sum.a));
    }
    return in_haze(vec4(sum.rgb / max(sum.a, 1e-4), smoothstep(0.0, 0.97, sum.a)), direction, span.x);
}

// Storm::rain_over has the same curve.
vec4 curtain(vec3 direction, vec2 open) {
    const int steps = 4;
    vec2 heights = span_between(direction, -1e5, u_base.y);
    vec2 span = overlap(overlap(span_in_circle(direction, 0.8 * u_size.x), heights), open);
    span.y = min(span.y, span.x + 6000.0);

    vec2 falling = vec2(0.0);
    for (int step = 0; step < steps; ++step) {
        vec3 point = direction * mix(span.x, span.y, (float(step) + 0.5) / float(steps));
        vec2 slanted = point.xz + (point.y - u_base.y) * vec2(-0.2, -0.07);
        float shafts = 0.35 + saturate(0.5 + 3.0 * (textureLod(u_noise, cloud_uv(slanted) * 3.0, 1.0).r - 0.5));
        falling += climate_at(point.xz).rg * shafts * (1.0 - smoothstep(0.45, 0.8, out_from_middle(point.xz)));
    }

    // It thins overhead, so that the cloud shows.
    falling *= 1.0 - 0.85 * square(max(direction.y, 0.0) / (abs(direction.y) + 0.12));
    falling *= vec2(rain_per_block, snow_per_block) * ((span.y - span.x) / float(steps)) * smoothstep(0.5, 1.0, u_size.z);

    float thickness = falling.x + falling.y;
    vec3 ambient = mix(daylight.ambient, daylight.ambient.ggg, 0.4);
    vec3 flash = flash_at(direction.xz * mix(span.x, span.y, 0.3));
    vec3 colour = ambient * mix(0.46, 1.2, falling.y / max(thickness, 1e-5)) + 0.3 * flash;
    return in_haze(vec4(colour, 1.0 - exp(-thickness)), direction, span.x);
}

// Under the cloud all daylight is dimmed already. Storm::cloud_over has the same curve.
vec4 shadow(vec3 point) {
    float cloud = u_size.z * (1.0 - smoothstep(0.7, 1.0, out_from_middle(point.xz)));
    float sunny = saturate(daylight.light_colour.g) * (1.0 - haze_over(point, length(point)).g);
    return vec4(daylight.ambient * 0.08, point.y < u_base.y ? 0.62 * sunny * max(cloud - u_here.y, 0.0) : 0.0);
}

void main() {
    vec3 direction = normalize(position);
    Sight sight = sight_along(direction);
    vec2 open = vec2(clear_blocks, sight.distance);

    vec4 above = cloud(direction, open);
    vec4 below = curtain(direction, open);
    vec4 storm = u_base.y > 0.0 ? over(below, above) : over(above, below);
    storm = over(storm, sight.is_land ? shadow(direction * sight.distance) : vec4(0.0));
    out_colour = vec4(to_target(storm.rgb), 1.0) * (storm.a * sight.outdoors);
}
