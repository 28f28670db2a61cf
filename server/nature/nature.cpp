#include "server/nature/nature.hpp"

#include "common/base/log.hpp"
#include "common/sim/body.hpp"
#include "server/nature/limits.hpp"
#include "server/terrain/noise/dice.hpp"

#include <algorithm>
#include <unordered_set>

namespace farvox::server {
namespace {

// What these cost, in updates of one cell.
constexpr int work_per_edited_chunk = 40;
constexpr int work_per_loaded_chunk = 150;

bool is_on_border(LocalPos cell) {
    return std::min({cell.x, cell.y, cell.z}) == 0 || std::max({cell.x, cell.y, cell.z}) == chunk_size - 1;
}

} // namespace

// The changes of one tick, gathered while the world stands still.
class Nature::Step {
public:
    explicit Step(const NatureHooks& hooks) : hooks_(hooks) {}

    // A block that lands takes the cell from whatever else was about to happen to it.
    void put(BlockPos pos, StateId state, const Update& update, bool lands = false) {
        auto& cells = chunks_[chunk_of(pos)];
        const Planned planned{state, update.rule, update.cause};
        if (lands) {
            cells.insert_or_assign(local_of(pos).index(), planned);
        } else {
            cells.try_emplace(local_of(pos).index(), planned);
        }
        ++cells_;
    }

    int work() const { return cells_ + static_cast<int>(chunks_.size()) * work_per_edited_chunk; }

    bool is_occupied(BlockPos pos) {
        if (!occupied_) {
            occupied_.emplace();
            for (const glm::dvec3& feet : hooks_.feet()) {
                occupy(feet);
            }
        }
        return occupied_->contains(pos);
    }

    void apply(World& world, const Laws& laws) const {
        for (const auto& [key, cells] : chunks_) {
            if (world.check_writable(key) != Outcome::accepted) {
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
                const Traits& old = laws.traits[world.block(pos).value_or(air)];
                if (old.support != Support::none && planned.rule != Rule::grow) {
                    hooks_.drop(pos, world.registry()[old.state]);
                }
            }
            for (const auto& [cause, edits] : by_cause) {
                world.edit(key, edits, *cause);
            }
        }
    }

private:
    struct Planned {
        StateId state = air;
        Rule rule = Rule::flow;
        std::shared_ptr<const Cause> cause;
    };

    void occupy(const glm::dvec3& feet) {
        const BlockPos low = block_at(feet - glm::dvec3(body_half_width, 0, body_half_width));
        const BlockPos high = block_at(feet + glm::dvec3(body_half_width, body_height, body_half_width));
        for (int32_t y = low.y; y <= high.y; ++y) {
            occupied_->insert({{low.x, y, low.z}, {high.x, y, low.z}, {low.x, y, high.z}, {high.x, y, high.z}});
        }
    }

