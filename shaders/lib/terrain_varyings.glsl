// What terrain.vert hands to terrain.frag. A software renderer sets up, stores and reads back every vec4 for every
// triangle, so they are few and full.

flat VARYING vec4 tint; // alpha is the normal's code as a byte, with the bits below
VARYING vec4 light;
VARYING vec4 surface; // u, v, shade, texture layer

#ifdef FADING
flat VARYING vec2 dither_interval;
#endif

const int land_bit = 256;
const int glow_bit = 512;
