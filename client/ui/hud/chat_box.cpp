#include "client/ui/hud/chat_box.hpp"

#include "client/ui/hud/mod_hud_layout.hpp"
#include "client/ui/kit/skin.hpp"
#include "client/ui/kit/widgets.hpp"

#include <array>
#include <cfloat>

namespace farvox::client::ui {
namespace {

constexpr double linger_s = 10;
constexpr double line_fade_s = 1;
constexpr float width_em = 27;
constexpr float margin_em = 0.6F;
constexpr float padding_em = 0.4F;
constexpr float above_hotbar_em = 9; // with room for two lines of hints
constexpr size_t draft_bytes = 4 * limits::chat_characters;

// By ChatLine::Tone.
constexpr std::array tone_colours{colour::text, colour::accent_bright, colour::trouble, colour::good};

float chat_width() {
    return std::min(em(width_em), screen_size().x - em(2 * margin_em));
}

void begin_strip(const char* id, float bottom, float max_height) {
    ImGui::SetNextWindowPos({em(margin_em), bottom}, ImGuiCond_Always, {0, 1});
    ImGui::SetNextWindowSizeConstraints({chat_width(), 0}, {chat_width(), max_height});
    ImGui::Begin(id, nullptr,
                 ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_AlwaysAutoResize |
                     ImGuiWindowFlags_NoFocusOnAppearing);
}

void paint_completions(const std::vector<std::string_view>& words, float top) {
    std::string line = "Tab:";
    for (size_t index = 0; index < std::min(words.size(), limits::shown_completions); ++index) {
        line.append("  ").append(words[index]);
    }
    if (!words.empty()) {
        paint_label(words.size() > limits::shown_completions ? line + " …" : line, {{em(margin_em), top}, {0, 0}});
    }
}

} // namespace

void ChatBox::open(std::string start) {
    draft_ = std::move(start);
    round_.reset();
    recalled_ = sent_.size();
    place_cursor_ = true;
    scroll_to_end_ = true;
}

void ChatBox::draw_closed(const ChatLog& log, TimePoint now) {
    ImDrawList& canvas = *ImGui::GetBackgroundDrawList();
    const glm::vec2 padding{em(padding_em), em(0.1F)};
    const float wrap_width = chat_width() - 2 * padding.x;

    float bottom = screen_size().y - em(above_hotbar_em);
    for (auto line = log.rbegin(); line != log.rend(); ++line) {
        const auto opacity = static_cast<float>((linger_s - to_seconds(now - line->added_at)) / line_fade_s);
        if (opacity <= 0) {
            break;
        }
        measure_glyphs(*font(Font::body), line->text);
        const glm::vec2 size =
            from_imgui(font(Font::body)->CalcTextSizeA(em(), FLT_MAX, wrap_width, line->text.c_str())) + 2.0F * padding;
        const glm::vec2 corner{em(margin_em), bottom - size.y};
        if (corner.y < screen_size().y * left_lane_end && line != log.rbegin()) {
            break;
        }
        paint_plate(canvas, corner, size, faded(colour::veil, opacity));
        load_glyphs(*font(Font::body), line->text);
        canvas.AddText(font(Font::body), em(), to_imgui(corner + padding),
                       faded(tone_colours[static_cast<size_t>(line->tone)], opacity), line->text.c_str(), nullptr,
                       wrap_width);
        bottom = corner.y - em(0.1F);
    }
}

std::optional<std::string> ChatBox::draw_open(const ChatLog& log, const Vocabulary& vocabulary) {
    vocabulary_ = &vocabulary;
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, em(0.3F));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowMinSize, {0, 0});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
    const float bottom = screen_size().y - em(above_hotbar_em) + ImGui::GetFrameHeight();
    begin_strip("chat line", bottom, FLT_MAX);

    if (!ImGui::IsAnyItemActive()) {
        ImGui::SetWindowFocus(); // ImGui 1.90 gives the keyboard only within the window that has the focus
        ImGui::SetKeyboardFocusHere();
    }
    load_glyphs(*font(Font::body), draft_);
    draft_.resize(draft_bytes);
    ImGui::SetNextItemWidth(-1);
    const bool entered =
        ImGui::InputTextWithHint("##line", "Say something, or type /help", draft_.data(), draft_.size() + 1,
                                 ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_CallbackAlways |
                                     ImGuiInputTextFlags_CallbackHistory | ImGuiInputTextFlags_CallbackCompletion,
                                 on_edit, this);
    draft_ = draft_.substr(0, draft_.find('\0'));
    ImGui::End();

    const std::string usage = usage_hint(draft_, vocabulary);
    paint_label(usage, {{em(margin_em), bottom + em(0.15F)}, {0, 0}}, 1, colour::accent_bright);
    paint_completions(completions_of(round_ && round_->shown == draft_ ? round_->typed : draft_, vocabulary),
                      bottom + em(usage.empty() ? 0.15F : 1.6F));
    draw_log(log, bottom - ImGui::GetFrameHeight() - em(0.2F));
    ImGui::PopStyleVar(3);

    if (!entered) {
        return std::nullopt;
    }
    if (!draft_.empty() && (sent_.empty() || sent_.back() != draft_)) {
        sent_.push_back(draft_);
    }
    if (sent_.size() > limits::chat_log_lines) {
        sent_.pop_front();
    }
    return draft_;
}

