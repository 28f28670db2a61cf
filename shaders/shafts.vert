// One triangle that covers the target, with how much the air around the camera scatters.

#include "lib/daylight_out.glsl"
#include "lib/cascades.glsl"
#include "lib/depth.glsl"

uniform sampler2D u_light;
uniform vec2 u_here; // how open the camera's place is to the sky, and how overcast

flat out float shelter;  // from 0 in the open to 1 indoors
flat out float strength; // 0 where no sun can be

// Dust shows where the eye is used to the shade. Many points around the camera vote, so it changes smoothly.
float shaded_share() {
    const int points = 48;
    const float golden_angle = 2.39996;
    float lit = 0.0;
    for (int point = 0; point < points; ++point) {
        float radius = 6.0 * sqrt((float(point) + 0.5) / float(points));
        float angle = golden_angle * float(point);
        lit += sun_in_air(vec3(radius * cos(angle), 0.5, radius * sin(angle))).g;
    }
    return 1.0 - lit / float(points);
}

// A low sun finds its way through the shadow maps into caves, where no sky light is in the picture.
float sky_light_in_view() {
    const int side = 8;
    float sum = 0.0;
    for (int point = 0; point < side * side; ++point) {
        ivec2 pixel = pixel_at((vec2(point % side, point / side) + 0.5) / float(side));
        sum += is_sky(depth_at(pixel)) ? 1.0 : max(texelFetch(u_light, pixel, 0).a - 0.01, 0.0);
    }
    return saturate(sum);
}

void main() {
    hand_over_daylight();
    shelter = smoothstep(0.2, 1.0, shaded_share());
    strength = max(u_here.x, sky_light_in_view()) * (1.0 - u_here.y);
    gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0, 0.0, 1.0);
}
