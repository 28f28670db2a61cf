// Dear ImGui's triangles, which come in the window's pixels from its top left corner.

uniform vec2 u_window_size;

layout(location = 0) in vec2 in_position;
layout(location = 1) in vec2 in_uv;
layout(location = 2) in vec4 in_colour;

noperspective out vec2 uv;
noperspective out vec4 colour;

void main() {
    uv = in_uv;
    colour = in_colour / 255.0;
    gl_Position = vec4((in_position / u_window_size - 0.5) * vec2(2.0, -2.0), 0.0, 1.0);
}
