// The chat: recent lines over the world, and while it is open the whole log and a line to type in.
#pragma once

#include "client/play/chat.hpp"

#include <cstdint>
#include <deque>
#include <optional>
#include <string>

struct ImGuiInputTextCallbackData;

namespace farvox::client::ui {

class ChatBox {
public:
    // Starts a new line with `start` already typed.
    void open(std::string start);

    static void draw_closed(const ChatLog& log, TimePoint now);

    // Gives the line when the player presses Enter. Tab completes the last word, and then goes through its choices.
    std::optional<std::string> draw_open(const ChatLog& log, const Vocabulary& vocabulary);

private:
    // Of Tab through the choices of a word.
    struct Round {
        std::string typed;
        size_t turn = 0;
        std::string shown;
    };

    static int on_edit(ImGuiInputTextCallbackData* field);
    void recall(ImGuiInputTextCallbackData& field);
    void complete(ImGuiInputTextCallbackData& field);
    void draw_log(const ChatLog& log, float bottom);

    TimePoint newest_line_at_;
    bool scroll_to_end_ = false;

    std::string draft_;
    const Vocabulary* vocabulary_ = nullptr; // during draw_open
    std::optional<Round> round_;
    bool place_cursor_ = false;
    std::deque<std::string> sent_;
    size_t recalled_ = 0; // a place in sent_; its size stands for a new line
};

} // namespace farvox::client::ui
