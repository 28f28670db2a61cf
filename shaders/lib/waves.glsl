// The ripples on water, and what it mirrors.

#include "lib/air.glsl"
#include "lib/cloud_cover.glsl"
#include "lib/depth.glsl"
#include "lib/dither.glsl"

uniform sampler2D u_source; // the lit picture, with REFLECTIONS or REFRACTION

struct Ripples {
    vec2 slope;
    float height; // from about -0.3 to 0.3
};

// Mipmaps flatten the ripples with distance, and a slow swell takes over.
Ripples ripples_at(vec3 position) {
#ifdef WAVES
    vec2 place = position.xz + frame.camera_in_pattern.xz + (position.y + frame.camera_in_pattern.y);
    vec3 ripples = texture(u_noise, place / vec2(32.0, 32.0) + frame.time_s / vec2(64.0, 256.0)).rgb - 0.5;
    vec3 swell = texture(u_noise, place / vec2(256.0, 128.0) - frame.time_s / vec2(256.0, 128.0)).rgb - 0.5;
    return Ripples(0.42 * ripples.gb + 0.2 * swell.gb, ripples.g + 0.3 * ripples.r);
#else
    return Ripples(vec2(0.0), 0.0);
#endif
}

float fresnel(float facing) {
    float grazing = 1.0 - saturate(facing);
    return 0.04 + 0.84 * square(square(grazing)) * (0.3 + 0.7 * grazing);
}

#ifdef REFLECTIONS
// Follows the ray across the picture in growing steps until it passes behind something, then narrows in.
// Gives that colour and how far it can be trusted.
vec4 mirrored_picture(vec3 position, vec3 ray) {
    const int steps = 14;
    const int halvings = 4;
    const float growth = 1.6;

    float near = 0.0;
    float far = (0.3 + 0.012 * length(position)) * (1.0 + 0.5 * dither());
    bool hit = false;
    for (int step = 0; step < steps && !hit; ++step) {
        vec3 point = project(position + ray * far);
        float ahead = point.z - depth_at(pixel_at(point.xy));
        hit = ahead > 0.0 && ahead < 2.0 * (far - near) + 1.0;
        near = hit ? near : far;
        far = hit ? far : far * growth;
    }
    for (int step = 0; step < halvings; ++step) {
        float middle = 0.5 * (near + far);
        vec3 point = project(position + ray * middle);
        bool behind = point.z > depth_at(pixel_at(point.xy));
        far = behind ? middle : far;
        near = behind ? near : middle;
    }

    // A ray that meets nothing ends in the picture's sky, clouds and all.
    vec3 end = project(hit ? position + ray * far : ray);
    bool found = end.z > 0.0 && (hit || is_sky(depth_at(pixel_at(end.xy))));
    vec2 inside = min(end.xy, 1.0 - end.xy);
    float trust = found ? saturate(inside.x * 20.0) * saturate(inside.y * 8.0) : 0.0;
    return vec4(min(textureLod(u_source, end.xy, 0.0).rgb, 3.0), trust);
}
#endif

// What a surface mirrors along `ray`, with the glitter of the sun or moon.
vec3 mirrored(vec3 position, vec3 ray, float sky_level, vec3 sunlight) {
    vec3 colour = sky_colour(ray) * square(sky_level);
#ifdef REFLECTIONS
    vec4 picture = mirrored_picture(position, ray);
    float sharpness = 0.35 + 0.65 / (1.0 + length(position) / 1500.0); // far water is rough with unseen waves
    colour = mix(colour, picture.rgb, picture.a * sharpness);
#endif

    // Ripples too small to see stretch the glitter into a path towards the light.
    vec3 miss = (ray - daylight.light_direction) * vec3(1.0, 0.4, 1.0);
    return colour + daylight.light_colour * sunlight * (11.0 / square(1.0 + 600.0 * dot(miss, miss)));
}
