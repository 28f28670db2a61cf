#include "server/admin/console.hpp"

#include "common/base/limits.hpp"
#include "common/base/log.hpp"
#include "common/base/text.hpp"
#include "common/platform/standard_streams.hpp"

#include <algorithm>
#include <array>
#include <cstdio>

namespace farvox::server {
namespace {

void print(const Result<std::string>& outcome) {
    if (!outcome) {
        log::error("{}", outcome.error().message);
        return;
    }
    std::puts(outcome->c_str());
    std::fflush(stdout);
}

} // namespace

Console::Console(Waiter& waiter, uint64_t token) : waiter_(waiter), token_(token) {
    watched_ = waiter_.watch(standard_input(), token_);
    is_file_ = !watched_;
}

void Console::service(bool readable, const CommandRunner& run) {
    const auto needs_input = [&] { return !ended_ && unread_.find('\n') == std::string::npos; };
    if ((readable || is_file_) && needs_input()) {
        read_more();
    }

    for (std::optional<std::string> line; !*busy_ && (line = take_line());) {
        if (!trim(*line).empty()) {
            *busy_ = true;
            run({*line}, [busy = busy_, &waiter = waiter_](const Result<std::string>& outcome) {
                print(outcome);
                *busy = false;
                waiter.wake();
            });
        }
    }

    if (is_file_ && needs_input()) {
        waiter_.wake();
    }
    set_watched(!is_file_ && needs_input());
}

void Console::read_more() {
    std::array<char, limits::command_line_bytes> block{};
    const std::optional<size_t> size = read_some(standard_input(), block);
    if (size > 0U) {
        std::ranges::replace(block, '\r', '\n'); // empty lines are passed over
        unread_.append(block.data(), *size);
    } else if (size || !last_system_error_is(std::errc::operation_would_block)) {
        ended_ = true;
        unread_ += '\n';
    }
}

std::optional<std::string> Console::take_line() {
    const size_t end = unread_.find('\n');
    line_is_too_long_ = line_is_too_long_ || std::min(end, unread_.size()) > limits::command_line_bytes;
    if (end == std::string::npos) {
        unread_.resize(line_is_too_long_ ? 0 : unread_.size());
        return std::nullopt;
    }

    std::string line = unread_.substr(0, end);
    unread_.erase(0, end + 1);
    if (std::exchange(line_is_too_long_, false)) {
        log::error("a command is at most {} bytes long", limits::command_line_bytes);
        line.clear();
    }
    return line;
}

void Console::set_watched(bool wanted) {
    if (wanted && !watched_) {
        waiter_.watch(standard_input(), token_);
    } else if (!wanted && watched_) {
        waiter_.unwatch(standard_input());
    }
    watched_ = wanted;
}

} // namespace farvox::server
