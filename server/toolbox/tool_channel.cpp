#include "server/toolbox/tool_channel.hpp"

namespace farvox::server {
namespace {

constexpr Duration progress_interval = std::chrono::milliseconds(200);

// After the ground under players' feet, and before the rest of their view.
constexpr Priority coding_priority = ground_priority + 1;

ToolAnswer failure(const Error& error) {
    return {Outcome::failed, error.message};
}

message::Answer answer_to(RequestId id, const ToolAnswer& answer) {
    return {id, answer.outcome, answer.text.substr(0, limits::server_text_bytes), answer.report};
}

std::optional<BlueprintId> blueprint_in(const message::UseTool& use) {
    const auto* paste = use.order ? std::get_if<order::Paste>(&*use.order) : nullptr;
    return paste != nullptr ? paste->blueprint : std::nullopt;
}

} // namespace

ToolChannel::ToolChannel(Toolbox& toolbox, Players& players, const BlockRegistry& blocks, Jobs& jobs,
                         WhenSaved when_saved)
    : toolbox_(toolbox), players_(players), blocks_(blocks), jobs_(jobs), when_saved_(std::move(when_saved)) {}

void ToolChannel::receive(Player& player, const message::UseTool& use, TimePoint now) {
    const Asker asker{player.peer, player.info.id};
    Session& session = sessions_[player.peer];
    session.player = player.info.id;
    std::optional<ToolAnswer> refusal = ToolAnswer{Outcome::too_fast};
    if (session.requests.size() < limits::waiting_tools && player.edit_rate.take(now)) {
        refusal = use.order ? toolbox_.refusal_of(&player, *use.order) : failure({"this server has no such tool"});
    }
    if (refusal) {
        send(asker, answer_to(use.id, *refusal));
        return;
    }
    session.requests.push_back(use);
    session.progress_told_at = now;
    if (session.requests.size() == 1) {
        serve(asker);
    }
}

void ToolChannel::receive(const Player& player, const message::BlueprintPart& part) {
    const Asker asker{player.peer, player.info.id};
    Session* session = find(asker);
    if (session == nullptr || !session->upload || session->requests.front().id != part.id) {
        return;
    }
    if (const Result<> room = make_room(*session, part.data.size()); !room) {
        finish(asker, failure(room.error()));
        return;
    }
    Bytes& upload = *session->upload;
    upload.insert(upload.end(), part.data.begin(), part.data.end());
    if (upload.size() < blueprint_in(session->requests.front()).value_or(BlueprintId()).size) {
        send(asker, message::WantBlueprint{part.id});
    } else {
        decode(asker, *session);
    }
}

void ToolChannel::receive(const Player& player, const message::WantBlueprint& want) {
    const Asker asker{player.peer, player.info.id};
    if (Session* session = find(asker);
        session != nullptr && session->download && session->requests.front().id == want.id) {
        send_part(asker, *session);
    }
}

ToolChannel::Session* ToolChannel::find(Asker asker) {
    const auto found = sessions_.find(asker.peer);
    return found != sessions_.end() && found->second.player == asker.player ? &found->second : nullptr;
}

// Starts on the first request.
void ToolChannel::serve(Asker asker) {
    Session& session = *find(asker);
    const std::optional<BlueprintId> blueprint = blueprint_in(session.requests.front());
    ClipboardPtr known =
        blueprint ? toolbox_.clipboards().find(players_.find(asker.peer)->info.name, *blueprint) : nullptr;
    if (blueprint && !known) {
        session.upload.emplace();
        send(asker, message::WantBlueprint{session.requests.front().id});
    } else {
        run(asker, std::move(known));
    }
}

void ToolChannel::run(Asker asker, ClipboardPtr clipboard) {
    Session& session = *find(asker);
    const message::UseTool& use = session.requests.front();
    FARVOX_ASSERT(use.order.has_value());
    const Brush* brush = std::get_if<Brush>(&*use.order);
    const auto on_progress = [this, asker, id = use.id](int percent, TimePoint now) {
        if (Session* asking = find(asker); asking != nullptr && now - asking->progress_told_at >= progress_interval) {
            asking->progress_told_at = now;
            send(asker, message::ToolProgress{id, static_cast<uint8_t>(percent)});
        }
    };
    const auto on_done = [this, asker, is_brush = brush != nullptr, download = use.download](ToolAnswer answer) {
        Session* asking = find(asker);
        if (asking == nullptr) {
            return;
        }
        if (is_brush && answer.operation != 0) {
            asking->stroke = answer.operation;
        }
        if (download && answer.copied) {
            encode(asker, *asking, std::move(answer));
        } else {
            finish(asker, answer);
        }
    };
    session.stroke = brush != nullptr && brush->continues ? session.stroke : 0;
    const Player* player = players_.find(asker.peer);
    toolbox_.use(player, player->info.name, {*use.order, "", std::move(clipboard), session.stroke, on_progress},
                 on_done);
}

void ToolChannel::decode(Asker asker, Session& session) {
    const BlueprintId id = blueprint_in(session.requests.front()).value_or(BlueprintId());
    const auto work = [bytes = share(std::exchange(session.upload, std::nullopt).value_or(Bytes())), id,
                       &blocks = blocks_]() -> Result<ClipboardPtr> {
        if (BlueprintId::of(*bytes) != id) {
            return fail("the blueprint does not have the size and the hash that were announced");
        }
        const Blueprint blueprint = FARVOX_TRY(decode_blueprint(*bytes));
        return std::make_shared<const Clipboard>(clipboard_of(blueprint, blocks));
    };
    session.coding = jobs_.submit(coding_priority, work, [this, asker, id](const Result<ClipboardPtr>& decoded) {
        if (!decoded) {
            finish(asker, failure(decoded.error()));
            return;
        }
        toolbox_.clipboards().put(players_.find(asker.peer)->info.name, *decoded);
        if ((*decoded)->unknown_names.empty()) { // A mod may bring those blocks before the next paste.
            toolbox_.clipboards().identify(*decoded, id);
        }
        run(asker, *decoded);
    });
}

void ToolChannel::encode(Asker asker, Session& session, ToolAnswer answer) {
    const auto work = [copied = answer.copied, &blocks = blocks_] {
        return encode_blueprint(blueprint_of(*copied, blocks));
    };
    session.coding =
        jobs_.submit(coding_priority, work, [this, asker, answer = std::move(answer)](Result<Bytes> encoded) {
            Session& asking = *find(asker);
            if (const Result<> room = encoded ? make_room(asking, encoded->size()) : encoded.error(); !room) {
                finish(asker, failure(room.error()));
                return;
            }
            toolbox_.clipboards().identify(answer.copied, BlueprintId::of(*encoded));
            asking.download = {.bytes = *std::move(encoded), .answer = {answer.outcome, answer.text, answer.report}};
            send_part(asker, asking);
        });
}

void ToolChannel::send_part(Asker asker, Session& session) {
    FARVOX_ASSERT(session.download.has_value());
    Download& download = *session.download;
    send(asker, message::BlueprintPart::next(session.requests.front().id, download.bytes, download.sent));
    if (download.sent == download.bytes.size()) {
        finish(asker, std::exchange(download.answer, {})); // which ends the download
    }
}

// Answers the first request, and goes on to the next without waiting for the disk.
void ToolChannel::finish(Asker asker, const ToolAnswer& answer) {
    Session& session = *find(asker);
    message::Answer reply = answer_to(session.requests.front().id, answer);
    session.requests.pop_front();
    session.upload.reset();
    session.download.reset();
    session.travelling_bytes = 0;
    if (answer.report.changed == 0) {
        send(asker, reply);
    } else {
        when_saved_([this, asker, reply = std::move(reply)](const Result<>& saved) {
            send(asker,
                 saved ? reply
                       : message::Answer{reply.id, Outcome::cannot_save,
                                         "that is in effect for now, but the server cannot save it", reply.report});
        });
    }
    if (!session.requests.empty()) {
        serve(asker);
    }
}

Result<> ToolChannel::make_room(Session& session, size_t bytes) {
    size_t all = bytes;
    for (const auto& [peer, each] : sessions_) {
        all += each.travelling_bytes;
    }
    if (all > limits::travelling_blueprint_bytes) {
        return fail("too many blueprints are on their way to and from this server; try again in a moment");
    }
    session.travelling_bytes += bytes;
    return {};
}

void ToolChannel::send(Asker asker, const ServerMessage& message) {
    if (const Player* player = players_.find(asker.peer); player != nullptr && player->info.id == asker.player) {
        players_.send(*player, Channel::world, message);
    }
}

} // namespace farvox::server
