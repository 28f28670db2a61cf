// The client's requests to the building tools.

#include "client/core/client.hpp"
#include "common/building/limits.hpp"

namespace farvox::client {

RequestId Client::use_tool(ToolOrder order) {
    return send_tool(std::move(order), nullptr, false);
}

RequestId Client::copy(order::Copy copy) {
    return send_tool(copy, nullptr, true);
}

RequestId Client::paste(order::Paste paste, SharedBytes blueprint) {
    paste.blueprint = BlueprintId::of(*blueprint);
    return send_tool(paste, std::move(blueprint), false);
}

RequestId Client::send_tool(ToolOrder order, SharedBytes upload, bool download) {
    const RequestId id = ++last_request_;
    if (const Result<> checked = check_order(order, world().registry()); !checked) {
        deliver_answer({id, Outcome::failed, checked.error().message});
    } else if (tools_.open_count() >= limits::waiting_tools) {
        deliver_answer({id, Outcome::too_fast});
    } else if (open_request(id, false)) {
        tools_.open(id, std::move(upload), download);
        send_inputs();
        send(Channel::world, message::UseTool{id, std::move(order), download});
        link_->flush();
    }
    return id;
}

std::optional<RequestId> Client::translate(message::WantTranslation want) {
    if (!tools_.open_translation(last_request_ + 1, real_now_)) {
        return std::nullopt;
    }
    want.id = ++last_request_;
    send(Channel::world, want);
    link_->flush();
    return want.id;
}

Result<> Client::handle(const message::WantBlueprint& want) {
    const message::BlueprintPart part = FARVOX_TRY(tools_.next_part(want.id));
    send(Channel::world, part);
    return {};
}

Result<> Client::handle(const message::BlueprintPart& part) {
    if (const bool lacks_more = FARVOX_TRY(tools_.receive(part)); lacks_more) {
        send(Channel::world, message::WantBlueprint{part.id});
    }
    return {};
}

Result<> Client::handle(const message::ToolProgress& progress) {
    tools_.receive(progress);
    return {};
}

} // namespace farvox::client
