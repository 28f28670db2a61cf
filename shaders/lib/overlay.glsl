// For what is drawn over the finished picture, where there is no depth test.

#include "lib/depth.glsl"

uniform vec2 u_window_size;

// Whether the world has something in front of this fragment. One that lies on a surface is not hidden.
bool is_hidden() {
    return 0.99 / gl_FragCoord.w > depth_at(pixel_at(gl_FragCoord.xy / u_window_size));
}
