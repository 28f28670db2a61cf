#include "client/ui/screens/sign_editor.hpp"

#include "client/ui/kit/widgets.hpp"
#include "common/base/text.hpp"

#include <utility>

namespace farvox::client::ui {

void SignEditor::open(std::string_view text) {
    const std::vector<std::string_view> lines = split(text, '\n');
    for (size_t line = 0; line < lines_.size(); ++line) {
        lines_[line] = line < lines.size() ? lines[line] : "";
    }
    line_to_focus_ = 0;
}

SignEditor::Choice SignEditor::draw() {
    dim_background();
    const Panel panel("sign", em(20));
    heading("Write on the sign");

    bool save = false;
    const std::optional<size_t> focus = std::exchange(line_to_focus_, std::nullopt);
    for (size_t line = 0; line < lines_.size(); ++line) {
        if (focus == line) {
            ImGui::SetKeyboardFocusHere();
        }
        ImGui::PushID(static_cast<int>(line));
        if (text_field("##line", "", lines_[line], limits::sign_line_characters)) {
            line_to_focus_ = line + 1;
            save = line + 1 == lines_.size();
        }
        ImGui::PopID();
    }

    ImGui::Spacing();
    save = main_button("Done", share_of_line(2)) || save;
    ImGui::SameLine();
    if (button("Cancel")) {
        return Choice::cancel;
    }
    return save ? Choice::save : Choice::none;
}

std::string SignEditor::text() const {
    std::string text;
    for (const std::string& line : lines_) {
        text += line + '\n';
    }
    return text.erase(text.find_last_not_of('\n') + 1);
}

} // namespace farvox::client::ui
