// Terrain of level 0 for the G-buffer. CUTOUT takes models and leaves with holes.

#include "lib/gbuffer.glsl"
#include "lib/material.glsl"

uniform mat4 u_projection;

#define VARYING out
#include "lib/terrain_varyings.glsl"

// A merged quad's edge passes its neighbours' corners without sharing them, and rounding would open pinholes there.
// So each quad grows by a sliver of a pixel, but not upwards, where a skirt would peek out of level ground.
const float seam_overlap = 0.00012;

const float shade_per_occlusion = 0.115;

// Gusts that travel across the land. The rates fit the periods of the place and the time.
vec2 wind_at(vec3 position) {
    vec3 place = position + frame.camera_in_pattern;
    float gust = sin(2.0 * pi * fract(dot(place.xz, vec2(2.0, 1.0) / 64.0) + frame.time_s / 8.0));
    vec2 flutter = sin(2.0 * pi * fract((place.xz + place.zx * 0.5 + place.y) / 8.0 + frame.time_s * vec2(0.375, 0.3125)));
    return (0.65 + 0.35 * gust) * flutter + 0.4 * gust;
}

void move_foliage(inout Vertex vertex, Material material) {
    float stem = vertex.is_plant ? 1.0 - vertex.uv.y : 0.0;
#ifdef SWAY
    // Leaves keep their shape, which is merged with their neighbours'; their texture stirs instead.
    vec2 wind = material.sways ? wind_at(vertex.position) : vec2(0.0);
    vertex.position.xz += wind * stem * 0.09;
    vertex.uv += vertex.is_plant ? vec2(0.0) : wind * 0.03;
#endif
    // Plants sink into the ground before the distance at which the terrain pass drops them.
    vertex.position.y -= stem * smoothstep(0.36, 0.5, length(vertex.position) / frame.detail_blocks);
}

// The wedges of soft ground stand for a gentler slope than their own, and lit as they are would draw its contours.
vec3 shading_normal(Vertex vertex, Material material) {
#if defined(CUTOUT)
    const float lift = 1.5;
#else
    float lift = material.is_turf ? 0.7 : 0.0;
#endif
    return vertex.normal + vec3(0.0, material.is_soft_ground ? lift : 0.0, 0.0);
}

void main() {
#ifdef CUTOUT
    Vertex vertex = pull_vertex(true);
    Material material = material_of(vertex);
    move_foliage(vertex, material);
#else
    Vertex vertex = pull_vertex(false);
    Material material = material_of(vertex);
#endif

    float code = vertex.is_foliage ? plant_code : normal_code(shading_normal(vertex, material));
    vec4 levels = unpack_light(light_of(vertex));

    float occlusion = material.glows ? 0.0 : shade_per_occlusion * float(occlusion_of(vertex.quad, vertex.corner));
    float shade = 1.0 - (vertex.is_foliage ? 0.2 * vertex.uv.y : occlusion);
    int marks = (is_land(material) ? land_bit : 0) | (material.glows ? glow_bit : 0);
    tint = vec4(material.tint, code * 255.0 + 0.5 + float(marks));

    // A lamp's frame has the lamp behind it, and gets only what comes back from the room.
    light = vec4(max(levels.rgb - (material.glows ? 0.08 : 0.0), 0.0), levels.a);
    vertex.uv = material.lies ? vertex.uv.yx : vertex.uv;
#ifdef CUTOUT
    surface = vec4(vertex.uv, shade, material.cutout_layer);
#else
    surface = vec4(vertex.uv, shade, material.solid_layer);
#endif
#ifdef FADING
    dither_interval = vertex.dither_interval;
#endif

    vec3 growth = vec3(vertex.outward.x, min(vertex.outward.y, 0.0), vertex.outward.z);
    gl_Position = u_projection * vec4(vertex.position + growth * (length(vertex.position) * seam_overlap), 1.0);
}
