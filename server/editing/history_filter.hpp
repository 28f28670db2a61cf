// Which changes a search or a rollback is about: whose, when, where and of what kind.
#pragma once

#include "common/voxel/block_registry.hpp"
#include "common/voxel/cuboid.hpp"
#include "server/store/history/history_records.hpp"

#include <array>
#include <bitset>

namespace farvox::server {

enum class ChangeKind : uint8_t { dig, place, use, container, sign, kill };

constexpr std::array<std::string_view, 6> change_kind_names{"dig", "place", "use", "container", "sign", "kill"};

using ChangeKinds = std::bitset<change_kind_names.size()>;

constexpr ChangeKinds only(ChangeKind kind) {
    return {1U << static_cast<unsigned>(kind)};
}

// A block that takes the place of another has dug and placed.
ChangeKinds kinds_of(const StateChange& change, const BlockRegistry& blocks);
ChangeKinds kinds_of(const DataChange& change);

// All but whose they are.
struct ChangeScope {
    UnixTime since = 0; // both are included
    UnixTime until = INT64_MAX;
    std::optional<Cuboid> area{};
    ChangeKinds kinds = ChangeKinds().set();

    bool covers(UnixTime time) const { return time >= since && time <= until; }
    bool covers(BlockPos pos) const { return !area || area->contains(pos); }
    bool covers(ChunkKey key) const;
    bool covers(ChangeKinds any_of) const { return (kinds & any_of).any(); }
    bool covers(const Kill& kill) const;
};

struct HistoryFilter {
    std::vector<std::string> names; // of players; of mods as mod_actor() gives them; and empty for the server
    ChangeScope scope;
};

} // namespace farvox::server
