// Runs checks in a process whose memory and time are capped.
#pragma once

#include "common/base/limits.hpp"
#include "common/base/log.hpp"
#include "common/base/result.hpp"

#include <gtest/gtest.h>
#include <sys/resource.h>

#include <functional>

namespace farvox {

constexpr rlim_t memory_cap_bytes = 256 * limits::mib;
constexpr rlim_t cpu_cap_s = 5;

inline int wrong_refusals = 0; // in the child process

// Runs `checks` in a child process. A sanitizer's own needs are far above both caps.
inline void capped(const std::function<void()>& checks) {
    const auto in_child = [&] {
        for (const auto& [resource, cap] : {std::pair(RLIMIT_DATA, memory_cap_bytes), {RLIMIT_CPU, cpu_cap_s}}) {
            const rlimit limit{cap, cap};
            FARVOX_ASSERT(FARVOX_SANITIZED || setrlimit(resource, &limit) == 0);
        }
        log::set_level(log::Level::error);
        checks();
        std::_Exit(wrong_refusals > 0 ? 1 : 0);
    };
    EXPECT_EXIT(in_child(), testing::ExitedWithCode(0), "");
}

template <typename T>
void refused(const Result<T>& result, std::string_view cause, int line = __builtin_LINE()) {
    if (result || result.error().message.find(cause) == std::string::npos) {
        fmt::print(stderr, "line {}: wanted \"{}\", got {}\n", line, cause,
                   result ? "success" : result.error().message);
        ++wrong_refusals;
    }
}

} // namespace farvox
