#include "client/core/tool_requests.hpp"

#include "common/building/limits.hpp"

namespace farvox::client {

void ToolRequests::open(RequestId id, SharedBytes upload, bool downloads) {
    open_[id] = {.upload = std::move(upload), .download = downloads ? std::optional(Bytes()) : std::nullopt};
}

void ToolRequests::close(RequestId id, bool accepted) {
    const auto closed = open_.extract(id);
    if (!closed || !accepted) {
        return;
    }
    if (std::optional<Bytes>& download = closed.mapped().download) {
        downloaded_[id] = share(*std::move(download));
    }
    if (downloaded_.size() > limits::waiting_tools) {
        downloaded_.erase(downloaded_.begin());
    }
}

Result<message::BlueprintPart> ToolRequests::next_part(RequestId id) {
    const auto found = open_.find(id);
    if (found == open_.end() || !found->second.upload || found->second.sent == found->second.upload->size()) {
        return fail("it asked for a blueprint that request {} does not have", id);
    }
    return message::BlueprintPart::next(id, *found->second.upload, found->second.sent);
}

Result<bool> ToolRequests::receive(const message::BlueprintPart& part) {
    const auto found = open_.find(part.id);
    Bytes* download = found != open_.end() && found->second.download ? &*found->second.download : nullptr;
    if (download == nullptr || download->size() + part.data.size() > part.size) {
        return fail("it sent more of a blueprint than request {} asked for", part.id);
    }
    download->insert(download->end(), part.data.begin(), part.data.end());
    return download->size() < part.size;
}

void ToolRequests::receive(const message::ToolProgress& progress) {
    if (const auto found = open_.find(progress.id); found != open_.end()) {
        found->second.percent = progress.percent;
    }
}

std::optional<double> ToolRequests::progress() const {
    return open_.empty() ? std::nullopt : std::optional(std::min(open_.begin()->second.percent / 100.0, 1.0));
}

SharedBytes ToolRequests::take_blueprint(RequestId id) {
    const auto taken = downloaded_.extract(id);
    return taken ? taken.mapped() : nullptr;
}

bool ToolRequests::open_translation(RequestId id, TimePoint now) {
    if (open_translation_ || !translation_pace_.take(now)) {
        return false;
    }
    open_translation_ = id;
    return true;
}

Result<> ToolRequests::receive(const message::Translations& answer) {
    if (std::exchange(open_translation_, std::nullopt) != answer.id) {
        return fail("it translated names for request {}, which asked for none", answer.id);
    }
    translations_[answer.id] = answer;
    if (translations_.size() > limits::waiting_tools) {
        translations_.erase(translations_.begin());
    }
    return {};
}

std::optional<message::Translations> ToolRequests::take_translations(RequestId id) {
    const auto taken = translations_.extract(id);
    return taken ? std::optional(std::move(taken.mapped())) : std::nullopt;
}

std::vector<std::string> tree_kinds(std::span<const CommandSyntax> commands) {
    for (const CommandSyntax& command : commands) {
        const auto kind = std::ranges::find(command.arguments, "TREE", &ArgumentSyntax::label);
        if (command.name == "brush" && kind != command.arguments.end()) {
            return kind->choices;
        }
    }
    return {};
}

} // namespace farvox::client
