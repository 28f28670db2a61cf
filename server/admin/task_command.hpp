// For a command whose work is one of the editor's tasks.
#pragma once

#include "server/admin/command.hpp"
#include "server/editing/editor.hpp"

namespace farvox::server {

inline TaskRequest request_of(const Call& call) {
    return {call.caller.name, std::string(call.line)};
}

// The task's report is the command's answer.
inline void submit(Editor& editor, TaskRequest request, std::unique_ptr<Task> task, CommandReply reply) {
    editor.submit(std::move(request), std::move(task), [reply = std::move(reply)](const Result<TaskReport>& report) {
        reply(report ? Answer(report->answer) : report.error());
    });
}

inline Result<AnswersLater> submit(Editor& editor, const Call& call, std::unique_ptr<Task> task) {
    submit(editor, request_of(call), std::move(task), call.reply);
    return AnswersLater();
}

} // namespace farvox::server
