// What a bot's verbs throw. A bad argument throws std::invalid_argument.
#pragma once

#include <farvox/records.hpp>

#include <stdexcept>
#include <string_view>

// Marks what the shared library exports.
#define FARVOX_API __attribute__((visibility("default")))

namespace farvox::bot {

// what() is a sentence for people, and reason() a stable name for programs.
class FARVOX_API Failure : public std::runtime_error {
public:
    Failure(std::string_view reason, const std::string& text) : std::runtime_error(text), reason_(reason) {}

    const std::string& reason() const { return reason_; }

private:
    std::string reason_;
};

// The server said no to a request, as with "out_of_reach". The connection is still good.
class FARVOX_API Refused : public Failure {
public:
    using Failure::Failure;
};

// Some of a batch of edits were refused, and the others were made. reason() is that of the first.
class FARVOX_API EditsRefused : public Refused {
public:
    using Reasons = std::vector<std::pair<Cell, std::string>>;

    EditsRefused(Reasons refused, const std::string& text)
        : Refused(refused.at(0).second, text), refused_(std::move(refused)) {}

    const Reasons& refused() const { return refused_; }

private:
    Reasons refused_;
};

// The bot cannot get where it was sent, as with "no_way". It stands still, and the connection is still good.
class FARVOX_API NoPath : public Failure {
public:
    using Failure::Failure;
};

// The connection could not be made or has ended, as with "no_answer" or "shutting_down".
class FARVOX_API Disconnected : public Failure {
public:
    using Failure::Failure;
};

// The server answered and did not let the bot in, as with "name_taken" or "server_full".
class FARVOX_API JoinRefused : public Disconnected {
public:
    using Disconnected::Disconnected;
};

class FARVOX_API TimedOut : public Failure {
public:
    using Failure::Failure;
};

} // namespace farvox::bot
