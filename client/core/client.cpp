#include "client/core/client.hpp"

#include "common/base/profiler.hpp"

#include <algorithm>
#include <utility>

namespace farvox::client {
namespace {

// A player's inputs go out once a tick, and a bot's every other tick.
constexpr size_t inputs_per_tick = steps_per_second / ticks_per_second;

} // namespace

Client::Game::Game(message::Welcome welcomed, Catalogue catalogue, const ClientOptions& options, TimePoint now)
    : welcome(std::move(welcomed)), world(std::move(catalogue), options.record_changes, options.max_world_bytes),
      self(welcome, options.is_level_with_server ? now + step_duration : now),
      entities(world.catalogue().entity_kinds, world.catalogue().items->items().size()),
      view{block_at(welcome.body.position), options.view.clamped(welcome.max_view)}, clock_read_at(now) {}

Client::Client(std::unique_ptr<ClientLink> link, ClientOptions options)
    : link_(std::move(link)), options_(std::move(options)) {}

bool Client::service(TimePoint now, bool is_seldom) {
    const profiler::Scope scope("network");
    real_now_ = now;
    now_ = world_time(now);
    pieces_this_service_ = 0;
    size_t messages = 0;
    const auto is_spent = [&] {
        return pieces_this_service_ >= limits::pieces_per_service || messages >= limits::messages_per_service;
    };
    for (; !is_spent(); ++messages) {
        std::optional<LinkEvent> event = link_->poll(now);
        if (!event) {
            break;
        }
        if (event->kind == LinkEvent::Kind::connected) {
            join(event->key);
        } else if (event->kind == LinkEvent::Kind::closed) {
            close(event->reason, std::move(event->text));
        } else if (const Result<> received = closed_ ? Result<>() : receive(event->bytes); !received) {
            close(CloseReason::bad_message, "the server sent something wrong: " + received.error().message);
        }
    }

    if (phase() == Phase::playing) {
        if (view_budget_.update(game_->world.held_bytes(), now)) {
            send(Channel::world, message::SetView{view_budget_.fit(options_.view)});
        }
        finish_digs();
        game_->self.advance(now_, game_->world);
        const bool may_wait = options_.is_bot && !is_seldom && !options_.is_level_with_server;
        if (game_->self.unsent_inputs() >= inputs_per_tick * (may_wait ? 2 : 1)) {
            send_inputs();
        }
    }
    link_->flush();
    return is_spent();
}

void Client::join(const PublicKey& server_key) {
    server_key_ = server_key;
    if (!options_.cache_folder.empty()) {
        kept_catalogue_ = asset_cache_.emplace(options_.cache_folder, server_key).catalogue();
    }
    const std::optional<AssetHash> catalogue =
        kept_catalogue_ ? std::optional(hash_asset(*kept_catalogue_)) : std::nullopt;
    message::Join request{options_.name,   options_.view,     options_.is_bot, !options_.cache_folder.empty(),
                          options_.outfit, options_.password, catalogue,       options_.shows_forms};
    if (!options_.installed_catalogue.empty()) {
        request.installed_catalogue = hash_asset(options_.installed_catalogue);
    }
    request.token = options_.token;
    request.voucher = options_.voucher;
    request.session = options_.session;
    request.arrival = options_.arrival;
    send(Channel::world, request);
}

void Client::leave() {
    awaits_successor_ = false;
    close(CloseReason::left, "you left the game");
}

void Client::close(CloseReason reason, std::string text) {
    if (!std::exchange(closed_, true)) {
        closure_ = {reason, std::move(text)};
        link_->close(reason);
    }
}

Phase Client::phase() const {
    if (closed_) {
        return awaits_successor_ ? Phase::rejoining : Phase::closed;
    }
    if (game_) {
        return Phase::playing;
    }
    return server_key_ ? Phase::joining : Phase::connecting;
}

Client::Game& Client::game() {
    FARVOX_ASSERT(game_);
    return *game_;
}

const Client::Game& Client::game() const {
    FARVOX_ASSERT(game_);
    return *game_;
}

ViewProgress Client::progress() const {
    return game().view_granted ? world().progress(view()) : ViewProgress();
}

void Client::set_view(const ViewSettings& view) {
    if (view != options_.view) {
        options_.view = view;
        send(Channel::world, message::SetView{view_budget_.fit(view)});
    }
}

void Client::want_assets(std::span<const AssetId> assets) {
    message::WantAssets want;
    for (const AssetId& asset : assets) {
        game().downloads.expect(asset);
        want.hashes.push_back(asset.hash);
        if (want.hashes.size() == limits::keys_per_message || &asset == &assets.back()) {
            send(Channel::world, std::exchange(want, {}));
        }
    }
}

void Client::want_map(std::span<const ColumnKey> columns) {
    message::WantMap want;
    for (const ColumnKey key : columns) {
        if (game().open_map_tiles.insert(key).second) {
            want.columns.push_back({key});
        }
    }
    if (!want.columns.empty()) {
        send(Channel::world, want);
    }
}

void Client::ask_for_pause(bool wanted) {
    if (std::exchange(wants_pause_, wanted) != wanted) {
        send(Channel::world, message::Pause{wanted});
    }
}

void Client::set_outfit(const Outfit& outfit) {
    if (std::exchange(options_.outfit, outfit) != outfit) {
        send(Channel::world, message::SetOutfit{outfit});
    }
}

void Client::send(Channel channel, const ClientMessage& message) {
    link_->send(channel, encode_transient(message));
}

void Client::send_inputs() {
    game().self.take_inputs(std::get<message::Inputs>(inputs_));
    send(Channel::motion, inputs_);
}

std::vector<ClientEvent> Client::take_events() {
    std::vector<ClientEvent> events(std::move_iterator(events_.begin()), std::move_iterator(events_.end()));
    events_.clear();
    return events;
}

void Client::push_event(ClientEvent event) {
    if (events_.size() >= limits::client_events) {
        // Half go at a time, so that a client whose events nobody takes pays little for each.
        size_t to_drop = limits::client_events / 2;
        for (const bool any_kind : {false, true}) {
            std::erase_if(events_, [&](const ClientEvent& old) {
                const bool drop = to_drop > 0 && (any_kind || std::holds_alternative<event::BlockChanged>(old));
                to_drop -= drop ? 1 : 0;
                return drop;
            });
        }
    }
    events_.push_back(std::move(event));
}

} // namespace farvox::client
