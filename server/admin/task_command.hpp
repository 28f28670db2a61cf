// For a command whose work is one of the editor's tasks.
#pragma once

#include "server/admin/command.hpp"
#include "server/editing/editor.hpp"

namespace farvox::server {

inline TaskRequest request_of(const Call& call) {
    return {call.caller.name, std::string(call.line)};
}

// The task's report is the command's answer.
inline Result<AnswersLater> submit(Editor& editor, const Call& call, std::unique_ptr<Task> task) {
    editor.submit(request_of(call), std::move(task), [reply = call.reply](const Result<TaskReport>& report) {
        reply(report ? Answer(report->answer) : report.error());
    });
    return AnswersLater();
}

} // namespace farvox::server
