// Terrain above level 0 for the G-buffer. A face has its mean colour, and what detail a pixel is small enough to show.
// Both kinds of detail average to nothing, so they come and go with no step in brightness.

#include "lib/block_texture.glsl"
#include "lib/dither.glsl"
#include "lib/grain.glsl"

#define VARYING in
#include "lib/distant_varyings.glsl"

layout(location = 0) out vec4 out_albedo;
layout(location = 1) out vec4 out_light;

void main() {
    float detail = 1.0 + surface.z * (0.5 - grain_at(surface.xy));
#ifdef FAR_RELIEF
    float pixel = sqrt(length(dFdx(surface.xy)) * length(dFdy(surface.xy)));
    detail = mix(detail, 1.0, clamp(0.5 * pixel - 0.4, 0.0, 1.0));
    if (surface.w >= 0.0 && pixel < 0.7) {
        vec3 texel = block_texel_at(surface.xy, surface.w, log2(max(layer_side * pixel, 1e-6)) + 0.3).rgb;
        vec3 mean = block_texel_at(surface.xy, surface.w, log2(layer_side)).rgb;
        detail *= (dot(texel, vec3(1.0)) + 0.1) / (dot(mean, vec3(1.0)) + 0.1);
    }
#endif
    out_albedo = vec4(albedo.rgb * detail, albedo.a);
    out_light = light;

#ifdef FADING
    if (is_faded_out(dither_interval)) {
        discard;
    }
#endif
}
