// What terrain.vert hands to terrain.frag. A software renderer sets up, stores and reads back every vec4 for every
// triangle, so they are few and full. Above level 0 a face has one light, from the sky, and no occlusion.

#ifdef DISTANT
flat VARYING vec4 albedo; // alpha is the normal's code
VARYING vec4 surface;     // u, v, sky light, mottling
#else
flat VARYING vec4 tint; // alpha is the normal's code as a byte, with the bits below
VARYING vec4 light;
VARYING vec4 surface; // u, v, shade, texture layer
#endif

#ifdef FADING
flat VARYING vec2 dither_interval;
#endif

const int land_bit = 256;
const int glow_bit = 512;

// How much cells differ in brightness: enough to give far, untextured land a grain and a scale. What lives differs more.
float mottling_of(vec3 biome_tint) {
    return all(greaterThan(biome_tint, vec3(0.999))) ? 0.04 : 0.11;
}
