// Synthesises a server's recipes off the frame's thread when they are first heard, and keeps the takes.
#pragma once

#include "client/audio/soundscape.hpp"

#include <deque>
#include <future>

namespace farvox::client {

// One take is made at a time, within an allowance of work for each second. A sound gains a take each time that it
// plays, until it has takes_per_sound.
class TakeCache {
public:
    // Once a frame, with the cues that start in it. Gives those that can be played now, each recipe's with its take,
    // valid until the next call. A cue whose first take is not ready waits a moment for it.
    std::span<const Cue> update(std::span<const Cue> cues, double seconds);

private:
    struct Entry {
        std::vector<SoundTake> takes;
        size_t plays = 0;
        double used_at_s = 0;
    };

    struct Waiting {
        Cue cue;
        double since_s = 0;
    };

    void collect_take();
    void forget_oldest();
    void start_take(const SoundRecipePtr& recipe);

    std::map<SoundRecipePtr, Entry> entries_;
    std::deque<Waiting> waiting_;
    std::vector<Cue> ready_;
    SoundRecipePtr making_;
    std::future<SoundTake> coming_;
    size_t bytes_ = 0;
    double now_s_ = 0;
    double work_owed_s_ = 0; // in seconds of layers
};

} // namespace farvox::client
