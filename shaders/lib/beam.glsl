// The measures of a beam, on which its two shaders agree.

// However far it is, its core reaches this far to each side.
const float least_core_pixels = 1.15;

// Its halo ends at so many times the core's radius.
const float halo_cores = 4.5;
