// Reads the position of a block, in the ways that people write one.
#pragma once

#include "common/base/result.hpp"
#include "common/voxel/coords.hpp"
#include "server/admin/parsing/words.hpp"

#include <glm/vec3.hpp>

#include <span>

namespace farvox::server {

// What ~ stands for.
struct Origin {
    std::optional<glm::dvec3> position;
    std::string_view home_folder; // which a shell puts in the place of a bare ~
};

// "1 2 3", "1,2,3", "(1.5, 2, -3)", "x=1 y=2 z=3" or "~ ~5 ~", inside the world. A point gives the cell that it is in.
// After a failure, `words` has lost what looked like a position. The code not_found means too few coordinates.
Result<BlockPos> read_position(Words& words, const Origin& origin);

// Of a setting or a flag, where there is no ~.
Result<BlockPos> parse_block_pos(std::string_view text);
Result<BlockPos> parse_block_pos(std::span<const std::string_view> coordinates);

// "1 2 3"
std::string format_position(BlockPos pos);

} // namespace farvox::server
