#include "client/bot/driver.hpp"

#include "client/bot/conversions.hpp"
#include "protocol/wire/form_limits.hpp"

#include <utility>

namespace farvox::bot {

using namespace client;

namespace {

constexpr Seconds waiting_slice{0.05};

// The network may bunch up what was sent evenly, so the bot keeps clear of the server's limits.
constexpr double rate_share = 0.95;
constexpr double burst_share = 0.5;

RateLimit pace_within(double per_second, double burst) {
    return {per_second * rate_share, burst * burst_share};
}

bool is_refusal(CloseReason reason) {
    return reason != CloseReason::no_answer && reason != CloseReason::connection_lost &&
           reason != CloseReason::changed_server_key && reason != CloseReason::left;
}

[[noreturn]] void time_out(const Deadline& deadline) {
    throw TimedOut("timed_out",
                   fmt::format("timed out after {:.4g} s waiting for {}", deadline.allowed.count(), deadline.awaited));
}

} // namespace

Driver::Driver(std::unique_ptr<Connection> connection, std::function<TimePoint()> clock, std::string_view server,
               Options options)
    : options_(std::move(options)), clock_(std::move(clock)), public_key_(connection->public_key()),
      edit_pace_(pace_within(limits::edits_per_second, limits::edit_burst)),
      chat_pace_(pace_within(limits::chat_lines_per_second, limits::chat_burst)),
      form_pace_(pace_within(limits::form_answers_per_second, limits::form_answer_burst)),
      connection_(std::move(connection)) {
    if (!wait([](Client& joining) { return joining.joined() && joining.progress().ground; }, options_.timeout)) {
        if (!with_client([](Client& joining) { return joining.server_key().has_value(); })) {
            throw Disconnected("no_answer", fmt::format("{}: {}", server, describe(CloseReason::no_answer)));
        }
        throw TimedOut("timed_out", fmt::format("timed out waiting for the ground from {}", server));
    }
}

std::unique_ptr<Bot> Driver::make_bot(std::unique_ptr<Driver> driver) {
    return std::unique_ptr<Bot>(new Bot(std::move(driver)));
}

void Driver::start_over(std::unique_ptr<Connection> connection, Options options) {
    options_ = std::move(options);
    begin_journey();
    seed_ = 0;
    end_reported_ = false;
    edit_pace_ = pace_within(limits::edits_per_second, limits::edit_burst);
    chat_pace_ = pace_within(limits::chat_lines_per_second, limits::chat_burst);
    form_pace_ = pace_within(limits::form_answers_per_second, limits::form_answer_burst);
    const std::scoped_lock lock(mutex_);
    connection_ = std::move(connection);
}

void Driver::with_open_client(const std::function<void(Client&)>& use) {
    connection()->with_client([&](Client& client) {
        throw_if_closed(client);
        note_visit(client);
        use(client);
    });
}

void Driver::with_any_client(const std::function<void(Client&)>& use) {
    std::unique_lock lock(mutex_);
    const std::shared_ptr<Connection> held = connection_;
    lock.unlock();
    if (held) {
        held->with_client(use);
    }
}

Deadline Driver::deadline(Timeout timeout, std::string awaited) const {
    check_timeout(timeout.value_or(options_.timeout));
    return {timeout.value_or(options_.timeout), std::move(awaited), now()};
}

bool Driver::wait(const Condition& done, Seconds timeout) {
    check_timeout(timeout);
    const std::shared_ptr<Connection> held = connection();
    for (const TimePoint start = now();;) {
        const Seconds left = timeout - (now() - start);
        if (held->wait(done, from_seconds(std::clamp(left, Seconds::zero(), waiting_slice).count()))) {
            return true;
        }
        held->with_client(throw_if_closed);
        if (left <= waiting_slice) {
            return false;
        }
        if (options_.while_waiting) {
            options_.while_waiting();
        }
    }
}

// A route was planned in a world that is no longer there.
void Driver::note_visit(const Client& client) {
    if (std::exchange(visit_, client.visit()) != client.visit()) {
        begin_journey();
    }
}

// What a verb has sent or read does not count with a new client, unless it has only waited for the same server.
void Driver::require(const Condition& done, const Deadline& deadline) {
    std::optional<uint32_t> visit;
    std::optional<PublicKey> awaited_server;
    const auto is_done = [&](Client& client) {
        note_visit(client);
        if (!visit) {
            visit = client.visit();
            awaited_server = client.phase() == Phase::rejoining ? client.server_key() : std::nullopt;
        } else if (visit != client.visit() && awaited_server != client.server_key()) {
            throw Refused(
                "interrupted",
                fmt::format("the bot has joined anew, while it waited for {}; look at what was done, and call it again",
                            deadline.awaited));
        }
        return done(client);
    };
    if (!wait(std::cref(is_done), std::max(deadline.left(now()), Seconds::zero()))) {
        time_out(deadline);
    }
}

void Driver::await_the_server(const Deadline& deadline) {
    const uint32_t input = with_client([](Client& client) { return client.self().next_input(); });
    require([&](Client& client) { return client.self().has_confirmed(input); }, deadline);
}

void Driver::pause(const Deadline& deadline) {
    connection()->with_client(throw_if_closed);
    if (deadline.left(now()) < Seconds::zero()) {
        time_out(deadline);
    }
    if (options_.while_waiting) {
        options_.while_waiting();
    }
}

bool Driver::may_send(Pace pace) {
    RateLimit& rate = pace == Pace::edit ? edit_pace_ : (pace == Pace::chat ? chat_pace_ : form_pace_);
    return !options_.paced || rate.take(now());
}

std::string Driver::request(Pace pace, std::string_view what, const Sender& send, Seconds work) {
    require([&](Client& client) { return client.phase() == Phase::playing && may_send(pace); },
            deadline({}, "its turn within the server's rate"));

    const RequestId id = with_client(send);
    std::optional<event::Answer> answer;
    require([&](Client& client) { return (answer = client.answer(id)).has_value(); },
            deadline(options_.timeout + work, "the server's answer"));
    if (answer->outcome != Outcome::accepted) {
        throw refusal(answer->outcome, what, answer->text);
    }
    return std::move(answer->text);
}

// Leaving also ends the waits of other threads. The last of them to let go of the connection closes the socket.
void Driver::close() {
    std::unique_lock lock(mutex_);
    const std::shared_ptr<Connection> held = std::move(connection_);
    lock.unlock();
    if (held) {
        held->with_client([](Client& client) { client.leave(); });
    }
}

void Driver::throw_if_closed(const Client& client) {
    if (client.phase() != Phase::closed) {
        return;
    }
    const Closure& closure = client.closure();
    if (!client.joined() && is_refusal(closure.reason)) {
        throw JoinRefused(name_of(closure.reason), closure.text);
    }
    throw Disconnected(name_of(closure.reason), closure.text);
}

std::shared_ptr<Connection> Driver::connection() {
    const std::scoped_lock lock(mutex_);
    if (!connection_) {
        throw Disconnected(name_of(CloseReason::left), "This bot has been closed.");
    }
    return connection_;
}

} // namespace farvox::bot
