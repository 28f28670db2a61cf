// What a player asks of the building tools, and what came of it. The game, bots and commands all make these.
#pragma once

#include "common/building/blueprint.hpp"
#include "common/building/box_transform.hpp"
#include "common/building/brush.hpp"
#include "common/building/figure.hpp"

#include <variant>

namespace farvox {

// A box is given by any two opposite corners, `from` and `to`. A `corner` is always the lowest one.
namespace order {

// Also walls, a line, a sphere, a cylinder, and replacing. A hollow figure leaves its inside as it is.
struct Fill {
    Figure figure;
    Mix mix;
    std::vector<StateId> only; // if there are any, it replaces these states and no others
    uint32_t seed = 0;
};

// Empties the inside of a box, and makes its six sides of the mix. With an empty mix it carves out what stands in the
// box instead: each block goes that is inside the box's sides and has opaque cubes all around.
struct Hollow {
    BlockPos from;
    BlockPos to;
    Mix mix;
    uint32_t seed = 0;
};

// Into the player's clipboard on the server.
struct Copy {
    BlockPos from;
    BlockPos to;
};

struct Paste {
    BlockPos corner;
    BoxTurn turn;
    bool with_air = true;
    std::optional<BlueprintId> blueprint; // Client::paste sets it; otherwise it is the player's clipboard
};

// It leaves air behind, and the clipboard as it is.
struct Move {
    BlockPos from;
    BlockPos to;
    BlockPos corner;
    BoxTurn turn;
    bool with_air = true;
};

// Repeats the box side by side.
struct Stack {
    BlockPos from;
    BlockPos to;
    Face direction = Face::up;
    int32_t count = 1;
    bool with_air = true;

    // Of the copies alone. It may reach outside the world.
    Cuboid target() const;
};

struct Undo {};
struct Redo {};

} // namespace order

using ToolOrder = std::variant<order::Fill, order::Hollow, order::Copy, order::Paste, order::Move, order::Stack, Brush,
                               order::Undo, order::Redo>;

// Fails outside the world and past the limits, in the words that the server would use. It looks at no block and no
// right.
Result<> check_order(const ToolOrder& order, const BlockRegistry& blocks);

// Counts are of blocks.
struct ToolReport {
    int64_t changed = 0;
    int64_t protected_blocks = 0; // left alone, in someone else's region or at the spawn
    int64_t spared = 0;           // that an undo or a redo left alone, since others changed them afterwards
    int64_t unknown = 0;          // left out of a paste: the server lacks them, or the player may not place them
    std::vector<std::string> unknown_names; // of the first limits::reported_unknown_blocks kinds
    std::optional<int64_t> quota_left;      // nothing for a player who has no quota
    uint32_t retry_seconds = 0;             // with Outcome::over_quota: until enough of it has come back

    bool operator==(const ToolReport&) const = default;
};

} // namespace farvox
