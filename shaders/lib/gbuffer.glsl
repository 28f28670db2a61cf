// The G-buffer: two RGBA8 targets and depth.
//
//     albedo   rgb  the surface's colour at gamma 2, darkened by the mesher's ambient occlusion
//              a    the normal on a 15 by 15 octahedral grid, which holds the axes exactly, or a special surface
//     light    rgb  block light level      a  sky light level; its lowest bit marks land, which lib/ground.glsl varies

const float plant_code = 240.0 / 255.0;
const float glowing_code = 1.0;

float normal_code(vec3 normal) {
    vec2 flattened = normal.xz / (abs(normal.x) + abs(normal.y) + abs(normal.z));
    vec2 side = vec2(flattened.x < 0.0 ? -1.0 : 1.0, flattened.y < 0.0 ? -1.0 : 1.0);
    vec2 cell = floor((normal.y < 0.0 ? (1.0 - abs(flattened.yx)) * side : flattened) * 7.0 + 7.5);
    return (cell.x + 15.0 * cell.y) / 255.0;
}

// Special surfaces face up.
vec3 normal_of(float code) {
    float number = code > 230.0 / 255.0 ? 112.0 : floor(code * 255.0 + 0.5);
    float row = floor((number + 0.5) / 15.0);
    vec2 flattened = vec2(number - 15.0 * row, row) / 7.0 - 1.0;
    float up = 1.0 - abs(flattened.x) - abs(flattened.y);
    flattened -= sign(flattened) * max(-up, 0.0);
    return normalize(vec3(flattened.x, up, flattened.y));
}

bool is_plant(float code) {
    return abs(code - plant_code) < 0.01;
}

bool is_glowing(float code) {
    return code > 0.99;
}

// What is written to the light target.
vec4 gbuffer_light(vec4 levels, bool is_land) {
    return vec4(levels.rgb, floor(levels.a * 127.0 + 0.5) * (2.0 / 255.0) + (is_land ? 1.0 / 255.0 : 0.0));
}

vec4 levels_of(vec4 stored_light) {
    return vec4(stored_light.rgb, floor(stored_light.a * 127.5 + 0.25) / 127.0);
}

bool is_marked_land(vec4 stored_light) {
    return fract(stored_light.a * 127.5 + 0.25) > 0.5;
}

// From four nibbles: sky, red, green, blue.
vec4 unpack_light(uint nibbles) {
    return vec4(ivec4(uvec4(nibbles) >> uvec4(4u, 8u, 12u, 0u) & 15u)) / 15.0;
}
