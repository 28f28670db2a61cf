// A box of blocks taken out of the world or out of a blueprint, and the one that each player keeps.
#pragma once

#include "common/building/blueprint.hpp"
#include "server/editing/task.hpp"

#include <list>

namespace farvox::server {

struct Clipboard {
    // No state has this number.
    static constexpr StateId unknown = UINT16_MAX;

    BoxSize size;
    std::vector<StateId> cells;         // by index_of
    std::map<uint32_t, BlockData> data; // likewise
    std::vector<StateId> palette;       // each state of the cells, once

    std::vector<std::string> unknown_names; // of a blueprint's blocks that this world lacks; the first few
    bool is_from_client = false;            // so its data may be made up
    int64_t gaps = 0;                       // the unknown cells that are meant to be left alone
    bool at_rest = false;

    // As Blueprint::index_of.
    uint32_t index_of(BlockPos cell) const {
        return static_cast<uint32_t>((cell.y * size.z + cell.z) * size.x + cell.x);
    }
};

using ClipboardPtr = std::shared_ptr<const Clipboard>;

// Both are slow for a large box, and may run on a worker.
Clipboard clipboard_of(const Blueprint& blueprint, const BlockRegistry& blocks);
Blueprint blueprint_of(const Clipboard& clipboard, const BlockRegistry& blocks);

// Reads a box of the world, a chunk at a time.
class BoxReader {
public:
    // What to keep of a block's data.
    using DataFilter = std::function<std::optional<BlockData>(BlockPos, const BlockData&)>;

    explicit BoxReader(Cuboid box, DataFilter filter = {});

    // Null until all is read.
    Result<ClipboardPtr> step(TaskContext& context);

private:
    Cuboid box_;
    DataFilter filter_;
    Clipboard read_;
    std::vector<bool> is_in_palette_ = std::vector<bool>(limits::block_states);
    size_t next_ = 0;
};

// One for each player, and one for the console. They last until the server stops, or their room is needed.
class Clipboards {
public:
    void put(const std::string& player, ClipboardPtr clipboard);
    ClipboardPtr find(const std::string& player) const;

    // The player's, if it is known to be that blueprint.
    ClipboardPtr find(const std::string& player, const BlueprintId& id) const;
    void identify(const ClipboardPtr& clipboard, const BlueprintId& id);

private:
    struct Entry {
        std::string player; // folded
        ClipboardPtr clipboard;
        size_t bytes = 0;
        std::optional<BlueprintId> id;
    };

    std::list<Entry> entries_; // oldest first
};

} // namespace farvox::server
