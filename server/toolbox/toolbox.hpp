// The building tools: takes an order from a command or a client, holds it to its player's rights, and has it carried
// out.
#pragma once

#include "server/editing/editor.hpp"
#include "server/toolbox/tool_task.hpp"
#include "server/toolbox/tree_brush.hpp"

namespace farvox::server {

struct ToolRequest {
    ToolOrder order;
    std::string command;    // as it was typed, if it was
    ClipboardPtr clipboard; // to paste, if not the player's own
    OperationId stroke = 0; // an earlier answer's operation, to be undone together with this
    std::function<void(int percent, TimePoint now)> on_progress;
};

struct ToolAnswer {
    Outcome outcome = Outcome::accepted;
    std::string text;
    ToolReport report;
    OperationId operation = 0;
    ClipboardPtr copied;
};

class Toolbox {
public:
    using Done = std::function<void(ToolAnswer)>;

    // `quota` is in blocks an hour. With 0, builders have only undo and redo.
    Toolbox(PermitParts parts, Editor& editor, TreeKinds trees, int64_t quota);
    Toolbox(const Toolbox&) = delete;
    Toolbox& operator=(const Toolbox&) = delete;

    // A null `player` has the rights of the console. Calls `done` once, as Editor::submit does.
    void use(const Player* player, const std::string& actor, ToolRequest request, Done done);

    // The refusal that use() would give at once, for the order's size or the player's role or mode.
    std::optional<ToolAnswer> refusal_of(const Player* player, const ToolOrder& order);

    void set_limits(int64_t quota, int32_t max_view) {
        quota_.resize(quota);
        parts_.max_view = max_view;
    }

    std::string describe_quota(const Player* player) const;

    // For a command's mix or brush. Each is new, and a run repeats them.
    uint32_t next_seed() { return ++seeds_; }

    const Player* find_player(std::string_view name) const { return parts_.players.find(name); }
    std::vector<std::string> tree_kinds() const { return trees_.names(); }
    Clipboards& clipboards() { return clipboards_; }

private:
    std::unique_ptr<Task> make_task(const ToolOrder& order, const ToolUsePtr& use);

    PermitParts parts_;
    Editor& editor_;
    TreeKinds trees_;
    Quota quota_;
    Clipboards clipboards_;
    uint32_t seeds_ = 0;
};

} // namespace farvox::server
