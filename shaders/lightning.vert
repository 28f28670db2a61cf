// A bolt as a ribbon that faces the camera: a crooked trunk from the cloud to the ground, and two branches.

#include "lib/frame.glsl"
#include "lib/random.glsl"

uniform vec3 u_foot;
uniform vec2 u_bolt; // its height, and its brightness
uniform int u_shape;

out float across;
out float strength;

const int trunk_segments = 64;
const int branch_segments = 16;

// A zigzag at three scales, which is 0 at its start.
vec2 crooked(int line, int joint) {
    vec2 sum = vec2(0.0);
    for (int stride = 16; stride >= 1; stride /= 4) {
        int seed = u_shape + 4096 * line + 128 * stride + joint / stride;
        vec2 from = joint < stride ? vec2(0.5) : random3(seed).xy;
        sum += (mix(from, random3(seed + 1).xy, float(joint % stride) / float(stride)) - 0.5) * 22.0 * sqrt(float(stride));
    }
    return sum;
}

vec3 on_trunk(int joint) {
    return u_foot + vec3(crooked(0, joint), u_bolt.x * float(joint) / float(trunk_segments)).xzy;
}

void main() {
    const ivec2 corners[6] = ivec2[](ivec2(-1, 0), ivec2(1, 0), ivec2(1, 1), ivec2(-1, 0), ivec2(1, 1), ivec2(-1, 1));
    ivec2 corner = corners[gl_VertexID % 6];
    int segment = gl_VertexID / 6;

    vec3 point = on_trunk(segment + corner.y);
    strength = u_bolt.y;
    if (segment >= trunk_segments) {
        int branch = 1 + (segment - trunk_segments) / branch_segments;
        int joint = (segment - trunk_segments) % branch_segments + corner.y;
        vec3 chance = random3(u_shape - branch);
        vec2 aside = crooked(branch, joint) + (chance.xy - 0.5) * 36.0 * float(joint);
        vec3 fork = on_trunk(14 + 18 * branch + int(12.0 * chance.z));
        point = fork + vec3(aside, -u_bolt.x * float(joint) / float(trunk_segments)).xzy;
        strength *= 0.5 * (1.0 - float(joint) / float(branch_segments));
    }

    float pixel_blocks = length(point) * 2.0 * frame.half_extent.y / frame.target_size.y;
    across = float(corner.x);
    vec3 sideways = normalize(vec3(-point.z, 0.0, point.x) + 1e-4);
    gl_Position = frame.whole_projection * vec4(point + sideways * (across * max(2.5, 3.0 * pixel_blocks)), 1.0);
    gl_Position.z = 0.0;
}
