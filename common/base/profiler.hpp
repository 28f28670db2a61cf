// Nested, timed scopes on every thread, for the in-game profiler. A scope costs one load while recording is off.
#pragma once

#include "common/base/clock.hpp"

#include <string>
#include <vector>

namespace farvox::profiler {

struct Sample {
    const char* name = nullptr;
    TimePoint start;
    Duration duration{};
    int depth = 0;
};

struct ThreadSamples {
    std::string thread;
    std::vector<Sample> samples; // in the order in which they ended
};

// Names the calling thread in the profile.
void name_thread(std::string name);

void set_recording(bool on);

// The scopes that ended since the last call, at most limits::profiler_samples for each thread.
std::vector<ThreadSamples> collect();

// Times its own life. `name` must be a literal.
class Scope {
public:
    explicit Scope(const char* name);
    ~Scope();

    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;

private:
    const char* name_ = nullptr; // null while recording is off
    TimePoint start_;
};

} // namespace farvox::profiler
