// Blocks along the camera's axis. The blending keeps the least.

layout(location = 0) out vec4 out_depth;

void main() {
    out_depth = vec4(1.0 / gl_FragCoord.w);
}
