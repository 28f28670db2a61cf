#include "server/toolbox/toolbox.hpp"

#include "server/editing/revert_tasks.hpp"
#include "server/toolbox/order_text.hpp"
#include "server/toolbox/tool_tasks.hpp"

namespace farvox::server {

Toolbox::Toolbox(PermitParts parts, Editor& editor, TreeKinds trees, int64_t quota)
    : parts_(std::move(parts)), editor_(editor), trees_(trees), quota_(quota) {}

void Toolbox::use(const Player* player, const std::string& actor, ToolRequest request, Done done) {
    if (std::optional<ToolAnswer> refusal = refusal_of(player, request.order)) {
        done(*std::move(refusal));
        return;
    }
    const auto use =
        std::make_shared<ToolUse>(ToolUse{Permit(parts_, quota_, player, tool_name(request.order)), request.stroke,
                                          std::move(request.clipboard), std::move(request.on_progress)});
    const auto answer = [this, use, done = std::move(done)](const Result<TaskReport>& result) {
        ToolReport report = use->permit.report;
        report.changed = result ? result->changed_blocks : 0;
        report.quota_left = use->permit.quota_left(editor_.now());
        done(result ? ToolAnswer{Outcome::accepted, result->answer, report, use->operation, use->clipboard}
                    : ToolAnswer{use->permit.refusal(), result.error().message, report});
    };
    std::string command =
        request.command.empty() ? command_line(request.order, parts_.world.registry()) : std::move(request.command);
    editor_.submit({actor, std::move(command)}, make_task(request.order, use), answer);
}

std::optional<ToolAnswer> Toolbox::refusal_of(const Player* player, const ToolOrder& order) {
    Permit permit(parts_, quota_, player, tool_name(order));
    Result<> allowed = permit.check_rights();
    if (allowed) {
        allowed = check_order(order, parts_.world.registry());
    }
    if (allowed) {
        return std::nullopt;
    }
    return ToolAnswer{permit.refusal(), allowed.error().message, {.quota_left = permit.quota_left(editor_.now())}};
}

std::string Toolbox::describe_quota(const Player* player) const {
    if (player == nullptr || player->role >= Role::moderator) {
        return fmt::format("you have no quota; a builder's tools may change {} an hour", count_blocks(quota_.size()));
    }
    const Quota::Payer payer{player->key, player->ip};
    const auto minutes =
        std::chrono::ceil<std::chrono::minutes>(quota_.wait_for(payer, quota_.size(), editor_.now())).count();
    return fmt::format(
        "your tools may change {} of {}{}", quota_.left(payer, editor_.now()), count_blocks(quota_.size()),
        minutes == 0 ? "" : fmt::format("; all of it is back in {} minute{}", minutes, minutes == 1 ? "" : "s"));
}

std::unique_ptr<Task> Toolbox::make_task(const ToolOrder& order, const ToolUsePtr& use) {
    const auto make = [&]<typename Order>(const Order& each) {
        if constexpr (std::is_same_v<Order, order::Undo> || std::is_same_v<Order, order::Redo>) {
            constexpr bool redoes = std::is_same_v<Order, order::Redo>;
            return undo_task(
                {.redoes = redoes,
                 .vet = [this, use](Patch& patch) { return use->permit.vet_revert(patch, redoes, editor_.now()); },
                 .conclude =
                     [use](int64_t spared) {
                         use->permit.report.spared = spared;
                         return use->permit.remarks();
                     }});
        } else if constexpr (std::is_same_v<Order, order::Copy> || std::is_same_v<Order, order::Paste>) {
            return task_for(each, use, clipboards_);
        } else if constexpr (std::is_same_v<Order, Brush>) {
            return task_for(each, use, trees_);
        } else {
            return task_for(each, use);
        }
    };
    return std::visit(make, order);
}

} // namespace farvox::server
