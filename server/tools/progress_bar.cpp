#include "server/tools/progress_bar.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>

namespace farvox::server {
namespace {

// The work goes on even if nobody reads.
void print_progress(const std::string& text) {
    static_cast<void>(std::fputs(text.c_str(), stderr));
}

} // namespace

void ProgressBar::show(int64_t done, int64_t count) {
    constexpr size_t width = 30;
    const double share = static_cast<double>(done) / static_cast<double>(std::max<int64_t>(count, 1));
    const auto seconds = static_cast<int64_t>(done > 0 ? to_seconds(clock_now() - start_) * (1 / share - 1) : 0);
    print_progress(fmt::format("{}{} [{:.<{}}] {:3}%  {}:{:02} left{}", on_terminal_ ? "\r" : "", title_,
                               std::string(static_cast<size_t>(share * width), '#'), width,
                               static_cast<int>(share * 100), seconds / 60, seconds % 60,
                               on_terminal_ ? "\033[K" : "\n"));
    shown_ = true;
}

void ProgressBar::finish(int64_t done, int64_t count) {
    if (shown_) {
        show(done, count);
        print_progress(on_terminal_ ? "\n" : "");
    }
}

} // namespace farvox::server
