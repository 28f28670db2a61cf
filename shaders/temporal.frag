// Blends the lit picture with its history. The result's alpha counts the frames that each pixel holds.
//
// A pixel's history is found by its depth, and is pulled into the range of the colours now around it, so that what has
// gone or changed leaves no trail. How many frames it may keep depends on what it shows.

#include "lib/depth.glsl"
#include "lib/gbuffer.glsl"
#include "lib/temporal.glsl"

uniform sampler2D u_lit;
uniform sampler2D u_history;
uniform sampler2D u_albedo;
uniform sampler2D u_source; // the depth buffer as it was with only the objects in it

uniform mat4 u_to_last_view;
uniform vec2 u_last_half_extent;
uniform int u_has_history;
uniform int u_may_flash;

noperspective in vec2 uv;

layout(location = 0) out vec4 out_colour;

// As a count, it stays negative whatever a filter mixes it with.
const float object_count = -4000.0;

const float frames_at_rest = 24.0;
const float frames_in_motion = 8.0;
const float frames_for_outlines = 6.0;
const float frames_for_texels = 1.6; // resampling would blur large ones, and wind and waves would smear

// Blending happens in luma and chroma, squeezed so that one glint does not outweigh all other samples.
const float brightest = 4.0;

vec3 squeezed(vec3 colour) {
    colour /= 1.0 + max(colour.r, max(colour.g, colour.b)) / brightest;
    return vec3(dot(colour, vec3(0.25, 0.5, 0.25)), 0.5 * (colour.r - colour.b), dot(colour, vec3(-0.25, 0.5, -0.25)));
}

vec3 unsqueezed(vec3 luma_chroma) {
    vec3 colour = max(luma_chroma.x + vec3(luma_chroma.y - luma_chroma.z, luma_chroma.z, -luma_chroma.y - luma_chroma.z), 0.0);
    return colour / max(1.0 - max(colour.r, max(colour.g, colour.b)) / brightest, 0.01);
}

// A cubic filter in five bilinear taps. It keeps the sharpness that one tap would lose with every frame.
vec4 history_at(vec2 place) {
    const float sharpness = 0.65; // Catmull-Rom's is 0.5
    vec2 texel = place * frame.target_size;
    vec2 first = floor(texel - 0.5) + 0.5;
    vec2 t = texel - first;
    vec2 before = -sharpness * t * (1.0 - t) * (1.0 - t);
    vec2 after = -sharpness * t * t * (1.0 - t);
    vec2 inner = 1.0 - before - after;
    vec2 middle = (first + (t * t * (3.0 - 2.0 * t) - before) / inner) / frame.target_size;
    vec2 low = (first - 1.0) / frame.target_size;
    vec2 high = (first + 2.0) / frame.target_size;

    vec4 weights = vec4(before.x, after.x, before.y, after.y) * inner.yyxx;
    vec4 centre = textureLod(u_history, middle, 0.0);
    vec3 sum = centre.rgb * (inner.x * inner.y) +
               textureLod(u_history, vec2(low.x, middle.y), 0.0).rgb * weights.x +
               textureLod(u_history, vec2(high.x, middle.y), 0.0).rgb * weights.y +
               textureLod(u_history, vec2(middle.x, low.y), 0.0).rgb * weights.z +
               textureLod(u_history, vec2(middle.x, high.y), 0.0).rgb * weights.w;
    return vec4(max(sum / (inner.x * inner.y + dot(weights, vec4(1.0))), 0.0), centre.a);
}

// Where the middle of this pixel was in the last picture, if what it shows is that deep.
vec2 last_place(float depth) {
    vec3 position = mat3(frame.camera_axes) * vec3((uv * 2.0 - 1.0) * frame.half_extent, -1.0) * depth;
    vec3 seen = (u_to_last_view * vec4(position, 1.0)).xyz;
    return seen.z < 0.0 ? seen.xy / (-seen.z * u_last_half_extent) * 0.5 + 0.5 : vec2(-1.0);
}

float pixels_between(vec2 a, vec2 b) {
    return length((a - b) * frame.target_size);
}

// From 0, where a block's texels are smaller than pixels, to 1, where they are plain to see.
float closeness(float depth) {
    float texel_px = frame.target_size.y / (2.0 * frame.half_extent.y * 32.0 * depth);
    return smoothstep(0.5, 2.0, texel_px);
}

