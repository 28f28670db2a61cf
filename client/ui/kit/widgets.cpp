#include "client/ui/kit/widgets.hpp"

#include "client/ui/kit/skin.hpp"
#include "client/ui/kit/text_lines.hpp"
#include "common/base/text.hpp"

#include <glm/common.hpp>

#include <algorithm>
#include <cfloat>

namespace farvox::client::ui {
namespace {

constexpr size_t max_bytes_per_character = 4;
constexpr float tooltip_width_em = 19;

void begin_panel(const char* id, float width, float top, float pivot_y) {
    const glm::vec2 screen = screen_size();
    const float margin = em(0.4F);
    const float fitted_width = std::min(width, screen.x - 2 * margin);
    const float max_height = (screen.y - top - margin) / (1 - pivot_y);

    ImGui::SetNextWindowPos({screen.x / 2, top}, ImGuiCond_Always, {0.5F, pivot_y});
    ImGui::SetNextWindowSizeConstraints({fitted_width, 0}, {fitted_width, max_height});
    ImGui::Begin(id, nullptr,
                 ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_AlwaysAutoResize);
    dress_window();
}

// ImGui lays it out and takes the click, but draws nothing of it.
bool plank_button(const char* label, float width, ImU32 plain, ImU32 bright, ImU32 ink) {
    for (const ImGuiCol part : {ImGuiCol_Button, ImGuiCol_ButtonHovered, ImGuiCol_ButtonActive, ImGuiCol_Text}) {
        ImGui::PushStyleColor(part, IM_COL32_BLACK_TRANS);
    }
    const bool pressed = ImGui::Button(label, {width, 0});
    ImGui::PopStyleColor(4);

    const Rect rect{from_imgui(ImGui::GetItemRectMin()), from_imgui(ImGui::GetItemRectSize())};
    const bool is_down = ImGui::IsItemActive() && ImGui::IsItemHovered();
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    (is_down ? paint_sunken : paint_raised)(canvas, rect.corner, rect.size,
                                            ImGui::GetColorU32(ImGui::IsItemHovered() ? bright : plain));
    const std::string_view text(label);
    Lettering{ImGui::GetFont(), ImGui::GetFontSize()}.paint(canvas, text.substr(0, text.find("##")),
                                                            rect.moved({0, is_down ? 0 : -std::floor(art_pixel() / 2)}),
                                                            ImGui::GetColorU32(ink), 0.5F);
    return pressed;
}

float width_or_rest(float width) {
    return width > 0 ? width : ImGui::GetContentRegionAvail().x;
}

// The bytes that the first `count` characters take.
size_t prefix_bytes(std::string_view text, size_t count) {
    std::string_view rest = text;
    for (size_t taken = 0; taken < count && !rest.empty(); ++taken) {
        take_character(rest);
    }
    return text.size() - rest.size();
}

int keep_within_limit(ImGuiInputTextCallbackData* field) {
    const size_t max_characters = *static_cast<const size_t*>(field->UserData);
    const int kept = static_cast<int>(prefix_bytes(field->Buf, max_characters));
    if (kept < field->BufTextLen) {
        field->DeleteChars(kept, field->BufTextLen - kept);
    }
    return 0;
}

bool edit_text(const char* id, const char* hint, std::string& text, size_t max_characters, ImGuiInputTextFlags flags) {
    std::string buffer = text;
    buffer.resize((max_characters + 1) * max_bytes_per_character);
    load_glyphs(*ImGui::GetFont(), text);
    ImGui::InputTextWithHint(id, hint, buffer.data(), buffer.size() + 1, flags | ImGuiInputTextFlags_CallbackEdit,
                             keep_within_limit, &max_characters);
    paint_outline(*ImGui::GetWindowDrawList(), from_imgui(ImGui::GetItemRectMin()),
                  from_imgui(ImGui::GetItemRectSize()), ImGui::IsItemActive() ? colour::accent : colour::control);
    text = buffer.substr(0, buffer.find('\0'));
    return ImGui::IsItemDeactivated() && ImGui::IsKeyPressed(ImGui::GetKeyIndex(ImGuiKey_Enter));
}

} // namespace

float em(float count) {
    return font(Font::body)->FontSize * count;
}

glm::vec2 screen_size() {
    return from_imgui(ImGui::GetIO().DisplaySize);
}

ImU32 faded(ImU32 colour, float opacity) {
    const auto alpha = static_cast<float>(colour >> IM_COL32_A_SHIFT) * std::clamp(opacity, 0.0F, 1.0F);
    return (colour & ~IM_COL32_A_MASK) | static_cast<ImU32>(alpha) << IM_COL32_A_SHIFT;
}

Panel::Panel(const char* id, float width) {
    begin_panel(id, width, screen_size().y / 2, 0.5F);
}

Panel::Panel(const char* id, float width, float top) {
    begin_panel(id, width, top, 0);
}

Panel::~Panel() {
    ImGui::End();
}

void heading(std::string_view text) {
    ImGui::PushFont(Lettering::for_text(text, Font::heading).face);
    paragraph(text, colour::heading);
    ImGui::PopFont();
}

Tooltip::Tooltip() {
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {em(0.6F), em(0.4F)});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, em(0.15F)});
    ImGui::BeginTooltip();
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    canvas.PushClipRectFullScreen();
    paint_outline(canvas, from_imgui(ImGui::GetWindowPos()) - art_pixel(),
                  from_imgui(ImGui::GetWindowSize()) + 2 * art_pixel(), shaded(colour::accent, -0.35F));
    canvas.PopClipRect();
    ImGui::PushTextWrapPos(em(tooltip_width_em));
}

