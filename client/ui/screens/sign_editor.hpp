// The panel in which a sign's text is written.
#pragma once

#include "common/base/limits.hpp"

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace farvox::client::ui {

class SignEditor {
public:
    enum class Choice : uint8_t { none, save, cancel };

    void open(std::string_view text);
    Choice draw();

    // The lines joined by '\n', without empty ones at the end.
    std::string text() const;

private:
    std::array<std::string, limits::sign_lines> lines_;
    std::optional<size_t> line_to_focus_;
};

} // namespace farvox::client::ui
