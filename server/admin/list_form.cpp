#include "server/admin/list_form.hpp"

#include "server/admin/arguments.hpp"
#include "server/admin/limits.hpp"

#include <fmt/format.h>

namespace farvox::server {
namespace {

constexpr int64_t no_page = 0;

// A bot has no screen to fill, so its page is all that a message holds.
std::vector<std::string> pages_of(const Lines& lines, bool is_bot) {
    constexpr size_t page_bytes = limits::server_text_bytes - limits::kib; // leaves room for the last line
    std::vector<std::string> pages;
    size_t lines_on_page = 0;
    for (const std::string& line : lines) {
        if (pages.empty() || pages.back().size() + line.size() > page_bytes ||
            (!is_bot && lines_on_page == limits::page_lines)) {
            pages.push_back(line);
            lines_on_page = 1;
        } else {
            pages.back() += '\n' + line;
            ++lines_on_page;
        }
    }
    return pages;
}

Answer show_page(const Call& call, const Lines& lines, int64_t wanted) {
    FARVOX_ASSERT(!lines.empty());
    if (call.caller.is_console() && wanted == no_page) {
        return fmt::to_string(fmt::join(lines, "\n"));
    }
    const std::vector<std::string> pages = pages_of(lines, call.caller.is_bot);
    const auto page = static_cast<size_t>(std::max<int64_t>(wanted, 1));
    if (page > pages.size()) {
        return fail("there is no page {}; the last is {}", page, pages.size());
    }
    if (pages.size() == 1) {
        return pages.front();
    }
    return fmt::format("{}\npage {} of {}{}", pages[page - 1], page, pages.size(),
                       page < pages.size() ? fmt::format("; for the next, run: {} {}", call.command, page + 1) : "");
}

} // namespace

CommandForm list_form(std::string summary, std::function<Lines(const Call&)> list) {
    const auto run = [list = std::move(list)](const Call& call, int64_t page) {
        return show_page(call, list(call), page);
    };
    return form(std::move(summary), Effect::reads, run,
                arg::integer("PAGE", 1, INT32_MAX).after("page").optional(no_page));
}

} // namespace farvox::server
