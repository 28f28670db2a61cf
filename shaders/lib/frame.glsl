// What every shader may know about the frame; client/render/frame/frame.cpp fills it.
// Positions are in blocks, along the world's axes, from the camera. Colours are linear.

layout(std140) uniform Frame {
    mat4 whole_projection;
    mat4 camera_axes;
    mat4 heavens;           // turns with the day; its first column points at the sun
    ivec3 camera_block;
    vec3 camera_fraction;   // within that block
    vec3 camera_in_pattern; // the camera's place, with X and Z wrapped at 32,768
    vec3 light_direction;   // of the sun or the moon
    vec3 light_colour;
    vec3 high_air;
    vec3 low_air;
    vec3 ambient;
    vec4 depth_to_nearness;
    vec2 half_extent;       // of the picture, one block away
    vec2 target_size;
    float time_s;           // wraps at 4,096
    float dusk;
    float stars;
    float view_blocks;
    float cloud_height;
    float liquid_surface;
    float in_lava;
    float detail_blocks;
    float cloud_time_s;     // the same for every player; it wraps as time_s does
    float brightness;       // the player's setting, from 0 to 1
    float sample_index;     // counts frames from 0 to 7 under temporal anti-aliasing; otherwise 0
    float shelter;          // 1 where no light from the sky reaches the camera
    vec2 jitter;            // how far this frame's picture is shifted, in halves of its size
} frame;

// A pass of a few large triangles hands the time of day and the camera from its vertex shader to its pixel shader, by
// defining DAYLIGHT_VARYING as `out` and as `in`. On llvmpipe a uniform costs several times as much as a flat input.
#ifdef DAYLIGHT_VARYING
DAYLIGHT_VARYING Daylight {
    flat vec3 light_direction;
    flat float dusk;
    flat vec3 light_colour;
    flat float stars;
    flat vec3 high_air;
    flat vec3 low_air;
    flat vec3 ambient;
    flat vec3 sun;
} daylight;

DAYLIGHT_VARYING Viewer {
    flat mat3 camera_axes;
    flat vec3 camera_in_pattern;
    flat float view_blocks;
    flat vec3 depth_to_nearness;
    flat float brightness;
    flat vec2 half_extent;
    flat vec2 target_size;
    flat float cloud_time_s;
    flat float cloud_height;
    flat vec2 jitter;
    flat float shelter;
} viewer;

vec3 sun_direction() {
    return daylight.sun;
}
#else
#define daylight frame
#define viewer frame

vec3 sun_direction() {
    return frame.heavens[0].xyz;
}
#endif

const float pi = 3.14159265;

float square(float x) {
    return x * x;
}

float saturate(float x) {
    return clamp(x, 0.0, 1.0);
}
