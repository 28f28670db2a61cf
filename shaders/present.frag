// The finished picture at the window's size. FXAA finds how far along a stair step each edge pixel lies, and blends it
// that much with its neighbour across the edge.

uniform sampler2D u_source;
uniform sampler2D u_history; // its alpha counts the frames that temporal anti-aliasing has blended

noperspective in vec2 uv;

layout(location = 0) out vec4 out_colour;

// Lesser contrasts are texture, which stays crisp.
const float least_contrast = 0.05;
const float least_relative_contrast = 0.16;
const float lone_pixel_blend = 0.22;

vec3 colour_at(vec2 offset) {
    return textureLod(u_source, uv + offset / vec2(textureSize(u_source, 0)), 0.0).rgb;
}

float luma_at(vec2 offset) {
    return dot(colour_at(offset), vec3(0.30, 0.59, 0.11));
}

// Walks along the edge until its brightness changes. Gives the distance and the change.
vec2 end_of_step(vec2 start, vec2 along, float edge_luma, float least_change) {
    const float farthest_texels = 12.0;
    float distance = 1.0;
    float change = luma_at(start + along) - edge_luma;
    while (abs(change) < least_change && distance < farthest_texels) {
        distance += max(1.0, floor(distance * 0.7));
        change = luma_at(start + along * distance) - edge_luma;
    }
    return vec2(distance, change);
}

vec2 smoothing_offset() {
    float centre = luma_at(vec2(0.0));
    vec2 before = vec2(luma_at(vec2(-1.0, 0.0)), luma_at(vec2(0.0, -1.0))) - centre;
    vec2 after = vec2(luma_at(vec2(1.0, 0.0)), luma_at(vec2(0.0, 1.0))) - centre;
    vec2 steepest = max(abs(before), abs(after));
    float contrast = max(steepest.x, steepest.y);
    if (contrast < max(least_contrast, centre * least_relative_contrast)) {
        return vec2(0.0);
    }

    // At a step's corner both axes show the contrast; the wider neighbourhood tells which way the edge runs.
    float rising = luma_at(vec2(0.75, 0.75)) - luma_at(vec2(-0.75, -0.75));
    float falling = luma_at(vec2(0.75, -0.75)) - luma_at(vec2(-0.75, 0.75));
    vec2 strength = steepest + abs(vec2(rising + falling, rising - falling));
    vec2 axis = strength.x > strength.y ? vec2(1.0, 0.0) : vec2(0.0, 1.0);

    bool edge_is_before = abs(dot(before, axis)) > abs(dot(after, axis));
    vec2 across = edge_is_before ? -axis : axis;
    float rise = dot(edge_is_before ? before : after, axis);

    vec2 one_way = end_of_step(0.5 * across, axis.yx, centre + 0.5 * rise, 0.25 * abs(rise));
    vec2 other_way = end_of_step(0.5 * across, -axis.yx, centre + 0.5 * rise, 0.25 * abs(rise));
    vec2 nearer = one_way.x < other_way.x ? one_way : other_way;
    float blend = nearer.y * rise > 0.0 ? 0.5 - (nearer.x - 0.5) / (one_way.x + other_way.x - 1.0) : 0.0;

    float loneliness = abs(dot(before + after, vec2(0.25))) / contrast;
    return across * max(blend, lone_pixel_blend * loneliness);
}

void main() {
#if defined(FXAA) && defined(TEMPORAL_AA)
    bool is_raw = textureLod(u_history, uv, 0.0).a < 1.5;
    out_colour = vec4(colour_at(is_raw ? smoothing_offset() : vec2(0.0)), 1.0);
#elif defined(FXAA)
    out_colour = vec4(colour_at(smoothing_offset()), 1.0);
#else
    out_colour = vec4(colour_at(vec2(0.0)), 1.0);
#endif
}
