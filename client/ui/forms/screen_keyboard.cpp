#include "client/ui/forms/screen_keyboard.hpp"

#include "common/base/text.hpp"

namespace farvox::client::ui {
namespace {

constexpr std::string_view lower_keys = "1234567890qwertyuiopasdfghjkl-zxcvbnm,._";
constexpr std::string_view upper_keys = "!?#%&*+=()QWERTYUIOPASDFGHJKL/ZXCVBNM:'@";
constexpr std::string_view number_keys = "789456123-0.";
constexpr size_t longest_number = 16;

std::vector<std::string_view> characters_of(std::string_view text) {
    std::vector<std::string_view> characters;
    while (!text.empty()) {
        const std::string_view before = text;
        take_character(text);
        characters.push_back(before.substr(0, before.size() - text.size()));
    }
    return characters;
}

} // namespace

ScreenKeyboard::ScreenKeyboard(const Widget& input, std::string text) : input_(input), text_(std::move(text)) {
    make_form();
}

// A character's key is named by its place, so that the focus stays on it through Shift.
void ScreenKeyboard::make_form() {
    const bool is_number = input_.kind == WidgetKind::number;
    Widget keys{.kind = WidgetKind::grid, .columns = static_cast<uint8_t>(is_number ? 3 : 10)};
    for (const char key : is_number ? number_keys : (is_shifted_ ? upper_keys : lower_keys)) {
        keys.children.push_back(
            {.kind = WidgetKind::button, .id = std::to_string(keys.children.size()), .text = {key}});
    }
    Widget others{.kind = WidgetKind::row};
    for (const char* name : {"Shift", "Space", "Delete", "Done"}) {
        if (!is_number || name[0] == 'D') {
            others.children.push_back({.kind = WidgetKind::button, .id = name, .text = name});
        }
    }
    others.children.back().primary = true;
    const std::string shown = input_.secret ? std::string(characters_of(text_).size(), '*') : text_;
    const Widget typed{.kind = WidgetKind::card, .children = {{.text = shown + "|"}}};
    form_ = std::make_shared<const Form>(
        Form{.title = input_.text.empty() ? input_.detail : input_.text, .widgets = {typed, keys, others}});
}

bool ScreenKeyboard::press(std::string_view key) {
    const std::vector<std::string_view> typed = characters_of(text_);
    const size_t most = input_.kind == WidgetKind::number ? longest_number : static_cast<size_t>(input_.max);
    if (key == "Done") {
        return true;
    }
    if (key == "Shift") {
        is_shifted_ = !is_shifted_;
    } else if (key == "Delete") {
        text_.resize(text_.size() - (typed.empty() ? 0 : typed.back().size()));
    } else if (typed.size() < most) {
        text_ += key == "Space" ? " " : find_widget(form_->widgets, key)->text;
    }
    make_form();
    return false;
}

} // namespace farvox::client::ui