    const NatureHooks& hooks_;
    std::map<ChunkKey, std::map<int, Planned>> chunks_;
    int cells_ = 0;
    std::optional<std::unordered_set<BlockPos, KeyHash>> occupied_; // found when first needed
};

Nature::Nature(World& world, GeneratorPtr generator, LawsPtr laws, std::span<const StoredUpdates> stored,
               NatureHooks hooks)
    : world_(world), generator_(std::move(generator)), laws_(std::move(laws)), hooks_(std::move(hooks)),
      schedule_(stored) {
    world.add_listener(*this);
}

void Nature::tick(uint64_t tick, TimePoint now) {
    tick_ = tick;
    now_ = now;
    if (!has_work_by(tick) || !world_.save_error().empty()) {
        return;
    }

    Surroundings world(world_, *laws_, fences_, now);
    Step step(hooks_);
    for (int looked_at = 0; std::max(looked_at, step.work()) + world.chunks_loaded() * work_per_loaded_chunk <
                            limits::nature_work_per_tick;
         ++looked_at) {
        const std::optional<Update> update = schedule_.take_due(tick);
        if (!update) {
            break;
        }
        world_.request_ahead(update->pos, now);
        carry_out(world, *update, step);
    }
    step.apply(world_, *laws_);
}

void Nature::carry_out(Surroundings& world, const Update& update, Step& step) {
    const std::optional<Change> change = next_change(world, update.pos, update.rule == Rule::drop);
    if (!change) {
        return;
    }
    const BlockPos below = update.pos.beside(Face::down);
    if (change->rule != update.rule || (change->rule == Rule::fall && step.is_occupied(below))) {
        schedule(update.pos, *change, update.cause);
    } else if (change->rule == Rule::grow) {
        grow(world, update, *change, step);
    } else {
        step.put(update.pos, change->state, update);
        if (change->rule == Rule::fall) {
            step.put(below, world[update.pos].state, update, true);
        }
    }
}

void Nature::grow(Surroundings& world, const Update& update, const Change& change, Step& step) {
    Dice dice(update.due, update.pos.x, update.pos.z);
    const std::vector<std::string>& trees = world[update.pos].trees;
    const std::string& tree = trees[dice.integer(0, static_cast<int>(trees.size()) - 1)];

    std::vector<PlacedState> blocks = generator_->feature(tree, dice.bits());
    for (PlacedState& block : blocks) {
        block.pos = {update.pos.x + block.pos.x, update.pos.y + block.pos.y, update.pos.z + block.pos.z};
    }
    if (std::ranges::any_of(blocks, [&](const PlacedState& block) { return step.is_occupied(block.pos); })) {
        schedule(update.pos, change, update.cause);
        return;
    }
    for (const PlacedState& block : blocks) {
        if (block.pos == update.pos || (world[block.pos].state == air && world.may_reach(update.pos, block.pos))) {
            step.put(block.pos, block.state, update);
        }
    }
}

void Nature::blocks_edited(const BlocksEdited& edit) {
    const ChunkKey key = edit.changed.chunk;
    const auto is_lively = [this](StateId state) { return laws_->traits[state].is_lively(); };
    const ChunkPtr chunk = world_.find(key.column())->saved.column.find(key.y);
    const bool has_life = chunk && std::ranges::any_of(chunk->palette(), is_lively);

    auto cause = std::make_shared<Cause>(edit.cause);
    cause->indirect = true;
    Surroundings world(world_, *laws_, fences_, now_);
    const auto look_at = [&](BlockPos pos, bool shaken) {
        if (const std::optional<Change> change = next_change(world, pos, shaken)) {
            schedule(pos, *change, cause);
        }
    };

    Stirred stirred(key);
    for (size_t index = 0; index < edit.changed.edits.size(); ++index) {
        const CellEdit& changed = edit.changed.edits[index];
        const LocalPos cell = LocalPos::from_index(changed.cell);
        if (!has_life && !is_on_border(cell)) {
            continue;
        }
        const BlockPos pos = key.block(cell);
        find_stirred(world, pos, stirred);
        if (laws_->traits[edit.before[index]].solid && !laws_->traits[changed.state].solid) {
            for (const Face face : all_faces) {
                if (face != Face::down && world[pos.beside(face)].support != Support::none) {
                    look_at(pos.beside(face), true);
                }
            }
        }
    }

    // Where a roof has gone, the sun reaches the ground and whatever stands on it.
    for (const SkyChange& sky : edit.changed.sky) {
        const BlockPos corner = key.block(LocalPos::from_index(sky.column_index));
        stirred.add({corner.x, sky.height, corner.z});
        stirred.add({corner.x, sky.height + 1, corner.z});
    }

    for (const BlockPos pos : stirred.cells()) {
        look_at(pos, false);
    }
}

void Nature::schedule(BlockPos pos, const Change& change, const std::shared_ptr<const Cause>& cause) {
    // A fixed wait ends on a multiple of itself. All cells of a flow then move in step, whichever chunk stirred them.
    const auto [min, max] = change.wait;
    const uint64_t due = min == max ? (tick_ / min + 1) * min : tick_ + Dice(tick_, pos.x, pos.z).integer(min, max);
    const bool is_full = !schedule_.add({pos, change.rule, due, cause});
    if (is_full && !was_full_) {
        log::warn("{} blocks are waiting to flow, fall or grow; more will stay as they are until something stirs them",
                  schedule_.size());
    }
    was_full_ = is_full || (was_full_ && schedule_.size() > limits::pending_updates / 2);
}

} // namespace farvox::server
