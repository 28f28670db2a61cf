// Clouds from two scales of noise. The noise's slope towards the light stands in for their shape.

#include "lib/cloud_cover.glsl"
#include "lib/depth.glsl"
#include "lib/output.glsl"

in vec3 position;

out vec4 out_colour;

const float fade_blocks = 26000.0;

void main() {
    vec2 uv = cloud_uv(position.xz);
    vec3 broad = texture(u_noise, uv).rgb - 0.5;
    vec3 fine = texture(u_noise, uv * 6.0 + frame.time_s / 2048.0).rgb - 0.5;
    float density = broad.r + 0.2 * fine.r - (clear_below - 0.5);

    float distance = length(position);
    vec3 direction = position / distance;
    float thickness = saturate(density * 5.0);
    float coverage = smoothstep(0.0, 0.06, density) * square(saturate(1.0 - distance / fade_blocks));

    // Edges that face the light, or the camera, are bright; seen from below, the thick middle is grey.
    vec2 slope = broad.gb + 0.55 * fine.gb;
    float from_below = step(0.0, frame.cloud_height);
    float towards_light = -dot(slope, frame.light_direction.xz - 0.7 * direction.xz * from_below);
    float lit = saturate(0.75 + 1.7 * towards_light - 0.6 * thickness * from_below);
    float silver_lining = 0.03 / (1.04 - dot(direction, frame.light_direction)) * (1.0 - thickness);

    // They are high enough to catch the sun after it has left the ground.
    vec3 light = frame.light_colour * 0.5 + frame.low_air * (0.2 + frame.dusk * vec3(1.6, 1.0, 1.0));
    vec3 colour = frame.ambient * 0.85 + light * (lit * lit + 1.5 * silver_lining);

    // Near the layer, and where it meets a mountain, it thins out like mist.
    float depth = 1.0 / gl_FragCoord.w;
    coverage *= saturate((depth_at(ivec2(gl_FragCoord.xy)) - depth) / 200.0) * saturate(abs(frame.cloud_height) / 60.0);
    out_colour = vec4(to_target(colour), 1.0) * coverage;
}
