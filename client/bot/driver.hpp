// Turns a session's state machine into calls that block, time out and throw.
#pragma once

#include "client/bot/bot.hpp"
#include "client/core/session.hpp"
#include "common/base/rate_limit.hpp"

namespace farvox::bot {

class Bot::Driver {
public:
    enum class RequestKind : uint8_t { edit, chat };

    Driver(const std::string& address, Options options);

    const Options& options() const { return options_; }
    const std::string& public_key() const { return public_key_; }

    // Runs `use` on the locked client.
    template <typename Use>
    auto with_client(const Use& use) {
        const std::shared_ptr<Session> held = session();
        const Session::Locked client = held->lock();
        throw_if_closed(*client);
        return use(*client);
    }

    // False if the time ran out.
    bool wait(const std::function<bool(Client&)>& done, Seconds timeout);

    // `what` completes "timed out waiting for".
    void require(const std::function<bool(Client&)>& done, Timeout timeout, std::string_view what);

    // Gives the text of an accepting answer. `what` completes "cannot".
    std::string request(RequestKind kind, std::string_view what, const std::function<RequestId(Client&)>& send);

    void close();

private:
    static void throw_if_closed(const Client& client);

    std::shared_ptr<Session> session();

    Options options_;
    std::string public_key_;

    // Used under the session's lock.
    RateLimit edit_pace_;
    RateLimit chat_pace_;

    std::mutex mutex_; // Guards the pointer; a waiting thread holds a copy.
    std::shared_ptr<Session> session_;
};

} // namespace farvox::bot
