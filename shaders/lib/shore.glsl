// Where still water meets its bank. The mesher puts a surface's eight neighbours in place of its occlusion.

// Bits 0 to 3 of `banks` are the sides -x, +x, -z and +z, and the rest the corners between them. `within` is a place
// from the quad's lowest corner, and `size` the quad's. Gives the distance to the nearest bank, up to one block.
float blocks_from_bank(int banks, vec2 within, vec2 size) {
    vec4 to_sides = vec4(within.x, size.x - within.x, within.y, size.y - within.y);
    vec4 to_corners = to_sides.xyxy * to_sides.xyxy + to_sides.zzww * to_sides.zzww;
    vec4 squares = min(mix(to_sides * to_sides, vec4(1.0), equal(banks & ivec4(1, 2, 4, 8), ivec4(0))),
                       mix(to_corners, vec4(1.0), equal(banks & ivec4(16, 32, 64, 128), ivec4(0))));
    return sqrt(min(min(min(squares.x, squares.y), min(squares.z, squares.w)), 1.0));
}
