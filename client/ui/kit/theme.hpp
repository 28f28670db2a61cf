// The fonts, colours and sizes of the game's UI, and the compact style of the debug tools.
#pragma once

#include "client/ui/kit/glyph_cache.hpp"
#include "common/base/result.hpp"

#include <imgui.h>

#include <cstdint>
#include <memory>
#include <string>

namespace farvox::client::ui {

namespace colour {
constexpr ImU32 text = IM_COL32(250, 240, 220, 255);
constexpr ImU32 heading = IM_COL32(255, 216, 140, 255);
constexpr ImU32 muted = IM_COL32(198, 176, 146, 255);
constexpr ImU32 accent = IM_COL32(255, 190, 72, 255);
constexpr ImU32 accent_bright = IM_COL32(255, 210, 118, 255);
constexpr ImU32 on_accent = IM_COL32(48, 28, 10, 255);
constexpr ImU32 trouble = IM_COL32(255, 138, 122, 255);
constexpr ImU32 good = IM_COL32(178, 220, 130, 255);
constexpr ImU32 panel = IM_COL32(40, 28, 24, 255);
constexpr ImU32 veil = IM_COL32(20, 13, 14, 175); // behind text that lies over the world
constexpr ImU32 control = IM_COL32(98, 66, 42, 255);
constexpr ImU32 control_bright = IM_COL32(132, 92, 54, 255);
constexpr ImU32 slot = IM_COL32(72, 56, 48, 255);
constexpr ImU32 well = IM_COL32(18, 12, 12, 200);
constexpr ImU32 note = IM_COL32(24, 16, 16, 248); // of a tooltip
} // namespace colour

enum class Font : uint8_t { body, heading, carved, debug, title };

// The body, heading and debug fonts gain characters through glyph_cache.hpp, and the other two have few. The carved one
// is as large as the heading's.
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

    GlyphCache& glyphs() { return glyphs_; }

private:
    Theme(std::string body_font, std::string bold_font);

    std::string body_font_; // the bytes of the files
    std::string bold_font_;
    FontStack body_stack_;
    FontStack bold_stack_;
    GlyphCache glyphs_;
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
