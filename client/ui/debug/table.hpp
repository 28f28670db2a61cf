// Lines and tables of formatted text, for the debug windows.
#pragma once

#include <fmt/core.h>
#include <imgui.h>

#include <initializer_list>
#include <string>

namespace farvox::client::ui {

template <typename... Args>
void line(fmt::format_string<Args...> format, Args&&... args) {
    ImGui::TextUnformatted(fmt::format(format, std::forward<Args>(args)...).c_str());
}

class Table {
public:
    explicit Table(std::initializer_list<const char*> headings)
        : visible_(ImGui::BeginTable(*headings.begin(), static_cast<int>(headings.size()),
                                     ImGuiTableFlags_RowBg | ImGuiTableFlags_SizingFixedFit)) {
        for (const char* heading : headings) {
            if (visible_ && ImGui::TableNextColumn()) {
                ImGui::TextDisabled("%s", heading);
            }
        }
    }

    ~Table() {
        if (visible_) {
            ImGui::EndTable();
        }
    }

    Table(const Table&) = delete;
    Table& operator=(const Table&) = delete;

    template <typename... Cells>
    void row(const Cells&... cells) {
        if (visible_) {
            ((ImGui::TableNextColumn(), line("{}", cells)), ...);
        }
    }

private:
    bool visible_;
};

} // namespace farvox::client::ui
