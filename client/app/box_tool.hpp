// An admin's box between two marked blocks, and the server's commands that work on it.
#pragma once

#include "client/render/debug_lines.hpp"
#include "client/ui/menus.hpp"
#include "common/sim/raycast.hpp"

namespace farvox::client {

class BoxTool {
public:
    static constexpr double range_blocks = 128;

    struct Hand {
        StateId held = air;
        std::optional<RayHit> aimed;
    };

    // The first mark starts a new box, and the second ends it. Gives what to tell the player.
    std::string mark(const std::optional<RayHit>& aimed, const Bindings& keys);

    void outline(DebugLines& lines) const;

    // Draws the menu. Gives a command to send, or an empty one if the menu is only to close.
    std::optional<std::string> draw_menu(const Hand& hand, const BlockRegistry& blocks, const Bindings& keys);

private:
    std::string size() const;

    std::optional<BlockPos> first_;
    std::optional<BlockPos> second_;
};

} // namespace farvox::client
