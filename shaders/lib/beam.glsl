// The measures of a beam, on which its two shaders agree.

#include "lib/frame.glsl"

// However far it is, its core reaches this far to each side.
float least_core_pixels() {
    return max(1.3, frame.target_size.y / 500.0);
}

// Its halo ends at so many times the core's radius.
const float halo_cores = 4.5;
