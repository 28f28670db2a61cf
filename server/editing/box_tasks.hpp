// The tasks that go through a box chunk by chunk: fill, replace, copy and paste.
#pragma once

#include "common/voxel/cuboid.hpp"
#include "server/editing/task.hpp"

#include <list>

namespace farvox::server {

// Chunks are immutable, so a copy shares them with the world until that changes.
struct Clipboard {
    Cuboid box;
    std::vector<ChunkPtr> chunks; // by Cuboid::index_of
    std::map<BlockPos, BlockData> data;
};

// One for each player, and one for the console. They last until the server stops.
class Clipboards {
public:
    void put(const std::string& player, Clipboard clipboard);
    std::shared_ptr<const Clipboard> find(const std::string& player) const;

private:
    std::list<std::pair<std::string, std::shared_ptr<const Clipboard>>> entries_; // oldest first
};

std::unique_ptr<Task> fill_task(Cuboid box, StateId state);

// `replaced` has an entry for each state of the registry.
std::unique_ptr<Task> replace_task(Cuboid box, std::vector<bool> replaced, StateId state);

std::unique_ptr<Task> copy_task(Cuboid box, Clipboards& clipboards);

// The copy's lowest corner lands on `corner`. It takes the clipboard as it is when the task starts.
std::unique_ptr<Task> paste_task(BlockPos corner, bool with_air, const Clipboards& clipboards);

} // namespace farvox::server
