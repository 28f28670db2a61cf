#include "server/nature/nature.hpp"

#include "common/base/log.hpp"
#include "server/nature/limits.hpp"
#include "server/nature/lively_cells.hpp"
#include "server/terrain/noise/dice.hpp"

#include <algorithm>

namespace farvox::server {
namespace {

// What these cost, in updates of one cell.
constexpr int work_per_edited_chunk = 40;
constexpr int work_per_loaded_chunk = 150;

// From this many cells on, finding the lively blocks first is cheaper than looking around each cell.
constexpr size_t large_edit_cells = 256;

bool is_on_border(LocalPos cell) {
    return std::min({cell.x, cell.y, cell.z}) == 0 || std::max({cell.x, cell.y, cell.z}) == chunk_size - 1;
}

// Whether a cell that could hold something up has ceased to. A gate that opens is still there.
bool has_let_go(const BlockState& before, const BlockState& after) {
    return (before.solid || before.holds_own_kind) && !after.solid && before.name != after.name;
}

} // namespace

Nature::Nature(World& world, GeneratorPtr generator, NatureRulesPtr rules, std::span<const StoredUpdates> stored,
               const EventBus& events)
    : world_(world), generator_(std::move(generator)), rules_(std::move(rules)), events_(events),
      schedule_(*rules_, stored) {
    world.add_listener(*this);
}

void Nature::tick(uint64_t tick, TimePoint now) {
    tick_ = tick;
    now_ = now;
    if (!has_work_by(tick) || !world_.save_error().empty()) {
        return;
    }

    Surroundings world(world_, *rules_, areas_, wild_, now);
    NatureStep step(world_, *rules_, *generator_, events_);
    const auto work_after = [&](int looked_at) {
        return std::max(looked_at, step.cells() + step.chunks() * work_per_edited_chunk) +
               world.chunks_loaded() * work_per_loaded_chunk + world.work();
    };
    for (int looked_at = 0; work_after(looked_at) < limits::nature_work_per_tick; ++looked_at) {
        const std::optional<Update> update = schedule_.take_due(tick);
        if (!update) {
            break;
        }
        world_.request_ahead(update->pos, now);
        carry_out(world, *update, step);
    }
    step.apply();
}

void Nature::carry_out(Surroundings& world, const Update& update, NatureStep& step) {
    if (update.rule->follows_edits()) {
        update.rule->carry_out(world, update, {update.rule}, step);
        return;
    }
    const std::optional<Change> change = rules_->next_change(world, update.pos, update.rule->waits_for_lost_support());
    if (change && (change->rule != update.rule || !update.rule->carry_out(world, update, *change, step))) {
        schedule(update.pos, *change, update.cause);
    }
}

void Nature::blocks_edited(const BlocksEdited& edit) {
    const ChunkKey key = edit.changed.chunk;
    if (edit.cause.at_rest) {
        schedule_.keep_in_place(key, edit.changed.edits);
        return;
    }
    const auto is_lively = [this](StateId state) { return (*rules_)[state].is_lively; };
    const ChunkPtr chunk = world_.find(key.column())->saved.column.find(key.y);
    const bool has_life = chunk && std::ranges::any_of(chunk->palette(), is_lively);

    auto cause = std::make_shared<Cause>(edit.cause);
    cause->indirect = true;
    Surroundings world(world_, *rules_, areas_, wild_, now_);
    const auto look_at = [&](BlockPos pos, bool lost_support) {
        if (const std::optional<Change> change = rules_->next_change(world, pos, lost_support)) {
            schedule(pos, *change, cause);
        }
    };

    std::optional<LivelyCells> lively;
    if (edit.changed.edits.size() >= large_edit_cells) {
        lively.emplace(world_, *rules_, edit.changed, now_);
    }

    DisturbedCells disturbed(key);
    const size_t stirring = lively && lively->empty() ? 0 : edit.changed.edits.size();
    for (size_t index = 0; index < stirring; ++index) {
        const CellEdit& changed = edit.changed.edits[index];
        const LocalPos cell = LocalPos::from_index(changed.cell);
        if (lively ? !lively->is_near(cell) : !has_life && !is_on_border(cell)) {
            continue;
        }
        const BlockPos pos = key.block(cell);
        rules_->find_disturbed(world, pos, disturbed);
        // An undo brings back how things were, also a sign that hung in the air.
        if (!edit.cause.restores &&
            has_let_go(world_.registry()[edit.before[index]], world_.registry()[changed.state])) {
            for (const Face face : all_faces) {
                if ((world[pos.beside(face)].supports & face_bit(opposite(face))) != 0) {
                    look_at(pos.beside(face), true);
                }
            }
        }
    }

    // What a command or a tool sets stays, also where it has just cleared the cell that would hold it.
    if (edit.cause.operation != 0 && !edit.cause.indirect) {
        schedule_.keep_in_place(key, edit.changed.edits);
    }

    const auto schedule_here = [&](BlockPos pos, const Change& change) { schedule(pos, change, cause); };
    rules_->set_off(world, edit, std::cref(schedule_here));

    // Where a roof has gone, the sun reaches the ground and whatever stands on it.
    for (const SkyChange& sky : edit.changed.sky) {
        const BlockPos corner = key.block(LocalPos::from_index(sky.column_index));
        for (const int32_t y : {int32_t{sky.height}, sky.height + 1}) {
            if (const BlockPos pos{corner.x, y, corner.z}; world[pos].is_lively) {
                disturbed.add(pos);
            }
        }
    }

    for (const BlockPos pos : disturbed.cells()) {
        look_at(pos, false);
    }
}

void Nature::schedule(BlockPos pos, const Change& change, const std::shared_ptr<const Cause>& cause) {
    // A fixed wait ends on a multiple of itself. All cells of a flow then move in step, whichever chunk disturbed them.
    const auto [min, max] = change.wait;
    const uint64_t due =
        min == max ? (tick_ / min + 1) * min : tick_ + Dice(tick_ + mix_bits(pos.y), pos.x, pos.z).integer(min, max);
    const bool is_full = !schedule_.add({pos, change.rule, due, cause});
    if (is_full && !was_full_) {
        log::warn("{} blocks are waiting to flow, fall or grow; of the player who set off the most, some will stay as "
                  "they are until something stirs them",
                  schedule_.size());
    }
    was_full_ = is_full || (was_full_ && schedule_.size() > limits::pending_updates / 2);
}

} // namespace farvox::server
