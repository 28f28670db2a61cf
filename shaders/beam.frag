// A beam: a core that covers what is behind it, so that it keeps its colour against a bright sky, in a halo that adds
// light. Haze does not dim it.

#include "lib/beam.glsl"
#include "lib/depth.glsl"
#include "lib/output.glsl"

in vec2 place;
flat in vec4 shape;
flat in vec3 colour;

layout(location = 0) out vec4 out_colour;

void main() {
    float height = shape.x;
    float radius = shape.y;
    float flare = shape.z;

    float pixel_blocks = length(vec2(dFdx(place.x), dFdy(place.x)));
    float core_radius = max(radius, least_core_pixels() * (1.0 + flare) * pixel_blocks);
    float across = abs(place.x) / core_radius;
    float nearness = saturate((radius / pixel_blocks - 1.0) / 4.0);

    // From near, the edge is soft, the middle white-hot, and waves of light run up it. Their periods divide the clock's.
    float sharp = saturate((core_radius - abs(place.x)) / pixel_blocks + 0.5);
    float core = mix(sharp, 1.0 - smoothstep(0.35, 1.25, across), nearness);
    float heat = square(saturate(1.0 - across)) * mix(0.12, 1.0, nearness) + 0.5 * flare * core;
    float waves = sin(place.y * 0.21 - frame.time_s * (2.0 * pi) + 2.5 * across) * nearness +
                  sin(place.y * 0.012 - frame.time_s * (0.5 * pi));
    float halo = square(square(saturate(1.0 - across / halo_cores))) * (0.42 + 0.07 * waves + 0.5 * flare);

    float depth = 1.0 / gl_FragCoord.w;
    float to_land = depth_at(ivec2(gl_FragCoord.xy)) - depth;
    float shown = shape.w * saturate(3.0 - 3.0 * place.y / height) * saturate(to_land / radius + 0.5) *
                  saturate(depth / (2.0 * radius));

    vec3 light = colour * (1.9 + 0.15 * waves) + 3.5 * heat * mix(colour, vec3(1.0), 0.6);
    float cover = 0.92 * core;
    halo *= 1.0 - cover;
    out_colour = vec4(to_target(light) * cover + to_target(colour) * halo, cover + 0.6 * halo) * shown;
}
