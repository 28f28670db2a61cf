#include "common/formats/foreign_block_data.hpp"

#include "common/base/text.hpp"
#include "common/formats/limits.hpp"

#include <algorithm>

namespace farvox {
namespace {

using SignLines = std::vector<std::string>;

constexpr char32_t colour_code_mark = U'§';

// The bytes of as many characters as a sign's line holds.
size_t fitting_bytes(std::string_view line) {
    std::string_view rest = line;
    for (size_t count = 0; count < limits::sign_line_characters && !rest.empty(); ++count) {
        take_character(rest);
    }
    return line.size() - rest.size();
}

bool fits_a_sign(const SignLines& lines) {
    return lines.size() <= limits::sign_lines &&
           std::ranges::all_of(lines, [](const std::string& line) { return fitting_bytes(line) == line.size(); });
}

std::string join_lines(const SignLines& lines, char separator) {
    std::string text;
    for (const std::string& line : lines) {
        text.append(line).append(1, separator);
    }
    text.erase(text.find_last_not_of(separator) + 1);
    return text;
}

SignLines wrap_words(std::string_view text) {
    SignLines lines;
    while (!text.empty()) {
        size_t end = fitting_bytes(text);
        if (const size_t space = text.rfind(' ', end); end < text.size() && space != std::string_view::npos) {
            end = space;
        }
        lines.emplace_back(text.substr(0, end));
        text = trim(text.substr(end));
    }
    return lines;
}

} // namespace

FittedSign fit_sign(const ForeignBlockData& data) {
    SignLines lines = data.front_lines;
    if (data.back_lines != data.front_lines) {
        lines.insert(lines.end(), data.back_lines.begin(), data.back_lines.end());
    }
    std::ranges::transform(lines, lines.begin(), plain_foreign_text);
    if (!fits_a_sign(lines)) {
        std::ranges::transform(lines, lines.begin(), [](const std::string& line) { return std::string(trim(line)); });
        std::erase(lines, "");
    }
    if (!fits_a_sign(lines)) {
        lines = wrap_words(join_lines(lines, ' '));
    }
    const bool is_whole = lines.size() <= limits::sign_lines;
    lines.resize(std::min(lines.size(), limits::sign_lines));
    return {join_lines(lines, '\n'), is_whole};
}

std::string plain_foreign_text(std::string_view text) {
    std::string plain;
    while (!text.empty() && plain.size() < limits::foreign_text_bytes) {
        const std::string_view before = text;
        const std::optional<char32_t> character = take_character(text);
        const std::string_view bytes = before.substr(0, before.size() - text.size());
        if (character == colour_code_mark && !text.empty() && text.front() != ' ') {
            take_character(text);
        } else if (character == U'\n' || character == U'\t') {
            plain += ' ';
        } else if (is_plain_text(bytes)) {
            plain += bytes;
        }
    }
    return plain;
}

} // namespace farvox
