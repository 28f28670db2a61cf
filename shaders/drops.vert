// Raindrops, or with SNOW flakes. Each has its place in a pattern that repeats around the camera and falls for ever, so
// they stand still in the world as the camera moves. Every fourth raindrop is a splash on whatever stops the rain.

#include "lib/frame.glsl"
#include "lib/random.glsl"

uniform sampler2D u_source; // the RoofMap
uniform vec3 u_roof_corner; // at the sea's level

out vec2 offset; // from the middle, up to 1
out vec3 position;
flat out float opacity;

// The side and the speeds come round whole when the camera's place and the time wrap.
const float pattern_blocks = 32.0;
#ifdef SNOW
const vec3 velocity = vec3(-0.75, -1.5, -0.25);
const vec2 half_size = vec2(0.035, 0.035);
#else
const vec3 velocity = vec3(-3.0, -19.0, -1.0);
const vec2 half_size = vec2(0.007, 0.42);
#endif

float roof_over(vec3 point) {
    return u_roof_corner.y + texelFetch(u_source, ivec2(point.xz - u_roof_corner.xz), 0).r;
}

vec3 near_camera(vec3 in_pattern) {
    return (fract(in_pattern - frame.camera_in_pattern / pattern_blocks) - 0.5) * pattern_blocks;
}

void main() {
    const vec2 corners[6] = vec2[](vec2(-1, -1), vec2(1, -1), vec2(1, 1), vec2(-1, -1), vec2(1, 1), vec2(-1, 1));
    int drop = gl_VertexID / 6;
    offset = corners[gl_VertexID % 6];

    vec3 chance = random3(drop);
    vec3 centre = near_camera(chance + fract(velocity * (1.0 + 0.125 * float(drop % 3)) * frame.time_s / pattern_blocks));
    vec2 size = half_size;
#ifdef SNOW
    centre.xz += 0.35 * sin(frame.time_s * (pi / vec2(2.0, 4.0)) + 40.0 * chance.xy);
    vec3 along = frame.camera_axes[1].xyz;
    opacity = 0.9;
#else
    vec3 along = normalize(-velocity);
    opacity = 0.5;
    if (drop % 4 == 0) {
        float splashes = 4.0 * frame.time_s + chance.x;
        centre = near_camera(random3(drop + 7919 * int(splashes)));
        size = vec2(0.09, 0.035) * (0.3 + fract(splashes));
        centre.y = roof_over(centre) + size.y;
        along = vec3(0.0, 1.0, 0.0);
        opacity = 0.8 * (1.0 - fract(splashes));
    }
#endif

    // What is thinner than a pixel is drawn that wide, and fainter.
    float distance = length(centre);
    vec2 shown = max(size, 0.9 * distance * 2.0 * frame.half_extent.y / frame.target_size.y);
    float in_range = smoothstep(0.5, 1.5, distance) * (1.0 - smoothstep(0.35, 0.5, distance / pattern_blocks));
    opacity *= sqrt(size.x / shown.x) * in_range;

    position = centre + normalize(cross(centre, along)) * (offset.x * shown.x) + along * (offset.y * shown.y);
    bool shows = opacity > 0.0 && centre.y + size.y > roof_over(centre);
    gl_Position = shows ? frame.whole_projection * vec4(position, 1.0) : vec4(2.0, 2.0, 0.0, 1.0);
    gl_Position.z = 0.0;
}
