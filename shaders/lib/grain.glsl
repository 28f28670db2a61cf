// How blocks of one kind differ in brightness. Every level has the same pattern.

// From 0 to 1, by the block and by the patch of blocks around it.
float grain_at(vec2 blocks) {
    ivec2 cell = ivec2(floor(blocks)) & 31;
    ivec2 patch_of_cells = (cell + (cell.yx & 1)) >> 2 & 7;
    ivec2 mixed = ivec2(cell.x + 32 * cell.y, patch_of_cells.x + 8 * patch_of_cells.y) * 40503 + 911;
    return dot(vec2(mixed * mixed >> 12 & 255), vec2(0.55, 0.45) / 255.0);
}

// How deep the grain is. What lives differs more.
float mottling_of(vec3 biome_tint) {
    return all(greaterThan(biome_tint, vec3(0.999))) ? 0.04 : 0.11;
}
