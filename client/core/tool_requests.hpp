// What a client keeps for its open requests to the building tools: their progress, and the blueprints on their way.
#pragma once

#include "common/base/rate_limit.hpp"
#include "common/building/limits.hpp"
#include "protocol/wire/command_syntax.hpp"
#include "protocol/wire/tool_messages.hpp"

namespace farvox::client {

class ToolRequests {
public:
    void open(RequestId id, SharedBytes upload, bool downloads);
    void close(RequestId id, bool accepted);
    size_t open_count() const { return open_.size(); }

    // Each fails on what the request did not call for.
    Result<message::BlueprintPart> next_part(RequestId id);
    Result<bool> receive(const message::BlueprintPart& part); // whether more is to come
    void receive(const message::ToolProgress& progress);

    // From 0 to 1, of the oldest open request.
    std::optional<double> progress() const;

    SharedBytes take_blueprint(RequestId id);

    // False while another is open, or if the server would find it too soon.
    bool open_translation(RequestId id, TimePoint now);
    Result<> receive(const message::Translations& answer);
    std::optional<message::Translations> take_translations(RequestId id);

private:
    struct Open {
        SharedBytes upload;
        size_t sent = 0;
        std::optional<Bytes> download;
        uint8_t percent = 0;
    };

    std::map<RequestId, Open> open_;
    std::map<RequestId, SharedBytes> downloaded_; // the last limits::waiting_tools

    std::optional<RequestId> open_translation_;
    std::map<RequestId, message::Translations> translations_; // likewise
    RateLimit translation_pace_{limits::translations_per_second, limits::translation_burst * 0.9};
};

// What Brush::tree may name on a server with these commands.
std::vector<std::string> tree_kinds(std::span<const CommandSyntax> commands);

} // namespace farvox::client
