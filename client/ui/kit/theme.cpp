#include "client/ui/kit/theme.hpp"

#include "client/ui/kit/carved_font.hpp"
#include "common/base/files.hpp"
#include "common/base/limits.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <filesystem>

namespace farvox::client::ui {
namespace {

// Sizes are given for a window that just holds this much.
constexpr float reference_width = 1200;
constexpr float reference_height = 720;
constexpr float min_scale = 0.5F;
constexpr float max_scale = 4;
constexpr float scale_steps = 8; // so that dragging a window's edge seldom rebuilds the fonts

constexpr float body_pixels = 22;
constexpr float heading_pixels = 32;
constexpr float title_pixels = 60;
constexpr float debug_pixels = 15;
constexpr float min_legible_pixels = 12;

// Pairs of first and last characters.
constexpr std::array<ImWchar, 15> text_characters{0x0020, 0x024F, // Latin
                                                  0x0370, 0x052F, // Greek and Cyrillic
                                                  0x1E00, 0x1FFF, // more accented Latin and Greek
                                                  0x2010, 0x2027, // dashes and quotes
                                                  0x20AC, 0x20AC, // euro
                                                  0x2190, 0x2193, // arrows
                                                  0x2212, 0x2212, // minus
                                                  0};
constexpr std::array<ImWchar, 9> heading_characters{0x0020, 0x017F, 0x0386, 0x03CE, 0x0400, 0x045F, 0x2010, 0x2027, 0};
constexpr std::array<ImWchar, 5> title_characters{0x0020, 0x00FF, 0x2026, 0x2026, 0};
constexpr std::array<ImWchar, 3> ellipsis_only{0x2026, 0x2026, 0};

std::string bold_font_path() {
    return std::filesystem::path(Theme::font_path()).replace_filename("Inter-Bold.otf").string();
}

void add_font(std::string& file, float pixels, const ImWchar* characters) {
    ImFontConfig config;
    config.FontDataOwnedByAtlas = false;
    config.OversampleH = pixels < heading_pixels ? 2 : 1;
    ImGui::GetIO().Fonts->AddFontFromMemoryTTF(file.data(), static_cast<int>(file.size()),
                                               std::round(std::max(pixels, min_legible_pixels)), &config, characters);
}

ImGuiStyle game_style(float scale) {
    ImGuiStyle style;
    style.WindowPadding = {26, 24};
    style.FramePadding = {14, 9};
    style.ItemSpacing = {10, 10};
    style.CellPadding = {10, 3};
    style.ScrollbarRounding = 0;
    style.GrabMinSize = 16;
    style.ScrollbarSize = 10;
    style.WindowBorderSize = 0;
    style.PopupBorderSize = 0;
    style.ScaleAllSizes(scale);

    const auto paint = [&](ImU32 colour, std::initializer_list<ImGuiCol> parts) {
        for (const ImGuiCol part : parts) {
            style.Colors[part] = ImGui::ColorConvertU32ToFloat4(colour);
        }
    };
    paint(colour::text, {ImGuiCol_Text});
    paint(colour::muted, {ImGuiCol_TextDisabled});
    paint(colour::panel, {ImGuiCol_WindowBg});
    paint(colour::note, {ImGuiCol_PopupBg});
    paint(colour::well, {ImGuiCol_FrameBg, ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive});
    paint(colour::control, {ImGuiCol_Button, ImGuiCol_ScrollbarGrab, ImGuiCol_Separator});
    paint(colour::control_bright, {ImGuiCol_ButtonHovered, ImGuiCol_ButtonActive, ImGuiCol_TextSelectedBg,
                                   ImGuiCol_ScrollbarGrabHovered, ImGuiCol_ScrollbarGrabActive});
    paint(colour::accent, {ImGuiCol_SliderGrab, ImGuiCol_PlotHistogram, ImGuiCol_NavHighlight});
    paint(colour::accent_bright, {ImGuiCol_SliderGrabActive});
    paint(colour::well, {ImGuiCol_ScrollbarBg});
    return style;
}

} // namespace

ImFont* font(Font which) {
    return ImGui::GetIO().Fonts->Fonts[static_cast<int>(which)];
}

Result<std::unique_ptr<Theme>> Theme::create() {
    Result<std::string> body = read_file(font_path(), limits::font_file_bytes);
    Result<std::string> bold = read_file(bold_font_path(), limits::font_file_bytes);
    if (!body || !bold) {
        return fail("{}; install the Inter font (fonts-inter)", (body ? bold : body).error().message);
    }
    return std::unique_ptr<Theme>(new Theme(std::move(*body), std::move(*bold)));
}

Theme::Theme(std::string body_font, std::string bold_font)
    : body_font_(std::move(body_font)), bold_font_(std::move(bold_font)), body_stack_(font_path()),
      bold_stack_(bold_font_path()) {
    ImGui::CreateContext();
    ImGui::GetIO().UserData = &glyphs_;
    ImGui::GetIO().IniFilename = nullptr;
    ImGui::GetIO().LogFilename = nullptr;
}

Theme::~Theme() {
    ImGui::DestroyContext();
}

std::string Theme::font_path() {
    return shared_path(FARVOX_FONT_FOLDER "/Inter-Medium.otf").string();
}

bool Theme::fit(ImVec2 window_pixels, float user_scale) {
    ImGui::GetIO().DisplaySize = window_pixels;

    const float fitting = std::min(window_pixels.x / reference_width, window_pixels.y / reference_height);
    const float scale = std::clamp(std::round(fitting * user_scale * scale_steps) / scale_steps, min_scale, max_scale);
    if (scale == scale_) {
        return false;
    }
    scale_ = scale;
    ImGui::GetStyle() = game_style(scale);

    // In the order of Font.
    ImGui::GetIO().Fonts->Clear();
    glyphs_.reserve_room(*ImGui::GetIO().Fonts, std::max(body_pixels * scale, min_legible_pixels));
    add_font(body_font_, body_pixels * scale, text_characters.data());
    add_font(bold_font_, heading_pixels * scale, heading_characters.data());
    add_font(bold_font_, heading_pixels * scale, ellipsis_only.data());
    add_font(body_font_, debug_pixels * scale, text_characters.data());
    add_font(bold_font_, title_pixels * scale, title_characters.data());
    carve_font(*ImGui::GetIO().Fonts, *font(Font::carved), std::round(heading_pixels * scale));
    glyphs_.serve(*font(Font::body), body_stack_);
    glyphs_.serve(*font(Font::heading), bold_stack_);
    glyphs_.serve(*font(Font::debug), body_stack_);
    return true;
}

DebugStyle::DebugStyle() : game_style_(ImGui::GetStyle()) {
    ImGuiStyle style;
    style.WindowPadding = {6, 5};
    style.FramePadding = {4, 2};
    style.ItemSpacing = {6, 3};
    style.CellPadding = {5, 0};
    style.WindowRounding = 3;
    style.Colors[ImGuiCol_WindowBg].w = 0.82F;
    style.ScaleAllSizes(std::max(1.0F, font(Font::debug)->FontSize / debug_pixels));
    ImGui::GetStyle() = style;
    ImGui::PushFont(font(Font::debug));
}

DebugStyle::~DebugStyle() {
    ImGui::PopFont();
    ImGui::GetStyle() = game_style_;
}

} // namespace farvox::client::ui
