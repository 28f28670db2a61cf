// Terrain above level 0 for the G-buffer.
//
// A far face stands for many small ones: the treads and risers of a slope, or the lumps of a crown. It is lit as the
// mean of those that the camera would see, each weighted by its area in the picture. So a hill or a wood is as bright
// on every level.

#include "lib/far_quad.glsl"
#include "lib/gbuffer.glsl"
#include "lib/grain.glsl"
#include "lib/material.glsl"

uniform mat4 u_projection;

#define VARYING out
#include "lib/distant_varyings.glsl"

// As in terrain.vert.
const float seam_overlap = 0.00012;

// What level 0's ambient occlusion takes from ground, crowns and builds, as fitted with `farvox-bench fidelity`,
// and what the gaps between crowns take from a canopy.
const float shade_of_steps = 0.088;
const float shade_of_wedges = 0.02;
const float shade_of_crown_tops = 0.018;
const float shade_of_crown_sides = 0.052;
const float shade_of_builds = 0.04;
const float shade_of_canopy = 0.05;

// A canopy has a grain of crowns in place of blocks.
const float crown_blocks = 8.0;
const float crown_grain = 0.5;

const vec3 up = vec3(0.0, 1.0, 0.0);

// The small faces: three normals and their shares of the picture.
struct Facets {
    mat3 normals;
    vec3 shares;
};

Facets facets_seen(mat3 normals, vec3 areas, vec3 to_eye) {
    vec3 shares = areas * max(to_eye * normals, 0.0) + vec3(0.0, 0.01, 0.0);
    return Facets(normals, shares / (shares.x + shares.y + shares.z));
}

mat3 sides_towards(vec3 direction) {
    return mat3(direction.x < 0.0 ? -1.0 : 1.0, 0.0, 0.0, up, 0.0, 0.0, direction.z < 0.0 ? -1.0 : 1.0);
}

// Level 0 has steps there. On soft ground wedges hide them, which terrain.vert lights as a gentler slope than they are.
Facets facets_of_slope(vec2 slope, bool is_soft, vec3 to_eye) {
    vec3 downhill = vec3(-slope.x, 0.0, -slope.y);
    Facets steps = facets_seen(sides_towards(downhill), vec3(abs(slope.x), 1.0, abs(slope.y)), to_eye);
    if (is_soft) {
        float steepness = length(slope);
        vec3 outwards = downhill / max(steepness, 0.01);
        float wedges = min(steepness, 1.0);
        steps = facets_seen(mat3(outwards + up, up, outwards), vec3(wedges, 1.0 - wedges, steepness - wedges), to_eye);
        steps.normals = mat3(normalize(outwards + 3.1 * up), up, normalize(outwards + 0.7 * up));
    }
    return steps;
}

// `lumps` is the area of the faces across the box's own, beside that.
Facets facets_of_box(vec3 normal, float lumps, vec3 to_eye) {
    mat3 normals = sides_towards(to_eye);
    normals[1] = to_eye.y < 0.0 ? -up : up;
    return facets_seen(normals, mix(vec3(lumps), vec3(1.0), abs(normal)), to_eye);
}

// About what lighting.frag makes of a normal, under the open sky.
float brightness_of(vec3 normal, bool is_land) {
    vec3 slope = normalize(normal + 0.6 * up);
    float facing = saturate(dot(slope, frame.light_direction));
    facing += is_land ? 0.55 * saturate(6.0 * normal.y - 2.2) * max(frame.light_direction.y - facing, 0.0) : 0.0;
    return frame.light_colour.g * facing * 1.5 / (1.0 + 0.65 * facing) + frame.ambient.g * (0.74 + 0.26 * slope.y) + 0.01;
}

// Gives the code of the mean normal. What that one normal cannot say goes into `shade`.
float light_as(Facets facets, bool is_land, inout float shade) {
    float code = normal_code(facets.normals * facets.shares);
    vec3 each = vec3(brightness_of(facets.normals[0], is_land), brightness_of(facets.normals[1], is_land),
                     brightness_of(facets.normals[2], is_land));
    shade *= sqrt(dot(each, facets.shares) / brightness_of(normal_of(code), is_land));
    return code;
}

vec3 colour_of(Material material) {
    vec3 tint = mix(vec3(1.0), material.tint, material.distant_colour.a);
    return material.distant_colour.rgb * tint * (1.0 - 0.5 * mottling_of(material.tint));
}

// As terrain.frag says of a texel.
bool shines(vec3 colour) {
    float most = max(colour.r, max(colour.g, colour.b));
    return most + 0.25 * (most - min(colour.r, min(colour.g, colour.b))) > 0.7;
}

