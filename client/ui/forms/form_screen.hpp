// The screen of a mod's form: the form, the keyboard for a gamepad, and what the server said to the last request.
#pragma once

#include "client/ui/forms/form_view.hpp"
#include "client/ui/forms/screen_keyboard.hpp"

namespace farvox::client::ui {

class FormScreen {
public:
    // Another form than the last starts afresh.
    FormIntent draw(const FormPtr& form, const FormSurroundings& around);

    // Of the form that was last drawn.
    WidgetValues values() { return view_->entries().values(); }

    void show_reply(std::string text, bool is_refusal);

    // Esc. False if it is for the form itself.
    bool go_back();

private:
    void draw_keyboard(const Form& form, const FormSurroundings& around);
    void paint_reply() const;

    uint32_t form_id_ = 0;
    std::optional<FormView> view_;
    std::optional<ScreenKeyboard> keyboard_;
    std::optional<FormView> keyboard_view_;

    std::string reply_;
    bool is_refusal_ = false;
    double replied_at_s_ = 0;
};

} // namespace farvox::client::ui