struct Surroundings {
    vec3 low;
    vec3 high;
    vec3 mean;
    vec3 deviation;
    float nearest;   // so that an outline moves with what is in front
    bool is_outline; // it is not all one plane, or not all water
};

Surroundings around(ivec2 pixel, bool is_water) {
    Surroundings found = Surroundings(vec3(1e4), vec3(-1e4), vec3(0.0), vec3(0.0), sky_depth, false);
    float bend = 0.0; // the inverse of depth is linear across a plane
    for (int y = -1; y <= 1; ++y) {
        for (int x = -1; x <= 1; ++x) {
            ivec2 tap = clamp(pixel + ivec2(x, y), ivec2(0), ivec2(frame.target_size) - 1);
            vec4 lit = texelFetch(u_lit, tap, 0);
            vec3 colour = squeezed(lit.rgb);
            found.is_outline = found.is_outline || (lit.a <= -least_mark) != is_water;
            found.low = min(found.low, colour);
            found.high = max(found.high, colour);
            found.mean += colour / 9.0;
            found.deviation += colour * colour / 9.0;
            if ((x + y & 1) == 0) {
                float depth = depth_at(tap);
                found.nearest = min(found.nearest, depth);
                bend += (x == 0 ? -4.0 : 1.0) / depth;
            }
        }
    }
    found.deviation = sqrt(max(found.deviation - found.mean * found.mean, 0.0));
    float pixel_angle = 2.0 * frame.half_extent.y / frame.target_size.y;
    found.is_outline = found.is_outline || (!is_water && abs(bend) * found.nearest > 0.5 * pixel_angle);
    return found;
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec4 lit = texelFetch(u_lit, pixel, 0);
    float stored_depth = texelFetch(u_depth, pixel, 0).r;
    if (stored_depth < 1.0 && stored_depth == texelFetch(u_source, pixel, 0).r) {
        out_colour = vec4(lit.rgb, object_count);
        return;
    }

    bool is_water = lit.a <= -least_mark;
    Surroundings near = around(pixel, is_water);
    bool is_glass = lit.a >= least_mark;
    float surface = is_water || is_glass ? abs(lit.a) - least_mark : near.nearest;
    vec2 place = last_place(is_water ? min(surface, near.nearest) : near.nearest);
    vec4 history = history_at(place);
    if (u_has_history == 0 || place != clamp(place, 0.0, 1.0) || any(isnan(history))) {
        out_colour = vec4(lit.rgb, 1.0);
        return;
    }

    float motion = saturate(8.0 * pixels_between(place, uv));
    bool sways = stored_depth < 1.0 && is_plant(texelFetch(u_albedo, pixel, 0).a);
    float smear = is_water ? closeness(0.25 * surface) : closeness(near.nearest) * (sways ? 1.0 : motion);
    if (is_glass) { // its pattern slides over what lies behind it
        smear = max(smear, saturate(4.0 * pixels_between(place, last_place(surface))));
    }
    float most = mix(frames_at_rest, frames_in_motion, is_water ? 1.0 : motion);
    most = mix(most, near.is_outline ? frames_for_outlines * (sways ? 0.6 : 1.0) : frames_for_texels, smear);
    float count = clamp(history.a + 1.0, 1.0, most);

    // A lamp or a mast far away is in some samples and not in others. While it cannot have moved, it may stay. But once
    // the eye moves, the history of a far pixel may be of something near that has slid off it.
    float parallax = saturate(pixels_between(place, last_place(8.0)));
    vec3 past = squeezed(history.rgb);
    vec3 spread = near.deviation * mix(3.0, 1.5, motion);
    vec3 allowed = clamp(past, max(near.low, near.mean - spread), min(near.high, near.mean + spread));
    float stillness = 1.0 - max(motion, parallax);
    float leniency = is_water || u_may_flash != 0 ? 0.0 : stillness * smoothstep(48.0, 128.0, near.nearest);
    past = mix(allowed, past, 0.85 * leniency);

    out_colour = vec4(unsqueezed(mix(past, squeezed(lit.rgb), 1.0 / count)), count);
}
