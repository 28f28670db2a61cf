// The fonts, colours and sizes of the game's UI, and the compact style of the debug tools.
#pragma once

#include "common/base/result.hpp"

#include <imgui.h>

#include <cstdint>
#include <memory>
#include <string>

namespace farvox::client::ui {

namespace colour {
constexpr ImU32 text = IM_COL32(242, 245, 250, 255);
constexpr ImU32 muted = IM_COL32(160, 172, 192, 255);
constexpr ImU32 accent = IM_COL32(255, 190, 72, 255);
constexpr ImU32 accent_bright = IM_COL32(255, 210, 118, 255);
constexpr ImU32 on_accent = IM_COL32(36, 26, 8, 255);
constexpr ImU32 trouble = IM_COL32(255, 138, 122, 255);
constexpr ImU32 panel = IM_COL32(17, 22, 34, 240);
constexpr ImU32 veil = IM_COL32(10, 14, 24, 175); // behind text that lies over the world
constexpr ImU32 control = IM_COL32(44, 54, 76, 255);
constexpr ImU32 control_bright = IM_COL32(62, 76, 106, 255);
constexpr ImU32 well = IM_COL32(6, 9, 16, 200);
} // namespace colour

enum class Font : uint8_t { body, heading, logo, debug, title };

// Only the body and debug fonts have all the characters that the game shows.
ImFont* font(Font which);

// Owns the ImGui context. All of the UI works in the window's real pixels.
class Theme {
public:
    static Result<std::unique_ptr<Theme>> create();
    ~Theme();

    Theme(const Theme&) = delete;
    Theme& operator=(const Theme&) = delete;

    static std::string font_path();

    // Sizes the UI for a window. Call it between frames; it gives true when the fonts have been rebuilt.
    bool fit(ImVec2 window_pixels, float user_scale);

private:
    Theme(std::string body_font, std::string bold_font);

    std::string body_font_; // the bytes of the files
    std::string bold_font_;
    float scale_ = 0;
};

// Windows that begin during its life have the debug tools' style.
class DebugStyle {
public:
    DebugStyle();
    ~DebugStyle();

    DebugStyle(const DebugStyle&) = delete;
    DebugStyle& operator=(const DebugStyle&) = delete;

private:
    ImGuiStyle game_style_;
};

} // namespace farvox::client::ui
