// An admin's box between two marked blocks, and the server's commands that work on it.
#pragma once

#include "client/input/bindings.hpp"
#include "client/render/debug_lines.hpp"
#include "common/sim/raycast.hpp"

namespace farvox::client {

// Each is empty where there is nothing of its kind.
struct BoxFacts {
    std::string size;
    std::string held_block;
    std::string aimed_block;
};

enum class BoxChoice : uint8_t { none, fill, replace, clear, copy, paste, undo, deselect, close };

class BoxTool {
public:
    static constexpr double range_blocks = 128;

    explicit BoxTool(RegistryPtr blocks) : blocks_(std::move(blocks)) {}

    // Sets the block in hand and the one aimed at, which the calls below work with.
    void aim(StateId held, const std::optional<RayHit>& aimed);

    // The first mark starts a new box, and the second ends it. Gives what to tell the player.
    std::string mark(const Bindings& keys);

    void outline(DebugLines& lines) const;
    BoxFacts facts() const;

    // Gives the command to send, which is empty if the choice needs none.
    std::string carry_out(BoxChoice choice);

private:
    std::string size() const;

    RegistryPtr blocks_;
    StateId held_ = air;
    std::optional<RayHit> aimed_;
    std::optional<BlockPos> first_;
    std::optional<BlockPos> second_;
};

} // namespace farvox::client