Tooltip::~Tooltip() {
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
    ImGui::PopStyleVar(2);
}

void Tooltip::line(std::string_view text, ImU32 colour) const {
    if (!text.empty()) {
        load_glyphs(*ImGui::GetFont(), text);
        ImGui::PushStyleColor(ImGuiCol_Text, colour);
        ImGui::TextUnformatted(text.data(), text.data() + text.size());
        ImGui::PopStyleColor();
    }
}

void paragraph(std::string_view text, ImU32 colour) {
    // Most of a long chat is scrolled out of sight, and may have more characters than there is room for.
    if (measure_glyphs(*ImGui::GetFont(), text) &&
        ImGui::IsRectVisible(ImGui::CalcTextSize(text.data(), text.data() + text.size(), false, share_of_line(1)))) {
        load_glyphs(*ImGui::GetFont(), text);
    }
    ImGui::PushStyleColor(ImGuiCol_Text, colour);
    ImGui::PushTextWrapPos();
    ImGui::TextUnformatted(text.empty() ? "" : text.data(), text.empty() ? nullptr : text.data() + text.size());
    ImGui::PopTextWrapPos();
    ImGui::PopStyleColor();
}

bool button(const char* label, float width) {
    return plank_button(label, width_or_rest(width), colour::control, colour::control_bright, colour::text);
}

bool main_button(const char* label, float width) {
    return plank_button(label, width_or_rest(width), colour::accent, colour::accent_bright, colour::on_accent);
}

float share_of_line(int count) {
    const float gaps = ImGui::GetStyle().ItemSpacing.x * static_cast<float>(count - 1);
    return std::max((ImGui::GetContentRegionAvail().x - gaps) / static_cast<float>(count), 1.0F);
}

void card(const Card& text, float buttons_width, const std::function<void()>& buttons) {
    paint_sunken(*ImGui::GetWindowDrawList(), from_imgui(ImGui::GetCursorScreenPos()), {share_of_line(1), em(3.1F)},
                 colour::well);
    ImGui::BeginChild("card", {0, em(3.1F)}, false, ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);

    const glm::vec2 corner = from_imgui(ImGui::GetWindowPos());
    const glm::vec2 size = from_imgui(ImGui::GetWindowSize());
    const float margin = em(0.6F);
    const ImVec4 room{corner.x, corner.y, corner.x + size.x - buttons_width - 2 * margin, corner.y + size.y};
    const auto write = [&](std::string_view line, float y, ImU32 colour) {
        load_glyphs(*ImGui::GetFont(), line);
        ImGui::GetWindowDrawList()->AddText(nullptr, 0, {corner.x + margin, corner.y + y}, colour, line.begin(),
                                            line.end(), 0, &room);
    };
    write(text.title, em(0.45F), colour::text);
    write(text.detail, em(1.6F), text.detail_colour);

    ImGui::SetCursorPos({size.x - buttons_width - margin, (size.y - ImGui::GetFrameHeight()) / 2});
    buttons();
    ImGui::EndChild();
}

bool enter_pressed() {
    return !ImGui::GetIO().WantTextInput && ImGui::IsKeyPressed(ImGui::GetKeyIndex(ImGuiKey_Enter), false);
}

std::string pasted_text() {
    const bool is_pasted = ImGui::GetIO().KeyCtrl && ImGui::IsKeyPressed(ImGui::GetKeyIndex(ImGuiKey_V), false);
    const char* text = is_pasted ? ImGui::GetClipboardText() : nullptr;
    return text != nullptr ? text : "";
}

