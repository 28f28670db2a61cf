// A letter, picture or plain shape of the UI.

uniform sampler2D u_source;

noperspective in vec2 uv;
noperspective in vec4 colour;

layout(location = 0) out vec4 out_colour;

void main() {
    vec4 tinted = colour * texture(u_source, uv);
    out_colour = vec4(tinted.rgb * tinted.a, tinted.a);
}
