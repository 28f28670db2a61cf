// The vertex shader's side of handing over the time of day. Include it before any other file.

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
}
