#include "tests/fuzz/rig/limit_cases.hpp"

#include "common/base/text.hpp"
#include "common/toml/toml_file.hpp"
#include "server/scripting/script.hpp"
#include "tests/fuzz/rig/mod_files.hpp"

#include <regex>

namespace farvox::fuzz {
namespace {

// The whole numbers among the rows "| `a`, `b` | 1,024; 8 MiB | ...".
std::map<std::string, int64_t> documented_limits() {
    const std::string page = *read_file(Path(FARVOX_SOURCE) / "docs/limits.md", limits::mib);
    const std::regex number(R"((\d+)( KiB| MiB)?)");
    std::map<std::string, int64_t> values;
    for (const std::string_view line : split(page, '\n')) {
        const std::vector<std::string_view> cells = split(line, '|');
        if (!line.starts_with("| `")) {
            continue;
        }
        const std::vector<std::string_view> names = split(cells.at(1), ',');
        for (size_t place = 0; const std::string_view cell : split(cells.at(2), ';')) {
            std::string name(trim(names.at(place++)));
            std::string value(trim(cell));
            std::erase(name, '`');
            std::erase(value, ',');
            if (std::smatch found; std::regex_match(value, found, number)) {
                const size_t unit = found[2] == " MiB" ? limits::mib : (found[2].matched ? limits::kib : 1);
                values[name] = std::stoll(found[1]) * static_cast<int64_t>(unit);
            }
        }
    }
    return values;
}

std::string with_number(std::string_view text, std::string_view mark, int64_t number) {
    std::string filled;
    for (size_t at = 0; (at = text.find(mark)) != std::string_view::npos; text.remove_prefix(at + mark.size())) {
        filled.append(text.substr(0, at)).append(std::to_string(number));
    }
    return filled.append(text);
}

std::string text_of_size(const LimitCase& each, int64_t size) {
    const std::string pattern = with_number(each.text, "$n", size);
    std::string text;
    std::string_view rest = pattern;
    for (size_t open = 0; (open = rest.find("<<")) != std::string_view::npos;) {
        const size_t close = rest.find(">>", open);
        text += rest.substr(0, open);
        for (int64_t index = 1; index <= size; ++index) {
            text += with_number(with_number(rest.substr(open + 2, close - open - 2), "$i", index), "$h", index - 1);
        }
        rest.remove_prefix(close + 2);
    }
    return text.append(rest);
}

bool needs_server(const LimitCase& each) {
    return each.reader == "lua" || each.reader == "calls" || each.reader == "command";
}

} // namespace

bool LimitCase::grows() const {
    return reader == "calls" || text.find("<<") != std::string::npos || text.find("1, $n") != std::string::npos;
}

std::vector<LimitCase> read_limit_cases() {
    const std::map<std::string, int64_t> documented = documented_limits();
    const toml::table file = *read_toml(Path(FARVOX_SOURCE) / "tests/fuzz/rig/limit_cases.toml", limits::mib);
    std::vector<LimitCase> cases;
    for (const auto& [reader, section] : file) {
        const toml::table& rows = *section.as_table();
        for (const auto& [name, node] : rows) {
            const toml::node_view<const toml::node> row(node);
            LimitCase each{std::string(name.str()), std::string(reader.str())};
            each.text = rows["before"].value_or("") + row["text"].value_or(row.value_or(std::string()));
            if (const auto found = documented.find(each.name); found != documented.end()) {
                each.limit = found->second;
            }
            each.fits = row["fits"].value_or(each.limit.value_or(0));
            each.says = row["says"].value_or(std::to_string(each.limit.value_or(0)));
            if (each.name != "before") {
                FARVOX_ASSERT(each.fits > 0); // its limit may have been renamed
                cases.push_back(std::move(each));
            }
        }
    }
    return cases;
}

void CaseRunner::prepare(const LimitCase& each) {
    if (!needs_server(each)) {
        return;
    }
    if (!server_) {
        server_.emplace(GameMode::creative,
                        ModTexts{{"main.lua", ""}, {"blocks.toml", "block = [{ name = 'clock', texture = 'stone' }]"}});
    } else if (std::exchange(is_used_up_, false) || server_->is_busy() || !server_->scripts().find("probe")) {
        FARVOX_ASSERT(server_->restart());
    }
    if (!server_->has_player()) {
        server_->connect(true);
    }
}

Result<> CaseRunner::feed(const LimitCase& each, int64_t size) {
    if (each.reader == "calls") {
        is_used_up_ = true;
        return call_repeatedly(each, size);
    }
    const std::string text = text_of_size(each, size);
    if (each.reader == "command") {
        FARVOX_TRY(server_->command(text));
        return {};
    }
    return each.reader == "lua" ? server_->run_code(text) : read_mod_file(each.reader, text);
}

// A few at a time, with the ticks in between that keep the mod within its budget.
Result<> CaseRunner::call_repeatedly(const LimitCase& each, int64_t times) {
    const int64_t calls_at_once = std::clamp<int64_t>(each.fits / 4, 1, 256);
    for (int64_t first = 1; first <= times; first += calls_at_once) {
        const int64_t last = std::min(first + calls_at_once - 1, times);
        FARVOX_TRY(server_->run_code(fmt::format("for i = {}, {} do {} end", first, last, each.text)));
    }
    return {};
}

} // namespace farvox::fuzz
