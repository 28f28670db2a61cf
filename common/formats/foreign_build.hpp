// A build of another game: one box of named blocks, whatever file it came from or goes to.
#pragma once

#include "common/formats/foreign_block_data.hpp"
#include "common/voxel/cuboid.hpp"

namespace farvox {

// Whose names a palette has.
enum class SourceGame : uint8_t {
    minecraft,   // "minecraft:oak_stairs[facing=north,half=top]", or before 1.13 "legacy:ID:DATA" as in "legacy:35:4"
    luanti,      // "stairs:stair_wood[param2=3]", "default:stone" where param2 is 0, and "air"
    magicavoxel, // "vox:#rrggbb"
    farvox,      // "farvox:" and a state as it prints, such as "farvox:air" or "farvox:ruby:ore"
};

// The axes are ours: Y is up, north is -Z and east is +X. So a Luanti build has been mirrored along Z, and its north is
// ours. Its param2 is as in the file.
struct ForeignBuild {
    // A cell that the file says nothing of, and that keeps what the world has there.
    static constexpr uint16_t leave_alone = 0xFFFF;

    SourceGame game = SourceGame::minecraft;
    std::string format;       // for people, such as "Sponge schematic 2"
    int32_t data_version = 0; // Minecraft's, or 0. A file may claim a wrong one, so names count for more.

    BoxSize size;

    // Plain text, each entry once and each in use. Properties are sorted by name. A mod's block in an MCEdit file that
    // names its ids is "mod:name[data=3]".
    std::vector<std::string> palette;
    std::vector<uint16_t> cells;               // places in the palette or leave_alone, by index_of
    std::map<uint32_t, ForeignBlockData> data; // by index_of

    // How many there were of what has no place here, by a plural for people: "creatures and other entities".
    std::map<std::string, int64_t, std::less<>> left_out;

    // Cells are counted from the lowest corner. X varies fastest, then Z, then Y.
    uint32_t index_of(BlockPos cell) const {
        return static_cast<uint32_t>((cell.y * size.z + cell.z) * size.x + cell.x);
    }

    BlockPos cell_at(uint32_t index) const {
        const auto number = static_cast<int32_t>(index);
        return {number % size.x, number / size.x / size.z, number / size.x % size.z};
    }

    bool operator==(const ForeignBuild&) const = default;
};

// Whether an entry of a palette is air, of any game.
bool is_foreign_air(std::string_view state);

// How many cells have each entry of the palette.
std::vector<int64_t> count_cells(const ForeignBuild& build);

} // namespace farvox
