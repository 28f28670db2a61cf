// The form that one player has open, through its updates, and the judge of their answers to it.
//
// Updates and answers cross on the wire, so each update gets a revision, and an answer names the one that the player
// saw. It is stale if anything that they could have decided by has changed since: a price must not move under the
// pointer. Progress bars and `live` widgets do not count, or a form with a clock could never be answered.
#pragma once

#include "protocol/wire/form_messages.hpp"
#include "server/world/event_bus.hpp"

namespace farvox::server {

class OpenForm {
public:
    // It has passed check_form(), as has each update.
    OpenForm(uint32_t id, Form form);

    const Form& form() const { return form_; }

    // An input keeps what the player has entered, unless `next` gives it a value other than the last one known here.
    // False if the player would see no difference.
    bool update(Form next);

    // If it is sound, the form takes its values. Nothing changes otherwise.
    Verdict take_answer(const message::AnswerForm& answer);

    // Of every input.
    WidgetValues values() const;

private:
    void carry_value_over(Widget& input, uint32_t revision) const;

    Form form_;
    uint32_t steady_since_ = 1; // the oldest revision that an answer may name
};

} // namespace farvox::server
