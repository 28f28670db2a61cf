// Locked chests. A lock is a field of the block's data, so the history has it and a rollback takes it off. It binds for
// as long as its owner has a record among the claims, and so expires as their land does.
#pragma once

#include "server/land/claims.hpp"
#include "server/rules/play_parts.hpp"

namespace farvox::server {

class Locks {
public:
    Locks(const PlayParts& play, EventBus& events, Claims& claims, const HistoryReader& history);
    Locks(const Locks&) = delete;
    Locks& operator=(const Locks&) = delete;

    // Null unless the block is loaded and locked.
    const Landowner* owner_at(BlockPos pos) const;

    // For both, the block must be loaded. Whoever placed a chest may lock it, and so may the owner of its land.
    Result<> lock(const Player& player, BlockPos pos);

    // Its owner may, and staff, and whoever owned the land when it was locked and still does.
    Result<> unlock(const Player& player, BlockPos pos);

private:
    struct Placing {
        PublicKey player{};
        uint64_t commit = 0;
    };

    Result<> check_placed_by(const Player& player, BlockPos pos) const;
    Result<> write(const Player& player, BlockPos pos, std::string_view lock);

    const PlayParts& play_;
    Claims& claims_;
    const HistoryReader& history_;
    std::map<BlockPos, Placing> unsaved_; // the chests that the history may not have yet
};

} // namespace farvox::server
