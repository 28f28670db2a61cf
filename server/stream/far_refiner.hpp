// Finishes provisional far pieces in the background, in steps so short that they hold up nobody's ground.
#pragma once

#include "common/base/clock.hpp"
#include "common/jobs/jobs.hpp"
#include "server/world/column_source.hpp"

#include <list>
#include <map>

namespace farvox::server {

// Small counts go first: they show soonest, and leave their tallies in terrain.db for the large ones above them. A
// count's turn is the number of steps taken before it came plus its own size, so a stream of small ones cannot starve
// a large one. Counts that overlap never run together, since they would do the same work twice.
class FarRefiner {
public:
    // Gets each piece that is finished, or the reason why it cannot be.
    using Done = std::function<void(ColumnKey, Result<EncodedPiece>)>;

    FarRefiner(const ColumnSource& source, Jobs& jobs, Done done)
        : source_(source), jobs_(jobs), done_(std::move(done)) {}

    // Does nothing if that column is being counted already.
    void add(std::shared_ptr<TallyCount> count, TimePoint now);

    bool contains(ColumnKey key) const { return turns_.contains(key); }
    std::vector<ColumnKey> keys() const;
    void cancel(ColumnKey key);

    // Since when it has had work without a pause. It must have some.
    TimePoint busy_since() const;

private:
    using Queue = std::multimap<uint64_t, std::shared_ptr<TallyCount>>; // by turn

    struct Step {
        ColumnKey key;
        JobHandle job;
    };

    void start_steps();
    void end_step(ColumnKey key, Result<std::optional<EncodedPiece>> made);
    void remove(ColumnKey key);

    const ColumnSource& source_;
    Jobs& jobs_;
    Done done_;
    Queue queue_;
    std::unordered_map<ColumnKey, Queue::iterator, KeyHash> turns_;
    std::list<Step> running_;
    uint64_t steps_taken_ = 0;
    TimePoint busy_since_;
};

} // namespace farvox::server
