// Words to and from the server: chat, commands and their answers, refusals, and the hints of a first run.
#pragma once

#include "client/app/services.hpp"
#include "client/core/session.hpp"
#include "client/ui/chat.hpp"

#include <set>

namespace farvox::client {

class Messenger {
public:
    Messenger(const Services& services, Session& session, const Catalogue& catalogue);

    ui::Chat& chat() { return chat_; }

    void report(const ClientEvent& event);

    // Its answer goes to the chat.
    void command(std::string text);

    // Gives true once the player has pressed Enter.
    bool draw_open_chat(std::span<const ui::Person> people);

    // One after the other, until the player has seen those of this mode once.
    void show_hints(bool survival);

private:
    void take_answer(const event::Answer& answer);

    Services services_;
    Session& session_;
    ui::Chat chat_;
    ui::Vocabulary vocabulary_;

    std::set<RequestId> typed_requests_;
    RequestId help_request_;

    size_t hints_shown_ = 0;
    double next_hint_at_s_ = 0;
};

} // namespace farvox::client
