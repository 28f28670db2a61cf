#include "client/ui/forms/form_focus.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <cfloat>

namespace farvox::client::ui {
namespace {

// Stepping aside costs more than going on, so that a move keeps to its row or column.
constexpr float aside_cost = 3;
constexpr float off_centre_cost = 0.01F;

// FLT_MAX for what does not lie that way. A move sideways stays in its line.
float cost_of_move(const Rect& from, const Rect& to, glm::vec2 direction) {
    const glm::vec2 across = glm::abs(glm::vec2(direction.y, direction.x));
    const glm::vec2 apart = to.centre() - from.centre();
    const glm::vec2 gaps = glm::abs(apart) - (from.size + to.size) / 2.0F;
    const float ahead = glm::dot(gaps, glm::abs(direction));
    const float aside = std::max(glm::dot(gaps, across), 0.0F);
    if (glm::dot(apart, direction) <= 0 || ahead < -1 || (direction.x != 0 && aside > 0)) {
        return FLT_MAX;
    }
    return ahead + std::min(aside * aside_cost, em()) + glm::dot(glm::abs(apart), across) * off_centre_cost;
}

} // namespace

const FocusStop* next_stop(std::span<const FocusStop> stops, const FocusStop* from, bool backwards) {
    const size_t count = stops.size();
    const size_t start = from != nullptr ? static_cast<size_t>(from - stops.data()) : (backwards ? 0 : count - 1);
    for (size_t steps = 1; steps <= count; ++steps) {
        const FocusStop& stop = stops[(backwards ? start + count - steps : start + steps) % count];
        if (stop.is_tab_stop && (from == nullptr || stop.key.widget != from->key.widget)) {
            return &stop;
        }
    }
    return nullptr;
}

// What is scrolled out of a pane seems to lie over other things, so it counts only from inside that pane, and first.
const FocusStop* stop_towards(std::span<const FocusStop> stops, const FocusStop* from, glm::vec2 direction) {
    if (from == nullptr) {
        return next_stop(stops, nullptr, false);
    }
    for (const bool within_pane : {true, false}) {
        const FocusStop* best = nullptr;
        float least = FLT_MAX;
        for (const FocusStop& stop : stops) {
            const bool counts = within_pane ? from->pane != 0 && stop.pane == from->pane : !stop.is_hidden;
            if (const float cost = counts ? cost_of_move(from->rect, stop.rect, direction) : FLT_MAX; cost < least) {
                least = cost;
                best = &stop;
            }
        }
        if (best != nullptr) {
            return best;
        }
    }
    return nullptr;
}

} // namespace farvox::client::ui
