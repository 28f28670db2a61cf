// A benchmark's figures, printed as a table or as one line of JSON, and the ways of timing that they share.
#pragma once

#include "common/base/clock.hpp"
#include "common/platform/process.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

namespace farvox {

class Report {
public:
    void add(std::string key, double value) { entries_.push_back({std::move(key), text_of(value)}); }

    void add(std::string key, const std::vector<double>& series) {
        std::string text;
        for (const double value : series) {
            text += (text.empty() ? "" : ", ") + text_of(value);
        }
        entries_.push_back({std::move(key), "[" + text + "]"});
    }

    std::string as_table() const {
        std::string text;
        for (const Entry& entry : entries_) {
            text += fmt::format("{:<40} {}\n", entry.key, entry.value);
        }
        return text;
    }

    std::string as_json() const {
        std::string text;
        for (const Entry& entry : entries_) {
            text += fmt::format("{}\"{}\": {}", text.empty() ? "" : ", ", entry.key, entry.value);
        }
        return "{" + text + "}\n";
    }

private:
    struct Entry {
        std::string key;
        std::string value;
    };

    static std::string text_of(double value) {
        if (!std::isfinite(value)) {
            return "null";
        }
        return std::abs(value) >= 1000 ? fmt::format("{:.0f}", value) : fmt::format("{:.4g}", value);
    }

    std::vector<Entry> entries_;
};

// The value that `share` of the samples do not exceed. There must be one at least.
inline double percentile(std::vector<double> samples, double share) {
    std::ranges::sort(samples);
    return samples.at(std::min(samples.size() - 1, static_cast<size_t>(share * static_cast<double>(samples.size()))));
}

inline double median(std::vector<double> samples) {
    return percentile(std::move(samples), 0.5);
}

// This thread's CPU seconds for one call of `work`, over enough calls for the clock to be exact.
template <typename Work>
double cpu_seconds(Work work, Duration least = std::chrono::milliseconds(20)) {
    const Duration start = thread_cpu_time();
    int calls = 0;
    do {
        work();
        ++calls;
    } while (thread_cpu_time() - start < least);
    return to_seconds(thread_cpu_time() - start) / calls;
}

} // namespace farvox
