// What storms and fog share: the biomes below them, and how far a pixel's ray runs through the open air.

#include "lib/cloud_cover.glsl"
#include "lib/depth.glsl"

uniform sampler2D u_source; // the ClimateMap
uniform sampler2D u_light;
uniform vec3 u_climate_area; // its corner, and its side
uniform vec2 u_here;         // how open the camera's place is to the sky, and how overcast

// The shares of rain, snow and fog, and the fog's top.
vec4 climate_at(vec2 position) {
    return textureLod(u_source, (position - u_climate_area.xy) / u_climate_area.z, 0.0);
}

struct Sight {
    float distance;
    float outdoors; // 0 where the camera and what it sees are both shut off from the sky
    bool is_land;
};

// Water is not in the depth buffer, so from above the ray is ended at the sea's level.
Sight sight_along(vec3 direction) {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    float depth = depth_at(pixel);
    float distance = depth / -dot(direction, frame.camera_axes[2].xyz);
    float height = frame.camera_in_pattern.y;
    float to_sea = direction.y < 0.0 && height > 0.0 ? -height / direction.y : sky_depth;
    float outdoors = is_sky(depth) ? 1.0 : max(u_here.x, saturate(4.0 * texelFetch(u_light, pixel, 0).a - 0.02));
    return Sight(min(distance, to_sea), outdoors, !is_sky(depth));
}

// Where a ray enters and leaves the space between two heights.
vec2 span_between(vec3 direction, float low, float high) {
    vec2 ends = vec2(low, high) / (abs(direction.y) < 1e-5 ? 1e-5 : direction.y);
    return vec2(min(ends.x, ends.y), max(ends.x, ends.y));
}

vec2 overlap(vec2 a, vec2 b) {
    float from = max(a.x, b.x);
    return vec2(from, max(min(a.y, b.y), from));
}
