// The vertex shader's side of handing over the time of day and the camera. Include it before any other file.

#define DAYLIGHT_VARYING out
#include "lib/frame.glsl"

void hand_over_daylight() {
    daylight.light_direction = frame.light_direction;
    daylight.dusk = frame.dusk;
    daylight.light_colour = frame.light_colour;
    daylight.stars = frame.stars;
    daylight.high_air = frame.high_air;
    daylight.low_air = frame.low_air;
    daylight.ambient = frame.ambient;
    daylight.sun = frame.heavens[0].xyz;

    viewer.camera_axes = mat3(frame.camera_axes);
    viewer.camera_in_pattern = frame.camera_in_pattern;
    viewer.view_blocks = frame.view_blocks;
    viewer.depth_to_nearness = frame.depth_to_nearness.xyz;
    viewer.brightness = frame.brightness;
    viewer.half_extent = frame.half_extent;
    viewer.target_size = frame.target_size;
    viewer.cloud_time_s = frame.cloud_time_s;
    viewer.cloud_height = frame.cloud_height;
    viewer.jitter = frame.jitter;
    viewer.shelter = frame.shelter;
}