bool toggle(std::string_view label, bool& on) {
    const glm::vec2 corner = from_imgui(ImGui::GetCursorScreenPos());
    const glm::vec2 size{share_of_line(1), em()};
    ImGui::PushID(label.data(), label.data() + label.size());
    const bool pressed = ImGui::InvisibleButton("toggle", to_imgui(size));
    ImGui::PopID();
    on = on != pressed;

    const bool hovered = ImGui::IsItemHovered();
    const ImU32 on_colour = hovered ? colour::accent_bright : colour::accent;
    const ImU32 off_colour = hovered ? colour::control_bright : colour::control;
    const glm::vec2 end = corner + size;
    const glm::vec2 start{end.x - em(1.8F), corner.y};

    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    load_glyphs(*ImGui::GetFont(), label);
    canvas.AddText(to_imgui(corner), colour::text, label.data(), label.data() + label.size());
    paint_switch(canvas, start, end - start, on, on ? on_colour : off_colour);
    return pressed;
}

bool slider(const char* label, float& value, Range<float> range, std::string_view shown) {
    const glm::vec2 corner = from_imgui(ImGui::GetCursorScreenPos());
    const glm::vec2 size{share_of_line(1), em(1.9F)};
    const float radius = em(0.36F);
    const glm::vec2 start{corner.x + radius, corner.y + size.y - radius};
    const float length = std::max(size.x - 2 * radius, 1.0F);

    const float before = value;
    ImGui::InvisibleButton(label, to_imgui(size));
    if (ImGui::IsItemActive()) {
        value = glm::mix(range.min, range.max, std::clamp((ImGui::GetMousePos().x - start.x) / length, 0.0F, 1.0F));
    }

    const float share = (value - range.min) / (range.max - range.min);
    const bool lit = ImGui::IsItemHovered() || ImGui::IsItemActive();
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    canvas.AddText(to_imgui(corner), colour::text, label);
    canvas.AddText({corner.x + size.x - text_size(shown).x, corner.y}, colour::muted, shown.data(),
                   shown.data() + shown.size());
    paint_bar(canvas, {start - glm::vec2(0, radius / 2), {length, radius}}, share, colour::accent);
    paint_knob(canvas, start + glm::vec2(length * share, 0), radius, lit ? colour::accent_bright : colour::accent);
    return value != before;
}

bool text_field(const char* id, const char* hint, std::string& text, size_t max_characters, float width) {
    ImGui::SetNextItemWidth(width_or_rest(width));
    return edit_text(id, hint, text, max_characters, ImGuiInputTextFlags_None);
}

bool password_field(const char* id, std::string& text, size_t max_characters) {
    ImGui::SetNextItemWidth(width_or_rest(0));
    return edit_text(id, "Password", text, max_characters, ImGuiInputTextFlags_Password);
}

glm::vec2 text_size(std::string_view text, Font face) {
    ImFont& letters = *font(face);
    measure_glyphs(letters, text);
    if (text.empty()) {
        return {0, letters.FontSize};
    }
    return from_imgui(letters.CalcTextSizeA(letters.FontSize, FLT_MAX, 0, text.data(), text.data() + text.size()));
}

void paint_text(std::string_view text, Placement place, ImU32 colour, Font face) {
    const glm::vec2 corner = glm::floor(place.at - place.pivot * text_size(text, face));
    load_glyphs(*font(face), text);
    ImGui::GetBackgroundDrawList()->AddText(font(face), font(face)->FontSize, to_imgui(corner), colour, text.data(),
                                            text.data() + text.size());
}

void paint_label(std::string_view text, Placement place, float opacity, ImU32 colour) {
    if (text.empty() || opacity <= 0) {
        return;
    }
    const glm::vec2 size = text_size(text) + glm::vec2(em(0.8F), em(0.3F));
    const glm::vec2 corner = glm::floor(place.at - place.pivot * size);
    paint_plate(*ImGui::GetBackgroundDrawList(), corner, size, faded(colour::veil, opacity));
    paint_text(text, {corner + size / 2.0F}, faded(colour, opacity));
}

void paint_composition(std::string_view text, glm::vec2 cursor) {
    const glm::vec2 size = text_size(text);
    const glm::vec2 corner{std::floor(std::max(std::min(cursor.x, screen_size().x - size.x), 0.0F)), cursor.y};
    ImDrawList& canvas = *ImGui::GetForegroundDrawList();
    canvas.AddRectFilled(to_imgui(corner), to_imgui(corner + size), colour::panel);
    canvas.AddRectFilled({corner.x, corner.y + size.y}, to_imgui(corner + size + glm::vec2(0, art_pixel())),
                         colour::accent);
    Lettering().paint(canvas, text, {corner, size}, colour::accent_bright);
}

void dim_background() {
    ImGui::GetBackgroundDrawList()->AddRectFilled({0, 0}, ImGui::GetIO().DisplaySize, faded(colour::veil, 0.7F));
}

} // namespace farvox::client::ui
