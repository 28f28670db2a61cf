// What is left to read of a line that someone typed.
#pragma once

#include <string>
#include <string_view>

namespace farvox::server {

// Spaces part the words, except between quotes or square brackets. Nothing is copied, so the line must outlive it.
class Words {
public:
    explicit Words(std::string_view line) : rest_(line) { skip(0); }

    bool empty() const { return rest_.empty(); }

    // It never starts with a space.
    std::string_view rest() const { return rest_; }
    void skip(size_t bytes);

    // The next word, without its quotes or a comma after it.
    std::string_view take();
    std::string_view peek() const { return Words(*this).take(); }

    // Takes the next word if it is this one, in any letter case.
    bool take_if(std::string_view word);

    // All that is left. Quotes go only if one pair is around the whole.
    std::string_view take_rest();

private:
    std::string_view rest_;
};

// The length of the space at the start of `text`, or 0. Pasted text often has no-break spaces.
size_t space_at(std::string_view text);

// Likewise of a comma. Chinese and Japanese keyboards type their own.
size_t comma_at(std::string_view text);

// `word` with those keyboards' commas and colons as ASCII has them.
std::string with_plain_marks(std::string_view word);

} // namespace farvox::server
