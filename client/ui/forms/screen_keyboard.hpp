// Typing by gamepad. The keyboard is itself a form, made here rather than by a mod.
#pragma once

#include "client/core/mod_screens.hpp"

namespace farvox::client::ui {

class ScreenKeyboard {
public:
    // For a field or a number.
    ScreenKeyboard(const Widget& input, std::string text);

    const std::string& input_id() const { return input_.id; }
    const std::string& text() const { return text_; }
    const FormPtr& form() const { return form_; }

    // By the id of one of the form's buttons. True when the typing is done.
    bool press(std::string_view key);

private:
    void make_form();

    Widget input_;
    std::string text_;
    bool is_shifted_ = false;
    FormPtr form_;
};

} // namespace farvox::client::ui
