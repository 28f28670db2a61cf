#include "server/app/settings_file.hpp"

#include "common/base/system_failure.hpp"
#include "common/base/text.hpp"
#include "common/toml/toml_file.hpp"
#include "server/admin/parsing/values.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace farvox::server {
namespace {

Path path_in(const std::string& folder) {
    return Path(folder) / "server.toml";
}

bool is_missing(const Path& path) {
    std::error_code ignored;
    return std::filesystem::symlink_status(path, ignored).type() == std::filesystem::file_type::not_found;
}

std::optional<std::string> text_of_single(const toml::node& node) {
    if (const auto* number = node.as_integer()) {
        return std::to_string(number->get());
    }
    if (const auto* flag = node.as_boolean()) {
        return flag->get() ? "true" : "false";
    }
    if (const auto* time = node.as_time()) {
        return fmt::format("{:02}:{:02}", time->get().hour, time->get().minute);
    }
    return node.value_exact<std::string>();
}

// As the same value would be written after a flag.
std::optional<std::string> text_of_value(const toml::node& node) {
    if (!node.is_array()) {
        return text_of_single(node);
    }
    std::vector<std::string> items;
    for (const toml::node& item : *node.as_array()) {
        const std::optional<std::string> text = text_of_single(item);
        if (!text) {
            return std::nullopt;
        }
        items.push_back(*text);
    }
    return fmt::to_string(fmt::join(items, ","));
}

Result<> check_name(std::string_view name, const std::string& place) {
    std::vector<std::string_view> names;
    for (const Setting& setting : all_settings()) {
        names.push_back(setting.name);
    }
    if (std::ranges::find(names, name) != names.end()) {
        return {};
    }
    if (const std::optional<std::string_view> nearest = nearest_word(name, names)) {
        return fail(ErrorCode::bad_input, "{}: there is no setting \"{}\"; did you mean {}?", place, name, *nearest);
    }
    return fail(ErrorCode::bad_input, "{}: there is no setting \"{}\"; the settings are {}", place, name,
                fmt::join(names, ", "));
}

std::string example_of(const Setting& setting) {
    if (setting.default_text.empty()) {
        return std::string(setting.example);
    }
    const bool is_bare = setting.default_text == "false" || setting.default_text == "true" ||
                         setting.default_text.find_first_not_of("0123456789") == std::string_view::npos;
    return fmt::format("{0}{1}{0}", is_bare ? "" : "\"", setting.default_text);
}

// toml++ counts columns in characters, and does not count a byte-order mark.
size_t offset_of(std::string_view text, toml::source_position position) {
    constexpr std::string_view byte_order_mark = "\ufeff";
    const auto continues = [](char byte) { return (static_cast<uint8_t>(byte) & 0xC0) == 0x80; };
    size_t offset = text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0;
    for (toml::source_index line = 1; line < position.line; ++line) {
        offset = text.find('\n', offset) + 1;
    }
    for (toml::source_index column = 1; column < position.column && offset < text.size(); ++column) {
        while (++offset < text.size() && continues(text[offset])) {
        }
    }
    return offset;
}

// A number or a flag stays bare, as a person would write it.
std::string as_toml(std::string_view value) {
    const Result<int64_t> number = parse_integer(value, INT32_MIN, INT32_MAX);
    if (value == "true" || value == "false" || (number && std::to_string(*number) == value)) {
        return std::string(value);
    }
    std::string quoted = "\"";
    for (const char letter : value) {
        quoted.append(letter == '"' || letter == '\\' ? "\\" : "").push_back(letter);
    }
    return quoted + '"';
}

// In place of its value, or else of the comment that offers it, or else at the end.
std::string with_setting(std::string text, const toml::table& table, std::string_view name, std::string_view word) {
    if (const toml::node* value = table.get(name)) {
        const size_t begin = offset_of(text, value->source().begin);
        return text.replace(begin, offset_of(text, value->source().end) - begin, as_toml(word));
    }
    const std::string line = fmt::format("{} = {}", name, as_toml(word));
    if (const size_t before = text.find(fmt::format("\n#{} = ", name)); before != std::string::npos) {
        return text.replace(before + 1, text.find_first_of("\r\n", before + 1) - (before + 1), line);
    }
    return fmt::format("{}{}{}\n", text, text.empty() || text.ends_with('\n') ? "" : "\n", line);
}

} // namespace

Result<SettingValues> read_settings_file(const std::string& folder) {
    SettingValues values;
    const Path path = path_in(folder);
    if (is_missing(path)) {
        return values;
    }
    const toml::table table = FARVOX_TRY(read_toml(path, limits::settings_file_bytes));

    for (const auto& [key, node] : table) {
        const std::string place = fmt::format("{}:{}", path.string(), key.source().begin.line);
        FARVOX_TRY(check_name(key.str(), place));
        const std::optional<std::string> text = text_of_value(node);
        if (!text) {
            return fail(ErrorCode::bad_input, "{}: {}: write a whole number, true, false, or text in quotes", place,
                        key.str());
        }
        values[std::string(key.str())] = {*text, fmt::format("{}: {}", place, key.str())};
    }
    return values;
}

Result<> create_settings_file(const std::string& folder) {
    if (!is_missing(path_in(folder))) {
        return {};
    }
    std::string text = "# This world's settings, read when the server starts. Remove a line's # to set it.\n"
                       "# A flag (--max-players) beats the environment (FARVOX_MAX_PLAYERS), which beats this file.\n";
    for (const Setting& setting : all_settings()) {
        text += fmt::format("\n# {}.\n#{} = {}\n", setting.help, setting.name, example_of(setting));
    }
    FARVOX_TRY(write_file(path_in(folder), text));

    // It is where the password goes.
    using std::filesystem::perms;
    std::error_code ignored; // Some file systems have no modes.
    std::filesystem::permissions(path_in(folder), perms::owner_read | perms::owner_write, ignored);
    return {};
}

Result<> write_setting(const std::string& folder, std::string_view name, std::string_view word) {
    FARVOX_TRY(create_settings_file(folder));
    std::error_code error;
    const Path path = canonical(path_in(folder), error); // a link stays a link
    const std::filesystem::perms mode = error ? std::filesystem::perms() : status(path, error).permissions();
    if (error) {
        return system_failure("read", path_in(folder), error);
    }
    const std::string text = FARVOX_TRY(read_text_file(path, limits::settings_file_bytes));
    const toml::table table = FARVOX_TRY(parse_toml(path.string(), text));
    const std::string changed = with_setting(text, table, name, word);
    if (const Result<toml::table> read = parse_toml(path.string(), changed);
        !read || !read->contains(name) || text_of_value(*read->get(name)) != word) {
        return fail("cannot tell where {} goes in {}; set it there, and restart", name, path.string());
    }
    FARVOX_TRY(write_file(path, changed));
    permissions(path, mode, error); // Some file systems have no modes.
    return {};
}

} // namespace farvox::server
