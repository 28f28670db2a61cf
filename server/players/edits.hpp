// Judges players' requests to change the world, and carries out those that pass.
#pragma once

#include "server/players/players.hpp"

namespace farvox {

// Only admins may change what is within `radius` blocks of `centre` along X and Z, at any height.
struct ProtectedArea {
    BlockPos centre;
    int32_t radius = 0;
};

class Edits {
public:
    Edits(World& world, Players& players, ProtectedArea spawn) : world_(world), players_(players), spawn_(spawn) {}

    void handle(Player& player, const message::SetBlock& set, TimePoint now);
    void handle(Player& player, const message::WriteSign& write, TimePoint now);

private:
    Outcome check_access(Player& player, BlockPos pos, TimePoint now) const;
    Outcome set_block(const Player& player, BlockPos pos, StateId state);
    void answer(Player& player, RequestId id, Outcome outcome);

    World& world_;
    Players& players_;
    ProtectedArea spawn_;
};

} // namespace farvox
