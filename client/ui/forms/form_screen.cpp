#include "client/ui/forms/form_screen.hpp"

#include <glm/common.hpp>

#include <algorithm>
#include <utility>

namespace farvox::client::ui {
namespace {

constexpr double reply_shown_s = 4;
constexpr double reply_fade_s = 0.4;
constexpr size_t reply_lines = 3;

} // namespace

FormIntent FormScreen::draw(const FormPtr& form, const FormSurroundings& around) {
    if (std::exchange(form_id_, form->id) != form->id || !view_) {
        view_.emplace();
        keyboard_.reset();
        reply_.clear();
    }
    if (keyboard_) {
        draw_keyboard(*form, around);
        return {};
    }
    FormIntent intent = view_->draw(form, around);
    if (const Widget* input = intent.typing ? find_widget(form->widgets, *intent.typing) : nullptr) {
        const auto* text = std::get_if<std::string>(&view_->entries().value(*input));
        keyboard_.emplace(*input, text != nullptr ? *text : "");
        keyboard_view_.emplace();
    }
    paint_reply();
    return intent;
}

void FormScreen::draw_keyboard(const Form& form, const FormSurroundings& around) {
    const FormIntent intent = keyboard_view_->draw(keyboard_->form(), around);
    const bool is_done = intent.answer && keyboard_->press(*intent.answer);
    if (const Widget* input = is_done ? find_widget(form.widgets, keyboard_->input_id()) : nullptr;
        input != nullptr && input->is_input()) {
        view_->entries().follow(form);
        view_->entries().enter_typed(*input, keyboard_->text(), ImGui::GetTime());
    }
    if (is_done || intent.closes) {
        keyboard_.reset();
    }
}

bool FormScreen::go_back() {
    return std::exchange(keyboard_, std::nullopt).has_value();
}

void FormScreen::show_reply(std::string text, bool is_refusal) {
    reply_ = std::move(text);
    is_refusal_ = is_refusal;
    replied_at_s_ = ImGui::GetTime();
}

// Under the form, or over its title where there is no room, so that no button moves or is covered.
void FormScreen::paint_reply() const {
    const auto opacity = static_cast<float>((replied_at_s_ + reply_shown_s - ImGui::GetTime()) / reply_fade_s);
    if (reply_.empty() || opacity <= 0) {
        return;
    }
    const Lettering letters;
    const Rect& panel = view_->panel();
    const glm::vec2 padding{em(0.7F), em(0.35F)};
    std::vector<std::string_view> lines = letters.wrap(reply_, panel.size.x - 2 * padding.x);
    lines.resize(std::min(lines.size(), reply_lines));
    float width = 0;
    for (const std::string_view line : lines) {
        width = std::max(width, letters.width(line));
    }
    const glm::vec2 size = glm::vec2(width, em() * static_cast<float>(lines.size())) + 2.0F * padding;
    const float below = panel.end().y + em(0.4F);
    const Rect plate{
        glm::floor(glm::vec2(panel.centre().x - size.x / 2, below + size.y <= screen_size().y ? below : em(0.2F))),
        size};

    ImDrawList& canvas = *ImGui::GetForegroundDrawList();
    fill(canvas, plate, faded(is_refusal_ ? colour::trouble : colour::accent, opacity));
    Rect room{plate.corner + padding, {width, em()}};
    for (const std::string_view line : lines) {
        letters.paint(canvas, line, room, faded(colour::on_accent, opacity), 0.5F);
        room.corner.y += em();
    }
}

} // namespace farvox::client::ui
