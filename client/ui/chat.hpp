// The chat: recent lines over the world, and while it is open the whole log and a line to type in.
#pragma once

#include "client/ui/completion.hpp"

#include <cstdint>
#include <deque>
#include <optional>
#include <string>

struct ImGuiInputTextCallbackData;

namespace farvox::client::ui {

class Chat {
public:
    enum class Tone : uint8_t { speech, notice, trouble };

    void add(Tone tone, std::string text);

    // Starts a new line with `start` already typed.
    void open(std::string start);

    void draw_closed();

    // Gives the line when the player presses Enter. Tab completes the last word.
    std::optional<std::string> draw_open(const Vocabulary& vocabulary);

private:
    struct Line {
        Tone tone = Tone::speech;
        std::string text;
        double shown_at_s = 0;
    };

    static int on_edit(ImGuiInputTextCallbackData* field);
    void recall(ImGuiInputTextCallbackData& field);
    void complete(ImGuiInputTextCallbackData& field) const;
    void draw_log(float bottom);

    std::deque<Line> lines_;
    bool scroll_to_end_ = false;

    std::string draft_;
    const Vocabulary* vocabulary_ = nullptr; // during draw_open
    bool place_cursor_ = false;
    std::deque<std::string> sent_;
    size_t recalled_ = 0; // a place in sent_; its size stands for a new line
};

} // namespace farvox::client::ui
