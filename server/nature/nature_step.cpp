#include "server/nature/nature_step.hpp"

#include "common/sim/blocks/joins.hpp"
#include "server/nature/nature_events.hpp"

#include <algorithm>

namespace farvox::server {

void NatureStep::put(BlockPos pos, StateId state, const Update& update, Arrival arrival) {
    auto& cells = chunks_[chunk_of(pos)];
    const Planned planned{state, arrival, update.cause};
    if (arrival == Arrival::lands) {
        cells.insert_or_assign(local_of(pos).index(), planned);
    } else {
        cells.try_emplace(local_of(pos).index(), planned);
    }
    ++cells_;
    if (const std::optional<BlockPos> other = find_other_part(world_, pos)) {
        const StateId left = world_.registry().liquid_in(world_.block(*other).value_or(air));
        chunks_[chunk_of(*other)].try_emplace(local_of(*other).index(), Planned{left, arrival, update.cause});
    }
}

bool NatureStep::may_bury(BlockPos pos) const {
    return static_cast<bool>(events_.ask(BuryEvent{pos}));
}

bool NatureStep::may_wither(BlockPos pos) const {
    return static_cast<bool>(events_.ask(WitherEvent{pos}));
}

void NatureStep::apply() const {
    std::vector<std::pair<BlockPos, const Cause*>> walls; // that come or go, and which a fence may join
    for (const auto& [key, cells] : chunks_) {
        if (world_.check_writable(key) != Outcome::accepted) {
            continue;
        }
        std::vector<std::pair<const Cause*, std::vector<CellEdit>>> by_cause;
        for (const auto& [index, planned] : cells) {
            const Cause& cause = *planned.cause;
            auto group = std::ranges::find_if(by_cause, [&](const auto& other) { return *other.first == cause; });
            if (group == by_cause.end()) {
                group = by_cause.insert(group, {&cause, {}});
            }
            group->second.push_back({static_cast<uint16_t>(index), planned.state});

            const BlockPos pos = key.block(LocalPos::from_index(index));
            const BlockNature& old = rules_[world_.block(pos).value_or(air)];
            if (old.solid || rules_[planned.state].solid) {
                walls.emplace_back(pos, &cause);
            }
            if ((old.supports != 0 && planned.arrival != Arrival::grows) || planned.arrival == Arrival::withers) {
                events_.tell(LoosenEvent{pos, world_.registry()[old.state], cause});
            }
        }
        for (const auto& [cause, edits] : by_cause) {
            world_.edit(key, edits, *cause);
        }
    }
    for (const auto& [pos, cause] : walls) {
        for (const BlockEdit& mend : mend_joins(world_, {&pos, 1})) {
            if (world_.check_writable(chunk_of(mend.pos)) == Outcome::accepted) {
                world_.set_block(mend.pos, mend.state, *cause);
            }
        }
    }
}

} // namespace farvox::server
