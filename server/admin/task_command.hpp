// Adapts a command whose work is one of the editor's tasks.
#pragma once

#include "server/admin/commands.hpp"
#include "server/game/game.hpp"

namespace farvox::server {

using NewTask = Result<std::unique_ptr<Task>>;

inline Order order_of(const CommandCall& call) {
    return {call.caller.name, std::string(call.line)};
}

template <NewTask (*make)(const CommandCall&)>
void as_task(const CommandCall& call) {
    NewTask task = make(call);
    if (!task) {
        call.reply(task.error());
        return;
    }
    call.game.editor().submit(order_of(call), *std::move(task), [reply = call.reply](const Result<TaskReport>& report) {
        reply(report ? Result<std::string>(report->answer) : report.error());
    });
}

} // namespace farvox::server
