// Entities as world.db holds them.
#pragma once

#include "common/voxel/coords.hpp"

#include <map>
#include <string>
#include <vector>

namespace farvox::server {

// The world counts ids up from 1. A creature that was once wild has one from here up to twice this, made by a hash.
constexpr uint64_t first_wild_id = uint64_t{1} << 52U;

// The world's time, in ticks, after which a wild herd has made good a loss: three days of the usual length.
constexpr int64_t herd_recovery_ticks = 86'400;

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
    std::string owner; // a player's name, or empty
    std::string owner_character;
    std::string data; // what mods keep with it
    std::string look;
};

// A wild creature that a player has wounded, killed or taken.
struct StoredLoss {
    ColumnKey column;
    int32_t member = 0;
    int32_t health = 0; // 0 if it is gone
    int64_t since = 0;  // the world's age
};

// What a commit changes. An id is in one of the first two lists at most.
struct EntityWrite {
    std::vector<StoredEntity> saved;
    std::vector<uint64_t> removed;
    std::vector<StoredEntity> dead; // as they last lived, for a rollback
    std::vector<StoredLoss> losses;

    bool empty() const { return saved.empty() && removed.empty() && dead.empty() && losses.empty(); }
};

// What a server needs to know at its start, without reading any entity.
struct EntityCensus {
    uint64_t last_id = 0;                // of all that were ever stored
    std::vector<ColumnKey> columns;      // that have any
    std::map<std::string, size_t> owned; // by character
    std::vector<uint64_t> wild_ids;      // of those that were once wild, living or dead
    std::vector<StoredLoss> losses;
};

} // namespace farvox::server
