#include "tests/sim/tower_solver.hpp"

#include <bit>
#include <cmath>

namespace farvox {
namespace {

constexpr bot::Seconds longest_climb{900};
constexpr int longest_trial_ticks = 180 * ticks_per_second;

bool has_hud_text(const bot::Bot& bot, std::string_view text) {
    return std::ranges::any_of(bot.hud(), [&](const bot::HudElement& element) { return element.text == text; });
}

} // namespace

bool TowerSolver::is_burning(bot::Cell cell) const {
    return bot_.state(cell).value_or("").find("lit=true") != std::string::npos;
}

void TowerSolver::go_and_use(bot::Cell cell) {
    bot_.walk_to(cell, 3, longest_climb);
    bot_.use(cell);
    sim_.step(2);
}

void TowerSolver::climb_and_solve() {
    bot_.walk_to(heart_, 3, longest_climb);
    if (const std::vector<bot::Cell> lamps = bot_.find("beacon_lamp", 16); !lamps.empty()) {
        turn_lamps(lamps);
    } else if (const std::vector<bot::Cell> chimes = bot_.find("beacon_chime", 16); !chimes.empty()) {
        repeat_tunes(chimes);
    } else if (const std::vector<bot::Cell> braziers = bot_.find("beacon_brazier", 56); !braziers.empty()) {
        kindle(braziers);
    } else if (const std::vector<bot::Cell> chests = bot_.find("chest", 16); !chests.empty()) {
        fight(chests.front());
    } else {
        go_and_use(heart_);
    }
}

// It tries every set of touches in its head. A bit stands for a lamp.
void TowerSolver::turn_lamps(std::vector<bot::Cell> lamps) {
    std::ranges::sort(lamps, {}, [&](bot::Cell lamp) { return std::atan2(lamp.z - heart_.z, lamp.x - heart_.x); });
    const size_t count = lamps.size();
    const unsigned all = (1U << count) - 1;
    unsigned dark = 0;
    for (size_t index = 0; index < count; ++index) {
        dark |= is_burning(lamps[index]) ? 0 : 1U << index;
    }
    const auto turned_by = [&](unsigned set) {
        return (set ^ (set << 1U | set >> (count - 1)) ^ (set >> 1U | set << (count - 1))) & all;
    };
    unsigned touches = 0;
    while (touches < all && turned_by(touches) != dark) {
        ++touches;
    }
    for (; touches != 0; touches &= touches - 1) {
        go_and_use(lamps[static_cast<size_t>(std::countr_zero(touches))]);
    }
}

void TowerSolver::repeat_tunes(const std::vector<bot::Cell>& chimes) {
    go_and_use(heart_);
    const auto find_ringing = [&] {
        return std::ranges::find_if(chimes, [&](bot::Cell chime) { return is_burning(chime); });
    };
    std::vector<bot::Cell> tune;
    bool was_ringing = true;
    for (int tick = 0; tick < longest_trial_ticks && !is_lit(); ++tick) {
        sim_.step();
        const auto ringing = find_ringing();
        if (ringing != chimes.end() && !was_ringing) {
            tune.push_back(*ringing);
        }
        was_ringing = ringing != chimes.end();
        if (!was_ringing && has_hud_text(bot_, "Play it back")) {
            std::ranges::for_each(tune, [&](bot::Cell chime) { go_and_use(chime); });
            tune.clear();
            was_ringing = true;
        }
    }
}

void TowerSolver::kindle(std::vector<bot::Cell> braziers) {
    std::ranges::sort(braziers, {}, [](bot::Cell brazier) { return brazier.x + brazier.z; });
    std::ranges::for_each(braziers, [&](bot::Cell brazier) { go_and_use(brazier); });
    bot_.walk_to(heart_, 3);
}

void TowerSolver::strike_nearest() {
    const std::vector<bot::Entity> seen = bot_.entities();
    const auto warden = std::ranges::find_if(seen, [&](const bot::Entity& entity) {
        return std::abs(entity.position.y - heart_.y) < 4 &&
               (entity.kind == "wickwight" || entity.kind == "thistlejack" || entity.kind == "hushhound");
    });
    if (warden == seen.end()) {
        bot_.control({});
        return;
    }
    const bot::Point here = bot_.position();
    const double distance = std::hypot(warden->position.x - here.x, warden->position.z - here.z);
    bot_.look_at(warden->position);
    bot_.control({.forward = distance > 2.6 ? 1.0 : 0.0, .right = 0.4, .sprint = true});
    if (distance < 3.2) {
        try {
            bot_.attack(*warden);
        } catch (const bot::Refused&) { // it has moved, or is behind something
            return;
        }
    }
}

void TowerSolver::fight(bot::Cell chest) {
    bot_.walk_to(chest, 2);
    bot_.take(chest, "stone_sword");
    bot_.hold("stone_sword");
    go_and_use(heart_);
    for (int tick = 0; tick < longest_trial_ticks && !is_lit(); tick += 2) {
        strike_nearest();
        sim_.step(2);
    }
    bot_.stop();
    bot_.walk_to(heart_, 3);
}

} // namespace farvox
