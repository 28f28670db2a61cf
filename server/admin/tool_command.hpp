// For a command whose work is one of the building tools.
#pragma once

#include "server/admin/command.hpp"
#include "server/toolbox/toolbox.hpp"

namespace farvox::server {

// The tool's answer is the command's.
inline Result<AnswersLater> use_tool(Toolbox& tools, const Call& call, ToolOrder order, ClipboardPtr pasted = nullptr) {
    const Player* player = call.caller.is_console() ? nullptr : tools.find_player(call.caller.name);
    if (player == nullptr && call.caller.role != Role::admin) {
        return fail(ErrorCode::not_allowed, "{} is for players who are on the server", call.command);
    }
    tools.use(player, call.caller.name, {std::move(order), std::string(call.line), std::move(pasted)},
              [reply = call.reply](const ToolAnswer& answer) {
                  reply(answer.outcome == Outcome::accepted ? Answer(answer.text) : Error{answer.text});
              });
    return AnswersLater();
}

} // namespace farvox::server
