// The inputs of the meshing and storage benchmarks, as the columns that a client would hold.
#pragma once

#include "client/mesh/neighbourhood.hpp"
#include "server/terrain/generator.hpp"

namespace farvox {

using namespace client;
using namespace server;

struct MeshScene {
    struct Item {
        ColumnsAround around;
        int32_t y = 0;
    };

    std::string name;
    std::vector<Item> chunks; // those to mesh
};

// Each is 256 by 64 by 256 blocks from the origin, and continues past its borders.
std::vector<MeshScene> five_scenes(const BlockRegistry& registry);

// The worst case: every other block is solid.
MeshScene checkerboard_scene(const BlockRegistry& registry);

// Streets of furnished houses of several storeys, as players build them: walls, windows, floors, lamps and clutter.
MeshScene town_scene(const BlockRegistry& registry);

// Builds from files, side by side on a lawn with paths of three blocks between them, and the chunks that hold any of
// them. What stands in water is drained, as in the town.
Result<MeshScene> builds_scene(std::span<const std::string> files, const BlockRegistry& registry);

// Every chunk from the floor up, in patches around the spawn and up to 2,000 blocks from it.
MeshScene terrain_scene(const Generator& generator);

// Those of spawn_box.hpp.
std::vector<ChunkPtr> chunks_around_spawn(const Generator& generator);

} // namespace farvox
