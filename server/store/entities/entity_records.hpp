// Entities as world.db holds them.
#pragma once

#include "common/voxel/coords.hpp"

#include <string>
#include <vector>

namespace farvox::server {

struct StoredEntity {
    uint64_t id = 0;
    ColumnKey column; // of level 0, and where `position` is
    std::string kind;
    std::array<double, 3> position{};
    std::array<double, 3> velocity{};
    int32_t yaw = 0; // in the movement code's quantised units
    int32_t pitch = 0;
    std::string items; // one stack, or empty

    // Whom it is put down to, as in the history.
    std::string cause_player;
    int64_t cause_operation = 0;
    bool cause_indirect = false;

    int32_t health = 0;
    std::string name_tag;
    std::string maker; // the mod
    std::string data;  // what mods keep with it
};

// What a commit changes. An id is in one of the two lists at most.
struct EntityWrite {
    std::vector<StoredEntity> saved;
    std::vector<uint64_t> removed;

    bool empty() const { return saved.empty() && removed.empty(); }
};

// What a server needs to know at its start, without reading any entity.
struct EntityCensus {
    uint64_t last_id = 0;           // of all that were ever stored
    std::vector<ColumnKey> columns; // that have any
};

} // namespace farvox::server
