// Raises the G-buffer's block light around a light that moves. It fades with the distance, and with the way round
// whatever blocks stand between.

#include "lib/depth.glsl"
#include "lib/gbuffer.glsl"

uniform sampler2D u_albedo;
uniform sampler3D u_source; // a LightReach

noperspective in vec3 ray;
flat in vec3 light_position;
flat in vec3 levels;
flat in vec3 corner; // of the reach

layout(location = 0) out vec4 out_light;

const float reach_side = 25.0;
const float loss_per_block = 1.15;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec3 position = ray * depth_at(pixel);
    vec3 to_light = light_position - position;
    float distance = length(to_light);
    if (distance > reach_side / 2.0) {
        discard;
    }

    // Only open cells count, so a wall neither darkens its own foot nor lets light through.
    float code = texelFetch(u_albedo, pixel, 0).a;
    vec3 normal = normal_of(code);
    vec3 outside = position + normal * (distance < 0.7 || is_plant(code) ? 0.0 : 0.45);
    vec2 reach = textureLod(u_source, (outside - corner).xzy / reach_side, 0.0).rg;
    float way_round = 15.0 * (1.0 - reach.r / max(reach.g, 0.004));

    float turned_away = is_plant(code) ? 0.3 : 0.5 - 0.5 * dot(normal, to_light) / max(distance, 0.01);
    float loss = loss_per_block * sqrt(distance * distance + 2.0) + way_round + 1.2 * turned_away;
    out_light = vec4(max(levels - loss, 0.0) / 15.0, 0.0);
}