void ChatBox::draw_log(const ChatLog& log, float bottom) {
    if (log.empty()) {
        return;
    }
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {em(padding_em), em(padding_em)});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, em(0.2F)});
    ImGui::SetNextWindowBgAlpha(0.75F);
    begin_strip("chat log", bottom, bottom * 0.8F);
    for (const ChatLine& line : log) {
        paragraph(line.text, tone_colours[static_cast<size_t>(line.tone)]);
    }
    if (std::exchange(newest_line_at_, log.back().added_at) != log.back().added_at || scroll_to_end_) {
        ImGui::SetScrollHereY(1);
        scroll_to_end_ = ImGui::IsWindowAppearing(); // its size is not known until its second frame
    }
    ImGui::End();
    ImGui::PopStyleVar(2);
}

int ChatBox::on_edit(ImGuiInputTextCallbackData* field) {
    ChatBox& chat = *static_cast<ChatBox*>(field->UserData);
    if (field->EventFlag == ImGuiInputTextFlags_CallbackHistory) {
        chat.recall(*field);
    } else if (field->EventFlag == ImGuiInputTextFlags_CallbackCompletion) {
        chat.complete(*field);
    } else if (chat.place_cursor_) {
        // ImGui selects a field's text on focus, and the first letter typed would replace the "/".
        field->CursorPos = field->SelectionStart = field->SelectionEnd = field->BufTextLen;
        chat.place_cursor_ = false;
    }
    return 0;
}

void ChatBox::complete(ImGuiInputTextCallbackData& field) {
    const std::string typed(field.Buf, field.CursorPos);
    std::string line = completed(typed, *vocabulary_);
    if (const bool goes_on = round_ && round_->shown == typed; goes_on || line == typed) {
        round_ = goes_on ? Round{round_->typed, round_->turn + 1} : Round{typed};
        line = round_->shown = completed_in_turn(round_->typed, round_->turn, *vocabulary_);
    }
    field.DeleteChars(0, field.CursorPos);
    field.InsertChars(0, line.c_str());
}

void ChatBox::recall(ImGuiInputTextCallbackData& field) {
    if (field.EventKey == ImGuiKey_UpArrow && recalled_ > 0) {
        --recalled_;
    } else if (field.EventKey == ImGuiKey_DownArrow && recalled_ < sent_.size()) {
        ++recalled_;
    } else {
        return;
    }
    field.DeleteChars(0, field.BufTextLen);
    field.InsertChars(0, recalled_ < sent_.size() ? sent_[recalled_].c_str() : "");
}

} // namespace farvox::client::ui
