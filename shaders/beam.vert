// A ribbon around a beam's axis, wide enough for its halo at every height.

#include "lib/beam.glsl"
#include "lib/frame.glsl"

layout(location = 0) in vec3 in_foot;
layout(location = 1) in vec3 in_shape;
layout(location = 2) in vec3 in_colour;

out vec2 place; // in blocks: sideways from the axis, and up from the foot
flat out vec4 shape; // height, radius, flare, and how much of it shows
flat out vec3 colour;

void main() {
    float flare = square(in_shape.z);
    float radius = 0.5 * in_shape.y * (1.0 + 0.6 * flare);
    float range = length(in_foot.xz);
    shape = vec4(in_shape.x, radius, flare, saturate(11.0 - 10.0 * range / frame.view_blocks));
    colour = pow(in_colour / 255.0, vec3(2.2));

    // Distance is convex along the axis, so a ribbon that is wide enough at both ends is so in between.
    float up = float(gl_VertexID / 2) * in_shape.x;
    vec3 on_axis = in_foot + vec3(0.0, up, 0.0);
    float pixel_blocks = length(on_axis) * 2.0 * frame.half_extent.y / frame.target_size.y;
    float reach = halo_cores * max(radius, least_core_pixels() * (1.0 + flare) * pixel_blocks);

    place = vec2(gl_VertexID % 2 == 0 ? -reach : reach, up);
    vec3 sideways = range > 1e-3 ? vec3(-in_foot.z, 0.0, in_foot.x) / range : vec3(1.0, 0.0, 0.0);
    gl_Position = frame.whole_projection * vec4(on_axis + sideways * place.x, 1.0);

    // Nothing tests this depth, and so far out it would round past the far plane.
    gl_Position.z = 0.0;
}
