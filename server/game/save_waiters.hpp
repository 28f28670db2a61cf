// Those who wait to hear that their changes are on disk.
#pragma once

#include "common/base/result.hpp"

#include <deque>
#include <functional>

namespace farvox::server {

class SaveWaiters {
public:
    using Done = std::function<void(const Result<>&)>;

    void add(Done done) { waiting_.push_back({.done = std::move(done)}); }

    // Whether someone waits for changes that are in no commit yet.
    bool need_commit() const { return !waiting_.empty() && !waiting_.back().commit; }

    // All that has changed so far is in the commits up to this one.
    void committed(uint64_t commit) {
        for (auto each = waiting_.rbegin(); each != waiting_.rend() && !each->commit; ++each) {
            each->commit = commit;
        }
    }

    // Answers those whose commit is saved, and with `error`, unless it is empty, all others who are in a commit.
    void answer(uint64_t saved_commit, const std::string& error) {
        while (!waiting_.empty() && waiting_.front().commit) {
            const bool is_saved = waiting_.front().commit <= saved_commit;
            if (!is_saved && error.empty()) {
                return;
            }
            const Done done = std::move(waiting_.front().done);
            waiting_.pop_front();
            done(is_saved ? Result<>() : Error{error, ErrorCode::io});
        }
    }

private:
    struct Waiting {
        std::optional<uint64_t> commit;
        Done done;
    };

    std::deque<Waiting> waiting_; // oldest first
};

} // namespace farvox::server
