// What distant.vert hands to distant.frag.

flat VARYING vec4 albedo; // alpha is the normal's code
flat VARYING vec4 light;  // as the G-buffer holds it
VARYING vec4 surface;     // u and v in units of the grain, its depth, and the texture's layer or -1

#ifdef FADING
flat VARYING vec2 dither_interval;
#endif