void shade_face(Vertex vertex) {
    bool is_ground = has_slope(vertex.quad);
    vertex.face = is_ground ? 3 : vertex.face;
    Material material = material_of(vertex);
    bool is_canopy = vertex.cell_blocks > crown_blocks && material.sways;

    vec3 colour = colour_of(material);
#ifdef FAR_RELIEF
    Material second = material_of(with_second_state(vertex));
    bool is_other_canopy = vertex.cell_blocks > crown_blocks && second.sways;
    vec3 other = colour_of(second) * (is_canopy == is_other_canopy ? 1.0 : 1.0 - shade_of_canopy);
    float share = second_share_of(vertex.quad);

    // A small share counts for less, which keeps the edges of snow and sand crisp.
    colour = mix(colour, other, share * min(0.2 + 1.6 * share, 1.0));
#endif

    float crown = vertex.face == 3 ? shade_of_crown_tops : shade_of_crown_sides;
    float shade = is_canopy ? 1.0 - shade_of_canopy : material.sways ? 1.0 - crown : is_ground ? 1.0 : 1.0 - shade_of_builds;
#ifdef FAR_RELIEF
    vec3 to_eye = -normalize(vertex.position);
    vec2 slope = slope_of(vertex.quad);
    float lumps = material.sways ? min(0.25 * log2(vertex.cell_blocks) + 0.12, 0.8) : 0.0;
    Facets facets = facets_of_box(vertex.normal, lumps, to_eye);
    if (is_ground && is_canopy) {
        vec3 lean = -0.7 * vec3(slope.x, 0.0, slope.y);
        facets.normals = mat3(normalize(facets.normals[0] + lean), normalize(up + lean), normalize(facets.normals[2] + lean));
    } else if (is_ground) {
        facets = facets_of_slope(slope, material.is_soft_ground, to_eye);
        float risers = (1.0 - facets.shares.y) * (1.0 + 0.6 * saturate(1.0 - length(slope))); // a low one is more in shade
        float wedges = shade_of_wedges * saturate(4.0 * length(slope) - 0.4);
        shade *= 1.0 - (material.is_soft_ground ? wedges : shade_of_steps * risers);
    }
    float code = is_ground || material.sways ? light_as(facets, is_land(material), shade) : normal_code(vertex.normal);
#else
    float code = normal_code(vertex.normal + (material.is_soft_ground ? 0.9 : 0.0) * up);
#endif

    albedo = vec4(colour * shade, material.glows && shines(colour) ? glowing_code : code);
    light = gbuffer_light(far_light_of(vertex.quad), is_land(material));
    surface = is_canopy ? vec4(vertex.uv / crown_blocks, crown_grain, -1.0)
                        : vec4(material.lies ? vertex.uv.yx : vertex.uv, mottling_of(material.tint), material.solid_layer);
}

// By day a lamp has its true size. At night it is never less than a pixel, and is dimmer for that by far less than it
// should be, as it is to the eye. It comes forward out of the box that it may be in.
vec3 place_lamp(Vertex vertex) {
    vec2 side = vec2(vertex.corner & 1, vertex.corner >> 1);
    vec3 middle = vertex.position + vertex.cell_blocks * (vec3(0.0625) - vec3(side.x, 0.0, side.y));
    float distance = length(middle);
    float night = saturate(2.0 * frame.stars);
    float pixel = 2.0 * frame.half_extent.y * distance / frame.target_size.y;
    float true_size = is_window(vertex.quad) ? 0.6 * night : 0.4;
    float size = max(true_size, 1.1 * pixel * night);

    vec3 levels = far_light_of(vertex.quad).rgb;
    float level = max(levels.r, max(levels.g, levels.b));
    vec3 hue = 1.0 - (level - levels);
    float strength = sqrt(level) * max(pow(true_size / max(size, 1e-4), 0.15), 0.8) * (is_window(vertex.quad) ? 0.8 : 1.0);
    albedo = vec4(hue * sqrt(sqrt(hue)) * strength, glowing_code);
    light = gbuffer_light(vec4(0.0, 0.0, 0.0, 1.0), false);
    surface = vec4(0.0, 0.0, 0.0, -1.0);

    float forward = min(0.25 * vertex.cell_blocks + 0.3, 0.5 * distance);
    return middle * (1.0 - forward / distance) + mat3(frame.camera_axes) * vec3((side - 0.5) * size, 0.0);
}

void main() {
    Vertex vertex = pull_vertex(false);
    vec3 position;
    if (is_lamp(vertex.quad)) {
        vec3 within = vec3(far_offset(vertex.quad, 0), far_offset(vertex.quad, 4), far_offset(vertex.quad, 2));
        vertex.position += within * (vertex.cell_blocks / 8.0);
        position = place_lamp(vertex);
    } else {
        fit_to_box(vertex);
        shade_face(vertex);
        vec3 growth = vec3(vertex.outward.x, min(vertex.outward.y, 0.0), vertex.outward.z);
        position = vertex.position + growth * (length(vertex.position) * seam_overlap);
    }
#ifdef FADING
    dither_interval = vertex.dither_interval;
#endif
    gl_Position = u_projection * vec4(position, 1.0);
}
