// What terrain.vert hands to terrain.frag. Above level 0 a face has one light and no occlusion, and on a software
// renderer each value that is not interpolated saves time on every triangle.

#ifdef DISTANT
flat VARYING vec4 albedo; // alpha is the normal's code
flat VARYING vec4 light;
VARYING vec2 uv;
flat VARYING float mottling;
#else
flat VARYING vec4 tint; // alpha is the normal's code
VARYING vec4 light;
VARYING vec2 uv;
VARYING float shade;
flat VARYING float layer;
flat VARYING float mottling;
#endif

#ifdef FADING
flat VARYING vec2 dither_interval;
#endif
