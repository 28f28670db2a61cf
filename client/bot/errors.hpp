// What a bot's verbs throw. A bad argument throws std::invalid_argument.
#pragma once

#include <stdexcept>
#include <string>

namespace farvox::bot {

// what() is a sentence for people, and reason() a stable name for programs.
class Failure : public std::runtime_error {
public:
    Failure(std::string_view reason, const std::string& text) : std::runtime_error(text), reason_(reason) {}

    const std::string& reason() const { return reason_; }

private:
    std::string reason_;
};

// The server said no to a request, as with "out_of_reach". The connection is still good.
class Refused : public Failure {
public:
    using Failure::Failure;
};

// The connection could not be made or has ended, as with "no_answer" or "shutting_down".
class Disconnected : public Failure {
public:
    using Failure::Failure;
};

// The server answered and did not let the bot in, as with "name_taken" or "server_full".
class JoinRefused : public Disconnected {
public:
    using Disconnected::Disconnected;
};

class TimedOut : public Failure {
public:
    using Failure::Failure;
};

} // namespace farvox::bot
