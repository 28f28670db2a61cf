// Shows on standard error how far a tool has come.
#pragma once

#include "common/base/clock.hpp"
#include "common/platform/standard_streams.hpp"

#include <string_view>

namespace farvox::server {

// On a terminal it redraws one line. In a log it adds a line now and then.
class ProgressBar {
public:
    explicit ProgressBar(std::string_view title) : title_(title) {}

    // Between two calls of show().
    Duration interval() const { return from_seconds(on_terminal_ ? 0.2 : 2); }

    void show(int64_t done, int64_t count);

    // Does nothing unless it has been shown.
    void finish(int64_t done, int64_t count);

private:
    std::string_view title_;
    bool on_terminal_ = standard_error_is_terminal();
    bool shown_ = false;
    TimePoint start_ = clock_now();
};

} // namespace farvox::server
