#include "server/entities/steering/path_queue.hpp"

#include "server/entities/limits.hpp"

namespace farvox::server {
namespace {

// The ground is loaded for this far toward the goal, and this far aside. A longer way is found in legs.
constexpr int32_t loaded_way_blocks = 32;
constexpr int32_t loaded_margin_blocks = 6;

// What it costs, in cells, to look at a creature at all.
constexpr size_t cells_per_start = 2;

} // namespace

void PathQueue::add(Entity& entity) {
    if (!std::exchange(entity.creature->awaits_route, true)) {
        lines_[entity.creature->maker].waiting.push_back(entity.id);
    }
}

void PathQueue::tick(TimePoint now) {
    size_t left = limits::path_cells_per_tick;
    size_t lines_left = lines_.size();
    for (auto& [mod, line] : lines_) {
        const size_t share = left / lines_left--;
        size_t budget = share;
        serve(line, budget, now);
        left -= share - budget;
    }
    std::erase_if(lines_, [](const auto& entry) { return entry.second.waiting.empty(); });
}

void PathQueue::serve(Line& line, size_t& budget, TimePoint now) {
    for (size_t count = line.waiting.size(); count > 0 && budget >= cells_per_start; --count) {
        budget -= cells_per_start;
        Entity* entity = entities_.find(line.waiting.front());
        const bool is_wanted = entity != nullptr && entity->creature->steering.unplanned() != nullptr;
        const Progress progress = is_wanted ? search_for(*entity, line, budget, now) : Progress::done;
        if (progress == Progress::unfinished) {
            return;
        }
        if (progress == Progress::not_ready) {
            line.waiting.push_back(line.waiting.front());
        } else if (entity != nullptr) {
            entity->creature->awaits_route = false;
        }
        line.waiting.pop_front();
        line.search.reset();
    }
}

PathQueue::Progress PathQueue::search_for(Entity& entity, Line& line, size_t& budget, TimePoint now) {
    Steering& steering = entity.creature->steering;
    RouteWalk& walk = *steering.unplanned();
    const WalkOrder& order = walk.order();
    const Body& body = entity.body;
    const navigation::Agent agent = agent_of(body.shape, entities_.kinds()[entity.kind].abilities, order);
    if (line.search && line.searched_goal != steering.goals()) {
        return Progress::not_ready; // it has changed its mind, and so waits its turn again
    }
    if (!line.search) {
        const bool is_falling = !body.on_ground && !body.swimming && !body.flying && entity.moving;
        if (is_falling || !load_way(block_at(body.position), order.goal.cell, now)) {
            return Progress::not_ready;
        }
        const bool is_fitted = !body.flying && order.goal.is_loaded(world_);
        line.search.emplace(agent, navigation::first_waypoint(world_, agent, body),
                            is_fitted ? order.goal.fitted_to_ground(world_, agent) : order.goal,
                            navigation::SearchBounds{.cells = order.search_cells});
        line.searched_goal = steering.goals();
    }

    std::optional<navigation::Route> route = line.search->advance(world_, budget);
    if (!route) {
        return Progress::unfinished;
    }
    walk.take(*std::move(route), agent, world_, body);
    entities_.wake(entity);
    return Progress::done;
}

bool PathQueue::load_way(BlockPos from, BlockPos to, TimePoint now) {
    const auto span = [](int32_t start, int32_t end) {
        const int32_t reached = std::clamp(end, start - loaded_way_blocks, start + loaded_way_blocks);
        return std::pair(std::min(start, reached) - loaded_margin_blocks,
                         std::max(start, reached) + loaded_margin_blocks);
    };
    const auto [west, east] = span(from.x, to.x);
    const auto [north, south] = span(from.z, to.z);
    const ColumnKey first = column_of({west, 0, north});
    const ColumnKey last = column_of({east, 0, south});
    bool loaded = true;
    for (ColumnKey key = first; key.z <= last.z; ++key.z) {
        for (key.x = first.x; key.x <= last.x; ++key.x) {
            loaded = (!in_world(key) || world_.request(key, ground_priority + 1, now) != nullptr) && loaded;
        }
    }
    return loaded;
}

} // namespace farvox::server
