// A bot's life, its events and its waits. The other verbs are in verbs/.

#include "client/bot/conversions.hpp"
#include "client/bot/driver.hpp"
#include "protocol/net/invitation.hpp"

namespace farvox::bot {
namespace {

// Adds each of the client's events to a list.
struct Translator {
    const Client& client;
    std::vector<Event>& events;

    void operator()(const event::Answer& /*answer*/) {} // The verbs return these.
    void operator()(const event::Sound& /*sound*/) {}
    void operator()(const event::Particles& /*burst*/) {}
    void operator()(const event::HitLanded& /*hit*/) {}
    void operator()(const event::Turned& /*turned*/) {}
    void operator()(const event::Chat& chat) {
        events.push_back({.player = chat.from, .text = chat.text, .is_private = chat.is_private});
    }
    void operator()(const event::FormOpened& form) { events.push_back({.kind = Event::Kind::form, .text = form.name}); }
    void operator()(const event::Joined& joined) { events.push_back({Event::Kind::join, joined.player.name}); }
    void operator()(const event::Left& left) { events.push_back({Event::Kind::leave, left.player.name}); }

    void operator()(const event::BlockChanged& changed) {
        const std::string& state = client.world().registry()[changed.after].text;
        events.push_back({.kind = Event::Kind::block, .text = state, .cell = to_cell(changed.pos)});
    }

    void operator()(const event::Hurt& hurt) {
        const Event::Kind kind = hurt.died ? Event::Kind::death : Event::Kind::damage;
        events.push_back({.kind = kind, .text = hurt.cause, .amount = hurt.died ? 0 : hurt.health});
    }

    void operator()(const event::Gained& gained) {
        const std::string& item = client.items()[gained.items.item].name;
        events.push_back({.kind = Event::Kind::item, .text = item, .amount = gained.items.count});
    }
};

} // namespace

Bot::Bot(const std::string& address, Options options) {
    std::unique_ptr<Connection> connection = connect_over_network(address, options);
    driver_ = std::make_unique<Driver>(std::move(connection), clock_now, without_secret(address), std::move(options));
}

Bot::Bot(std::unique_ptr<Driver> driver) : driver_(std::move(driver)) {}

Bot::~Bot() = default;

void Bot::close() {
    driver_->close();
}

const std::string& Bot::name() const {
    return driver_->options().name;
}

const std::string& Bot::public_key() const {
    return driver_->public_key();
}

std::string Bot::mode() const {
    return driver_->with_client(
        [](Client& client) { return client.welcome().mode == GameMode::survival ? "survival" : "creative"; });
}

Stats Bot::stats() const {
    return driver_->with_client([](Client& client) {
        const LinkStats link = client.link_stats();
        return Stats{.round_trip_ms = link.round_trip_ms,
                     .bytes_sent = link.bytes_sent,
                     .bytes_received = link.bytes_received,
                     .columns = client.world().columns().size(),
                     .corrections = client.self().corrections()};
    });
}

std::vector<Event> Bot::events(Seconds timeout) {
    std::vector<Event> events;
    const auto gather = [&](Client& client) {
        for (const ClientEvent& happened : client.take_events()) {
            std::visit(Translator{client, events}, happened);
        }
        if (client.phase() == Phase::closed && driver_->mark_end_reported()) {
            events.push_back({.kind = Event::Kind::disconnect, .text = std::string(name_of(client.closure().reason))});
        }
        return !events.empty();
    };
    try {
        driver_->wait(gather, timeout);
    } catch (const Disconnected& end) { // after close() there is no client left to ask
        if (!driver_->mark_end_reported()) {
            throw;
        }
        events.push_back({.kind = Event::Kind::disconnect, .text = end.reason()});
    }
    return events;
}

void Bot::wait_for(Cell cell, Timeout timeout) {
    const BlockPos pos = to_block_in_world(cell);
    driver_->require([&](Client& client) { return client.world().block(pos).has_value(); },
                     driver_->deadline(timeout, text_of(cell) + " to load; it must be within the bot's view"));
}

void Bot::wait_for_view(Timeout timeout) {
    driver_->require([](Client& client) { return client.progress().complete(); },
                     driver_->deadline(timeout, "the whole view to load"));
}

void Bot::wait_saved(Timeout timeout) {
    driver_->require([](Client& client) { return client.all_saved(); },
                     driver_->deadline(timeout, "the server to save the edits"));
}

} // namespace farvox::bot
