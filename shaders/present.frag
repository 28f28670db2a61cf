// The finished picture at the window's size. FXAA blurs each pixel along the edge that its four corners show.

uniform sampler2D u_source;

noperspective in vec2 uv;

out vec4 out_colour;

// Lesser contrasts are texture, which stays crisp.
const float least_contrast = 0.05;
const float least_relative_contrast = 0.14;
const float longest_reach_texels = 3.0;

vec3 colour_at(vec2 offset) {
    return textureLod(u_source, uv + offset / vec2(textureSize(u_source, 0)), 0.0).rgb;
}

float luma(vec3 colour) {
    return dot(colour, vec3(0.30, 0.59, 0.11));
}

vec3 smoothed(vec3 centre) {
    vec4 corners = vec4(luma(colour_at(vec2(-0.5, -0.5))), luma(colour_at(vec2(0.5, -0.5))),
                        luma(colour_at(vec2(-0.5, 0.5))), luma(colour_at(vec2(0.5, 0.5))));
    float darkest = min(luma(centre), min(min(corners.x, corners.y), min(corners.z, corners.w)));
    float brightest = max(luma(centre), max(max(corners.x, corners.y), max(corners.z, corners.w)));
    if (brightest - darkest < max(least_contrast, brightest * least_relative_contrast)) {
        return centre;
    }

    vec2 gradient = vec2(dot(corners, vec4(-1.0, 1.0, -1.0, 1.0)), dot(corners, vec4(-1.0, -1.0, 1.0, 1.0)));
    vec2 along = vec2(-gradient.y, gradient.x) / (length(gradient) + 1e-4);
    vec2 reach = along * min(0.5 / (min(abs(along.x), abs(along.y)) + 1e-3), longest_reach_texels);

    // The long blur suits edges that are nearly level or upright, unless it strays off them.
    vec3 short_blur = (colour_at(along * 0.5) + colour_at(along * -0.5)) / 2.0;
    vec3 long_blur = (2.0 * short_blur + colour_at(reach) + colour_at(-reach)) / 4.0;
    return luma(long_blur) < darkest || luma(long_blur) > brightest ? short_blur : long_blur;
}

void main() {
    vec3 colour = colour_at(vec2(0.0));
#ifdef FXAA
    colour = smoothed(colour);
#endif
    out_colour = vec4(colour, 1.0);
}
