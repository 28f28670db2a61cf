// A lattice of squares drifts with the wind. In each square one storm after another may live, each in its own spot.
#include "common/weather/weather.hpp"

#include "common/base/bytes.hpp"
#include "common/sim/movement/wind.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>

namespace farvox {
namespace {

constexpr double square_blocks = 6000;
constexpr double least_radius_blocks = 1200;
constexpr double most_radius_blocks = 2100;
constexpr double storm_life_s = 3000;
constexpr double storm_chance = 0.62;
constexpr double thunder_chance = 0.4;

// A new world starts with a fair day.
constexpr double fair_until_s = 900;
constexpr double unsettled_from_s = 1200;

// What an admin sets is one storm that is wider than any view.
constexpr double boundless_radius_blocks = 200'000;

// Each patch of a thunderstorm may be struck once a second.
constexpr double patch_blocks = 1000;
constexpr double strike_chance = 0.014;

constexpr double fog_spell_s = 1700;

// Numbers from 0 to 1 that follow from three others.
class Dice {
public:
    Dice(glm::dvec2 square, double turn) {
        for (const double part : {square.x, square.y, turn}) {
            state_ = mix_bits(state_ + static_cast<uint64_t>(static_cast<int64_t>(part)));
        }
    }

    uint64_t bits() { return state_ = mix_bits(state_ + 1); }
    double roll() { return std::ldexp(static_cast<double>(bits() >> 11U), -53); }

private:
    uint64_t state_ = 0x5707;
};

template <typename Visit>
void for_each_square(glm::dvec2 centre, double reach, double side, Visit visit) {
    const glm::ivec2 first(glm::floor((centre - reach) / side));
    const glm::ivec2 last(glm::floor((centre + reach) / side));
    for (int z = first.y; z <= last.y; ++z) {
        for (int x = first.x; x <= last.x; ++x) {
            visit(glm::dvec2(x, z));
        }
    }
}

// From 0 to 1.
double unsettled(const DayClock& clock) {
    const bool is_natural = clock.weather == WeatherSetting::natural && clock.day_length_s > 0;
    return is_natural ? glm::smoothstep(fair_until_s, unsettled_from_s, clock.age_s) : 0;
}

glm::dvec2 drift_of(const DayClock& clock) {
    return glm::dvec2(wind_x, wind_z) * clock.age_s;
}

// Its strength is 0 while the square has none.
Storm storm_in(glm::dvec2 square, const DayClock& clock) {
    const double lives = clock.age_s / storm_life_s + Dice(square, -1).roll();
    const double age = glm::fract(lives);
    Dice dice(square, std::floor(lives));
    const double prime = glm::smoothstep(0.0, 0.12, std::min(age, 1 - age)) * unsettled(clock);
    const double strength = dice.roll() < storm_chance ? prime : 0;
    const glm::dvec2 spot{dice.roll(), dice.roll()};
    return {.centre = (square + glm::mix(glm::dvec2(0.25), glm::dvec2(0.75), spot)) * square_blocks + drift_of(clock),
            .radius = glm::mix(least_radius_blocks, most_radius_blocks, dice.roll()),
            .strength = static_cast<float>(strength),
            .thunders = dice.roll() < thunder_chance,
            .seed = dice.bits()};
}

bool is_thundery(const std::vector<Storm>& storms, glm::dvec2 place) {
    return std::ranges::any_of(storms,
                               [&](const Storm& storm) { return storm.thunders && storm.rain_over(place) > 0.5F; });
}

} // namespace

// shaders/storm.frag has the same two curves.
float Storm::cloud_over(glm::dvec2 place) const {
    return strength * static_cast<float>(1 - glm::smoothstep(0.7, 1.0, glm::distance(place, centre) / radius));
}

float Storm::rain_over(glm::dvec2 place) const {
    return glm::smoothstep(0.5F, 1.0F, strength) *
           static_cast<float>(1 - glm::smoothstep(0.45, 0.8, glm::distance(place, centre) / radius));
}

std::vector<Storm> storms_around(const DayClock& clock, glm::dvec2 place, double reach) {
    if (clock.weather == WeatherSetting::rain || clock.weather == WeatherSetting::storm) {
        return {{place, boundless_radius_blocks, 1, clock.weather == WeatherSetting::storm}};
    }
    std::vector<Storm> storms;
    for_each_square(place - drift_of(clock), reach + most_radius_blocks, square_blocks, [&](glm::dvec2 square) {
        const Storm storm = storm_in(square, clock);
        if (storm.strength > 0 && glm::distance(storm.centre, place) < reach + storm.radius) {
            storms.push_back(storm);
        }
    });
    std::ranges::sort(storms, {}, [&](const Storm& storm) { return glm::distance(storm.centre, place); });
    return storms;
}

std::vector<Lightning> lightning_around(const DayClock& clock, glm::dvec2 place, double reach, double seconds) {
    std::vector<Lightning> strikes;
    const auto last = static_cast<int64_t>(clock.age_s);
    for (auto second = static_cast<int64_t>(clock.age_s - seconds); second <= last; ++second) {
        DayClock then = clock;
        then.age_s = static_cast<double>(second);
        const std::vector<Storm> storms = storms_around(then, place, reach);
        if (std::ranges::none_of(storms, &Storm::thunders)) {
            continue;
        }
        for_each_square(place, reach, patch_blocks, [&](glm::dvec2 patch) {
            Dice dice(patch, then.age_s);
            if (dice.roll() >= strike_chance) {
                return;
            }
            const Lightning strike{(patch + glm::dvec2{dice.roll(), dice.roll()}) * patch_blocks,
                                   then.age_s + dice.roll(), static_cast<uint32_t>(dice.bits())};
            if (strike.struck_s <= clock.age_s && strike.struck_s > clock.age_s - seconds &&
                glm::distance(strike.place, place) < reach && is_thundery(storms, strike.place)) {
                strikes.push_back(strike);
            }
        });
    }
    return strikes;
}

float valley_fog(const DayClock& clock) {
    const double spells = clock.age_s / fog_spell_s;
    const double dampness =
        glm::mix(Dice({}, std::floor(spells)).roll(), Dice({}, std::floor(spells) + 1).roll(), glm::fract(spells));
    const double hour = 24 * clock.time_of_day;
    const double morning = glm::smoothstep(2.0, 5.0, hour) - glm::smoothstep(7.5, 10.0, hour);
    return static_cast<float>(unsettled(clock) * morning * glm::smoothstep(0.35, 0.65, dampness));
}

std::string_view weather_at(const DayClock& clock, glm::dvec2 place, Precipitation falls) {
    const std::vector<Storm> storms = storms_around(clock, place, 0);
    const auto is_wet = [&](const Storm& storm) { return storm.rain_over(place) > 0.1F; };
    if (falls != Precipitation::none && std::ranges::any_of(storms, is_wet)) {
        if (falls == Precipitation::snow) {
            return "snow";
        }
        return is_thundery(storms, place) ? "storm" : "rain";
    }
    const auto is_dull = [&](const Storm& storm) { return storm.cloud_over(place) > 0.3F; };
    return std::ranges::any_of(storms, is_dull) ? "cloudy" : "clear";
}

} // namespace farvox
