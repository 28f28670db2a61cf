// How long commits take to reach the disk.
#pragma once

#include "common/base/clock.hpp"

#include <algorithm>

namespace farvox::server {

// Times one commit at a time.
class SaveTimer {
public:
    void update(uint64_t submitted_commit, uint64_t saved_commit, TimePoint now) {
        if (awaited_commit_ != 0 && saved_commit >= awaited_commit_) {
            last_delay_ = now - awaited_since_;
            awaited_commit_ = 0;
        }
        if (awaited_commit_ == 0 && submitted_commit > saved_commit) {
            awaited_commit_ = submitted_commit;
            awaited_since_ = now;
        }
    }

    // That of the last commit, or more if the next one has waited longer already.
    Duration delay(TimePoint now) const {
        return awaited_commit_ != 0 ? std::max(last_delay_, now - awaited_since_) : last_delay_;
    }

private:
    uint64_t awaited_commit_ = 0;
    TimePoint awaited_since_;
    Duration last_delay_{};
};

} // namespace farvox::server
