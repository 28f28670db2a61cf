// Jobs that load something by key, each kept alive only by being asked for again.
#pragma once

#include "common/base/clock.hpp"
#include "common/jobs/jobs.hpp"

#include <unordered_map>

namespace farvox::server {

// The priority of what a player needs in order to stand.
constexpr Priority ground_priority = 0;

// So a player who leaves or flies on cancels their work without having to say so.
template <typename Key, typename Hash>
class Loads {
public:
    explicit Loads(Jobs& jobs) : jobs_(jobs) {}

    // Starts `work` unless it is under way; what has become ground starts afresh. `done` tells whether it succeeded; a
    // load that failed is tried again only after a pause.
    template <typename Work, typename Done>
    void want(Key key, Priority priority, TimePoint now, Work work, Done done) {
        const auto [place, is_new] = loads_.try_emplace(key);
        Load& load = place->second;
        if (load.failed) {
            return;
        }
        load.wanted_at = now;
        if (is_new || (priority == ground_priority && load.priority != ground_priority)) {
            load.priority = priority;
            load.job = jobs_.submit(priority, std::move(work), [this, key, done](auto result) {
                if (done(std::move(result))) {
                    loads_.erase(key);
                } else {
                    loads_[key].failed = true;
                }
            });
        }
    }

    bool contains(Key key) const { return loads_.contains(key); }

    void cancel_all() { loads_.clear(); }

    void cancel_unwanted(TimePoint now) {
        std::erase_if(loads_, [&](const auto& entry) { return now - entry.second.wanted_at > patience; });
    }

private:
    static constexpr Duration patience = std::chrono::milliseconds(500);

    struct Load {
        JobHandle job;
        Priority priority = ground_priority;
        TimePoint wanted_at;
        bool failed = false;
    };

    Jobs& jobs_;
    std::unordered_map<Key, Load, Hash> loads_;
};

} // namespace farvox::server
