// Turns a client's state machine into calls that block, time out and throw.
#pragma once

#include "client/bot/connection.hpp"
#include "common/base/rate_limit.hpp"

#include <farvox/bot.hpp>

#include <atomic>
#include <mutex>

namespace farvox::bot {

using namespace client;

class PictureSource;
struct Following;

// When a wait, or a run of them, gives up.
struct Deadline {
    Seconds allowed;
    std::string awaited; // Completes "timed out waiting for".
    TimePoint start;

    Seconds left(TimePoint now) const { return allowed - (now - start); }
};

class Driver {
public:
    enum class Pace : uint8_t { edit, chat, form };

    using Condition = std::function<bool(Client&)>;
    using Sender = std::function<RequestId(Client&)>;

    // Returns once the ground is loaded. `server` names it in errors.
    Driver(std::unique_ptr<Connection> connection, std::function<TimePoint()> clock, std::string_view server,
           Options options);

    static std::unique_ptr<Bot> make_bot(std::unique_ptr<Driver> driver);

    static Driver& of(Bot& bot) { return *bot.driver_; }

    // For a simulation that has gone back to a saved state, and its clock with it: the driver is as if it had just
    // joined, also if it was closed.
    void start_over(std::unique_ptr<Connection> connection, Options options);

    const Options& options() const { return options_; }
    const std::string& public_key() const { return public_key_; }
    TimePoint now() const { return clock_(); }

    // Runs `use` on the locked client.
    template <typename Function>
    auto with_client(const Function& use) {
        using Value = std::decay_t<std::invoke_result_t<Function, Client&>>;
        if constexpr (std::is_void_v<Value>) {
            with_open_client(std::cref(use));
        } else {
            std::optional<Value> value;
            with_open_client([&](Client& client) { value.emplace(use(client)); });
            return std::move(value).value();
        }
    }

    // As with_client, also once the connection has ended, and after close() not at all.
    void with_any_client(const std::function<void(Client&)>& use);

    Deadline deadline(Timeout timeout, std::string awaited) const;

    // `done` runs on the locked client. False if the time ran out.
    bool wait(const Condition& done, Seconds timeout);
    void require(const Condition& done, const Deadline& deadline);

    // Until the server has stepped the body with the keys and the look that are set now, and has said what came of it.
    void await_the_server(const Deadline& deadline);

    // For long work between waits: throws whatever a wait would.
    void pause(const Deadline& deadline);

    // Call with the client locked. True if one more request may be sent now, which is then counted.
    bool may_send(Pace pace);

    // Gives the text of an accepting answer. `what` completes "cannot". The server may take `work` longer than usual.
    std::string request(Pace pace, std::string_view what, const Sender& send, Seconds work = {});

    // A journey is over once a later one has begun.
    uint64_t begin_journey() { return ++journey_; }
    bool is_current(uint64_t journey) const { return journey_ == journey; }

    // Call both with the client locked. It is null once a later journey has begun.
    void note_following(std::shared_ptr<const Following> following) {
        following_ = {journey_.load(), std::move(following)};
    }
    std::shared_ptr<const Following> following() const {
        return is_current(following_.first) ? following_.second : nullptr;
    }

    // The server keeps one chest open for a player, so calls take turns. True if it is now the caller's.
    bool begin_chest_turn() { return !at_chest_.exchange(true); }
    void end_chest_turn() { at_chest_ = false; }

    uint32_t next_seed() { return ++seed_; }

    PictureSource& pictures();
    std::optional<std::span<const Asset>> assets_at_hand() { return connection()->assets_at_hand(); }

    // True only the first time.
    bool mark_end_reported() { return !end_reported_.exchange(true); }

    void close();

private:
    static void throw_if_closed(const Client& client);

    std::shared_ptr<Connection> connection();
    void note_visit(const Client& client);
    void with_open_client(const std::function<void(Client&)>& use);

    Options options_;
    std::function<TimePoint()> clock_;
    std::string public_key_;
    std::atomic<uint64_t> journey_ = 0;
    std::atomic<uint32_t> seed_ = 0;
    std::atomic<bool> at_chest_ = false;
    std::atomic<bool> end_reported_ = false;

    // Used with the client locked.
    uint32_t visit_ = 0;
    std::pair<uint64_t, std::shared_ptr<const Following>> following_; // after its journey's number
    RateLimit edit_pace_;
    RateLimit chat_pace_;
    RateLimit form_pace_;

    std::mutex mutex_; // Guards the pointer; a waiting thread holds a copy.
    std::shared_ptr<Connection> connection_;
    std::shared_ptr<PictureSource> pictures_; // from the first picture on
};

} // namespace farvox::bot
