#include "common/weather/weather.hpp"

#include <glm/geometric.hpp>
#include <gtest/gtest.h>

#include <map>
#include <set>

namespace farvox {
namespace {

constexpr double day_s = 1440;

DayClock clock_at(double age_s) {
    return DayClock{.time_of_day = 0.3, .day_length_s = day_s}.after(
        std::chrono::duration_cast<Duration>(std::chrono::duration<double>(age_s)));
}

float rain_at(const DayClock& clock, glm::dvec2 place) {
    float rain = 0;
    for (const Storm& storm : storms_around(clock, place, 0)) {
        rain = std::max(rain, storm.rain_over(place));
    }
    return rain;
}

TEST(Weather, MostDaysAreFairAndEveryKindComesAnywhereInTheWorld) {
    for (const glm::dvec2 place : {glm::dvec2(0), glm::dvec2(-999'990'000, 999'990'000)}) {
        std::map<std::string_view, int> seen;
        constexpr int samples = 5000;
        for (int sample = 0; sample < samples; ++sample) {
            ++seen[weather_at(clock_at(sample * 97.0), place, Precipitation::rain)];
        }
        EXPECT_GT(seen["clear"], samples * 3 / 4);
        EXPECT_GT(seen["rain"], samples / 50);
        EXPECT_GT(seen["storm"], samples / 200);
        EXPECT_GT(seen["cloudy"], samples / 50);
    }
}

TEST(Weather, ANewWorldAndOneWithNoDaysAreClear) {
    for (int second = 0; second < 900; second += 60) {
        EXPECT_TRUE(storms_around(clock_at(second), {}, 30'000).empty());
    }
    for (int hour = 0; hour < 100; ++hour) {
        const DayClock stopped{.time_of_day = 0.27, .age_s = hour * 3600.0};
        EXPECT_TRUE(storms_around(stopped, {}, 30'000).empty());
        EXPECT_EQ(valley_fog(stopped), 0);
    }
}

TEST(Weather, RainSetsInGraduallyAndItsCloudWasInSightMinutesBefore) {
    int arrivals = 0;
    for (int second = 2000; second < 100'000; second += 5) {
        const float before = rain_at(clock_at(second - 5), {});
        const float now = rain_at(clock_at(second), {});
        ASSERT_LT(std::abs(now - before), 0.15F) << second;
        if (before == 0 && now > 0) {
            ++arrivals;
            EXPECT_FALSE(storms_around(clock_at(second - 150), {}, 1500).empty()) << second;
        }
    }
    EXPECT_GT(arrivals, 5);
}

TEST(Weather, TheBiomeChoosesWhatFalls) {
    const DayClock clock{.weather = WeatherSetting::storm};
    EXPECT_EQ(weather_at(clock, {}, Precipitation::rain), "storm");
    EXPECT_EQ(weather_at(clock, {}, Precipitation::snow), "snow");
    EXPECT_EQ(weather_at(clock, {}, Precipitation::none), "cloudy");
}

TEST(Weather, PlayersFarApartSeeTheSameLightningAndOnlyUnderAStorm) {
    const glm::dvec2 other(3000, -2000);
    int shared = 0;
    for (int second = 2000; second < 8000; second += 20) {
        const DayClock clock = clock_at(second);
        std::set<uint32_t> seen_by_other;
        for (const Lightning& strike : lightning_around(clock, other, 6000, 20)) {
            seen_by_other.insert(strike.shape);
        }
        for (const Lightning& strike : lightning_around(clock, {}, 6000, 20)) {
            EXPECT_GT(rain_at(clock_at(strike.struck_s), strike.place), 0.4F);
            EXPECT_EQ(seen_by_other.contains(strike.shape), glm::distance(strike.place, other) < 6000);
            shared += seen_by_other.contains(strike.shape) ? 1 : 0;
        }
    }
    EXPECT_GT(shared, 20);
}

TEST(Weather, FogComesOnSomeMorningsAndNeverInTheAfternoon) {
    int foggy = 0;
    constexpr int days = 100;
    for (int day = 2; day < 2 + days; ++day) {
        foggy += valley_fog(clock_at(day * day_s)) > 0.5F ? 1 : 0;
        EXPECT_EQ(valley_fog(clock_at((day + 0.3) * day_s)), 0);
    }
    EXPECT_GT(foggy, days / 4);
    EXPECT_LT(foggy, days * 3 / 4);
}

} // namespace
} // namespace farvox
