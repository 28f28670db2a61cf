// A square for the sun, one for the moon, and one for each star.

#include "lib/frame.glsl"

out vec2 offset; // from the body's centre, in its radii
out vec3 direction;
flat out int body; // 0 is the sun, 1 the moon, and the rest are stars
flat out vec3 star_colour;

const float sun_radius = 0.028;
const float moon_radius = 0.034;
const float halo_radii = 4.0;

vec4 random4(int seed) {
    uvec4 state = uint(seed) * uvec4(0x9e3779b1u, 0x85ebca77u, 0xc2b2ae3du, 0x27d4eb2fu);
    state = (state ^ state >> 15u) * 0x2c1b3c6du;
    state = (state ^ state >> 12u) * 0x297a2d39u;
    return vec4(state >> 8u) / 16777216.0;
}

// Every third star crowds towards one great circle, as a galaxy's band.
vec3 star_direction(vec4 random) {
    float height = random.x * 2.0 - 1.0;
    height *= body % 3 == 0 ? 0.22 * abs(height) : 1.0;
    float ring = sqrt(1.0 - height * height);
    vec3 place = vec3(ring * cos(2.0 * pi * random.y), ring * sin(2.0 * pi * random.y), height);
    return mat3(frame.heavens) * vec3(0.8 * place.z + 0.6 * place.x, place.y, 0.6 * place.z - 0.8 * place.x);
}

void main() {
    const vec2 corners[6] = vec2[](vec2(-1, -1), vec2(1, -1), vec2(1, 1), vec2(-1, -1), vec2(1, 1), vec2(-1, 1));
    body = gl_VertexID / 6;
    vec4 random = random4(body);

    // A star is a few pixels wide at any resolution, so that it does not flicker as it crosses them.
    float magnitude = pow(random.z, 7.0);
    float pixel = 2.0 * frame.half_extent.y / frame.target_size.y;
    float twinkle = 1.0 + 0.25 * sin(2.0 * pi * fract(frame.time_s * 0.5 + random.w * 97.0));
    star_colour = mix(vec3(1.0, 0.8, 0.6), vec3(0.65, 0.8, 1.0), random.w) * (0.07 + 1.1 * magnitude) * twinkle;

    vec3 centre = body == 0 ? sun_direction() : body == 1 ? -sun_direction() : star_direction(random);
    float radius = body == 0 ? sun_radius : body == 1 ? moon_radius : pixel * (1.3 + 0.8 * magnitude);
    offset = corners[gl_VertexID % 6] * (body < 2 ? halo_radii : 1.0);

    vec3 across = normalize(cross(frame.heavens[2].xyz, centre));
    direction = centre + (across * offset.x + cross(centre, across) * offset.y) * radius;
    gl_Position = frame.whole_projection * vec4(direction, 1.0);
}
