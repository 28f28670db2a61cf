// Checks and small conversions for text that people type.
#pragma once

#include "common/base/result.hpp"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace farvox {

// Removes the first character from `text`, which must not be empty. Where it is not valid UTF-8, removes one byte and
// gives nothing.
std::optional<char32_t> take_character(std::string_view& text);

// Whether `text` is valid UTF-8 with no control characters and none that reorder or break a line.
bool is_plain_text(std::string_view text);

// `text` with each byte that is_plain_text would refuse written as \xNN.
std::string escape_controls(std::string_view text);

// A name is made of digits, `_`, `-`, and the letters of Latin (with Vietnamese), Greek, Cyrillic, Chinese, Japanese or
// Korean. It is judged as it is once composed.
Result<> check_player_name(std::string_view typed);

Result<> check_chat_text(std::string_view text);

// Lines are separated by '\n'. An empty text is a blank sign.
Result<> check_sign_text(std::string_view text);

// `name` composed and in lower case. Two players' names may not fold to the same text.
std::string fold_case(std::string_view name);

// The same text for names that a reader could take for each other, such as "mason" with a Latin and a Cyrillic a.
std::string look_of_name(std::string_view name);

// The pieces between separators, empty ones included.
std::vector<std::string_view> split(std::string_view text, char separator);

std::string_view trim(std::string_view text);

// The choice that `word` most likely misspells, if any is close.
std::optional<std::string_view> nearest_word(std::string_view word, const std::vector<std::string_view>& choices);

// "; did you mean 'that one'?" to end a message with, or nothing.
std::string did_you_mean(std::string_view word, const std::vector<std::string_view>& choices);

} // namespace farvox
