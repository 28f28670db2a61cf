#include "common/base/profiler.hpp"

#include "common/base/limits.hpp"

#include <atomic>
#include <memory>
#include <mutex>
#include <utility>

namespace farvox::profiler {
namespace {

struct Track {
    std::mutex mutex; // shared with collect() alone
    ThreadSamples recorded{.thread = "thread"};
    int depth = 0;
};

// Like the log, the profile belongs to the process, and no result depends on it.
struct Recorder {
    std::atomic<bool> on = false;
    std::mutex mutex;
    std::vector<std::weak_ptr<Track>> tracks;
};

Recorder& recorder() {
    static Recorder instance;
    return instance;
}

Track& own_track() {
    thread_local const std::shared_ptr<Track> track = [] {
        auto made = std::make_shared<Track>();
        const std::scoped_lock lock(recorder().mutex);
        std::erase_if(recorder().tracks, [](const auto& other) { return other.expired(); });
        recorder().tracks.push_back(made);
        return made;
    }();
    return *track;
}

} // namespace

void name_thread(std::string name) {
    Track& track = own_track();
    const std::scoped_lock lock(track.mutex);
    track.recorded.thread = std::move(name);
}

void set_recording(bool on) {
    recorder().on = on;
}

std::vector<ThreadSamples> collect() {
    std::vector<ThreadSamples> threads;
    const std::scoped_lock lock(recorder().mutex);
    for (const auto& weak : recorder().tracks) {
        if (const auto track = weak.lock()) {
            const std::scoped_lock track_lock(track->mutex);
            threads.push_back({track->recorded.thread, std::exchange(track->recorded.samples, {})});
        }
    }
    return threads;
}

Scope::Scope(const char* name) {
    if (recorder().on.load(std::memory_order_relaxed)) {
        name_ = name;
        ++own_track().depth;
        start_ = clock_now();
    }
}

Scope::~Scope() {
    if (name_ == nullptr) {
        return;
    }
    Track& track = own_track();
    const Sample sample{name_, start_, clock_now() - start_, --track.depth};
    const std::scoped_lock lock(track.mutex);
    if (track.recorded.samples.size() < limits::profiler_samples) {
        track.recorded.samples.push_back(sample);
    }
}

} // namespace farvox::profiler
