// Words to and from the server: chat, commands and their answers, and refusals.
#pragma once

#include "client/core/session.hpp"
#include "client/play/completion.hpp"
#include "client/play/notice.hpp"
#include "client/play/person.hpp"

#include <deque>
#include <set>

namespace farvox::client {

struct ChatLine {
    enum class Tone : uint8_t { speech, notice, trouble, whisper };

    Tone tone = Tone::speech;
    std::string text;
    TimePoint added_at;
};

using ChatLog = std::deque<ChatLine>;

class Chat {
public:
    Chat(Session& session, const Catalogue& catalogue, Notice& notice);

    // What outlives a change of the catalogue.
    struct History {
        ChatLog log;
        std::set<RequestId> typed_requests;
    };
    History history() const { return {log_, typed_requests_}; }
    void resume(History history);

    const ChatLog& log() const { return log_; }
    void add(ChatLine::Tone tone, std::string text);

    void report(const ClientEvent& event);

    // What the server said just after the player's last death.
    std::span<const std::string> death_news() const { return death_news_; }

    // Says a typed line, or runs it if it starts with '/'. The answer goes to the log.
    void send(std::string_view typed);

    // The words that Tab completes to.
    const Vocabulary& vocabulary(std::span<const Person> people);

private:
    void take_answer(const event::Answer& answer);

    Session& session_;
    Notice& notice_;
    ChatLog log_;
    std::vector<std::string> death_news_;
    TimePoint death_news_until_;
    Client::CommandsPtr commands_; // which vocabulary_ refers to
    Vocabulary vocabulary_;
    std::set<RequestId> typed_requests_;
};

} // namespace farvox::client
