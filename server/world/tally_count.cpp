#include "server/world/tally_count.hpp"

#include "server/world/terrain_cache.hpp"

#include <algorithm>
#include <numeric>

namespace farvox::server {
namespace {

uint64_t sum_of(std::span<const ChunkStamp> edits) {
    return std::accumulate(edits.begin(), edits.end(), uint64_t{0},
                           [](uint64_t sum, const ChunkStamp& edit) { return sum + edit.stamp; });
}

TerrainKey tally_key(ColumnKey key) {
    return {static_cast<uint8_t>(TerrainKind::tally), key.chunk(0)};
}

} // namespace

TallyCount::TallyCount(ColumnKey key, std::vector<ChunkStamp> edits, TerrainStore& cache, CountBlocks count_blocks,
                       Coarsen coarsen)
    : key_(key), edits_(std::move(edits)), cache_(cache), count_blocks_(std::move(count_blocks)),
      coarsen_(std::move(coarsen)) {
    FARVOX_ASSERT(key.level > 0 && !edits_.empty());
}

Result<std::optional<StampedTally>> TallyCount::advance(size_t chunks) {
    std::optional<StampedTally> finished = path_.empty() ? enter(key_, edits_) : std::nullopt;
    for (size_t read = 0; !path_.empty();) {
        Branch& branch = path_.back();
        if (finished) {
            if (const ColumnKey child = branch.key.children()[branch.next_child];
                child.level > 0 && !finished->tally.lines.empty()) {
                finished->tally = coarsen_(child, finished->tally);
                ++read;
            }
            branch.add(*std::exchange(finished, std::nullopt));
        }
        if (branch.next_child == branch.key.children().size()) {
            finished = close_branch();
            continue;
        }
        if (read >= chunks && branch.first_edit < branch.end_edit) {
            break;
        }

        const ColumnKey child = branch.key.children()[branch.next_child];
        const std::span<const ChunkStamp> edits = take_edits(branch, child);
        if (child.level == 0 && !edits.empty()) {
            finished = FARVOX_TRY(count_blocks_(child, edits));
            read += edits.size();
        } else {
            finished = enter(child, edits);
        }
    }
    return finished;
}

std::optional<StampedTally> TallyCount::enter(ColumnKey key, std::span<const ChunkStamp> edits) {
    if (edits.empty()) {
        return StampedTally();
    }
    const uint64_t stamp = sum_of(edits);
    if (const std::optional<Bytes> stored = cache_.get(tally_key(key), stamp)) {
        if (std::optional<Tally> decoded = decode_tally(*stored)) {
            return StampedTally{*std::move(decoded), stamp};
        }
    }
    const auto first = static_cast<size_t>(edits.data() - edits_.data());
    path_.push_back({.key = key, .first_edit = first, .end_edit = first + edits.size()});
    return std::nullopt;
}

// Stable, so that a column's chunks stay in order from the bottom up, and equal edits give equal tallies.
std::span<const ChunkStamp> TallyCount::take_edits(Branch& branch, ColumnKey child) {
    const std::span<ChunkStamp> left(edits_.data() + branch.first_edit, branch.end_edit - branch.first_edit);
    const auto others = std::ranges::stable_partition(
        left, [&](const ChunkStamp& edit) { return edit.key.column().ancestor(child.level) == child; });
    const size_t count = left.size() - others.size();
    branch.first_edit += count;
    return left.first(count);
}

StampedTally TallyCount::close_branch() {
    Branch& branch = path_.back();
    FARVOX_ASSERT(branch.first_edit == branch.end_edit);
    StampedTally sum{std::move(branch.tally), branch.stamp, branch.damaged};
    if (!sum.damaged) {
        cache_.put({tally_key(branch.key), sum.stamp, encode_tally(sum.tally)});
    }
    path_.pop_back();
    return sum;
}

void TallyCount::Branch::add(const StampedTally& child) {
    ++next_child;
    tally.append(child.tally);
    stamp += child.stamp;
    damaged = damaged || child.damaged;
}

} // namespace farvox::server
