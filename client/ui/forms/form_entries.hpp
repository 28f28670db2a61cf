// What the player has entered in a form, kept through its updates.
#pragma once

#include "protocol/wire/forms.hpp"

namespace farvox::client::ui {

class FormEntries {
public:
    // An entry stays unless the server has set that input anew, or it no longer fits.
    void follow(const Form& form);

    const WidgetValue& value(const Widget& input) const { return entries_.at(input.id).value; }

    // Passed over unless the input takes it. `now_s` is on any steady clock.
    void enter(const Widget& input, const WidgetValue& value, double now_s);

    // A number becomes the nearest that the input takes. True if the input now holds just what was typed.
    bool enter_typed(const Widget& input, const std::string& text, double now_s);

    WidgetValues values() const;

    // An input that notifies, once its change is due: at once for a click, and after a pause in typing or dragging.
    std::optional<std::string> take_notice(double now_s);
    void drop_notices();

private:
    struct Entry {
        WidgetValue value;
        uint32_t value_revision = 0;
        std::optional<double> notice_due_s;
    };

    std::map<std::string, Entry, std::less<>> entries_;
};

} // namespace farvox::client::ui
