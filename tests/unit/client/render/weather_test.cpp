// Weather from the sky's clock to the picture, and to what is heard.
#include "client/play/effects/local_weather.hpp"
#include "tests/unit/client/render/diorama.hpp"

#include <glm/geometric.hpp>
#include <gtest/gtest.h>

namespace farvox::client {
namespace {

class WeatherPicture : public testing::Test {
protected:
    void open(const Diorama& diorama, Precipitation falls = Precipitation::rain, ViewSettings view = small_view) {
        world_ = diorama.world();
        world_.biomes[0].precipitation = falls;
        world_.biomes[0].fog = UINT8_MAX;
        studio_.open(world_, view);
        for (const int z : {-1, 0}) {
            for (const int x : {-1, 0}) {
                const ColumnKey key = column_of({x, 0, z});
                columns_[key] = share(world_.column(key, {}));
            }
        }
    }

    // Enough frames for every roof to be measured.
    const LocalWeather& settle(const DayClock& clock, int sky_light = max_light) {
        weather_ = LocalWeather();
        for (int frame = 0; frame < 4; ++frame) {
            weather_.update(clock, surroundings(sky_light));
        }
        studio_.input().weather = weather_.view();
        return weather_;
    }

    LocalWeather::Surroundings surroundings(int sky_light = max_light) {
        return {columns_, *world_.registry, world_.biomes, studio_.input().camera.position, sky_light};
    }

    // The pixels that drops change.
    int drops() {
        const Image with = studio_.shoot();
        studio_.input().weather.roofs = nullptr;
        return differing_pixels(with, studio_.shoot(), 2);
    }

    static constexpr DayClock raining{.weather = WeatherSetting::rain};

    Studio studio_;
    StudioWorld world_;
    ColumnMap columns_;
    LocalWeather weather_;
};

TEST_F(WeatherPicture, RainAndSnowFallInTheOpenAndNothingInADesert) {
    for (const Precipitation falls : {Precipitation::rain, Precipitation::snow, Precipitation::none}) {
        open(Diorama("stone"), falls);
        studio_.look({0, 2, 0}, 0, 0);
        EXPECT_EQ(settle(raining).sound().rain > 0, falls == Precipitation::rain);
        const int changed = drops();
        EXPECT_TRUE(falls == Precipitation::none ? changed == 0 : changed > 100) << changed;
    }
}

TEST_F(WeatherPicture, NothingFallsUnderARoofOfGlassOrSlabsWhereItIsHeardDrumming) {
    for (const std::string_view roof : {"glass", "oak_slab", "stone"}) {
        open(Diorama("stone").fill({-20, 4, -20}, {20, 4, 20}, roof));
        studio_.look({0, 2, 0}, 0, -45);
        const WeatherSound sound = settle(raining).sound();
        EXPECT_GT(sound.rain_on_roof, sound.rain) << roof;
        EXPECT_EQ(drops(), 0) << roof;
    }
}

TEST_F(WeatherPicture, ACaveLooksAndSoundsTheSameInAStorm) {
    open(Diorama("stone").fill({-4, -28, -30}, {4, -24, 4}, "air").fill({0, -28, -20}, {0, -28, -20}, "torch"));
    studio_.look({0, -26, 0}, 0, 0);
    const Image fair = studio_.shoot();
    const WeatherSound sound = settle({.weather = WeatherSetting::storm}, 0).sound();
    EXPECT_EQ(sound.rain + sound.rain_on_roof, 0);
    EXPECT_EQ(differing_pixels(fair, studio_.shoot(), 1), 0);
}

TEST_F(WeatherPicture, AStormFarOffDarkensItsPartOfTheSkyAndNoOther) {
    open(Diorama());
    studio_.look({0, 20, 0}, 0, 10);
    const Image fair = studio_.shoot();
    settle(raining);
    const Storm storm{.centre = {0, -5000}, .radius = 1600, .strength = 1};
    studio_.input().weather = {.storms = {&storm, 1}, .climate = weather_.view().climate};
    const Image stormy = studio_.shoot();

    const glm::ivec2 curtain = studio_.pixel_of({0, 500, -5000});
    const glm::ivec2 beside = studio_.pixel_of({3000, 500, -5000});
    EXPECT_LT(brightness(stormy, curtain), brightness(fair, curtain) - 20);
    EXPECT_EQ(brightness(stormy, beside), brightness(fair, beside));
}

TEST_F(WeatherPicture, FogHidesLowGroundAndLeavesAHillStandingOut) {
    open(Diorama("dirt").fill({64, 0, -320}, {191, 127, -257}, "dirt"), Precipitation::rain, {1024, 64});
    studio_.look({0, 2, 0}, 0, 0);
    settle(raining);
    studio_.look({0, 110, 0}, 10, -10);
    studio_.input().weather = {.climate = weather_.view().climate};
    const Image fair = studio_.shoot();
    studio_.input().weather.valley_fog = 1;
    const Image foggy = studio_.shoot();

    const glm::ivec2 low = studio_.pixel_of({-60, 0, -500});
    const glm::ivec2 hill = studio_.pixel_of({128, 100, -256});
    EXPECT_GT(brightness(foggy, low, 3), brightness(fair, low, 3) + 10);
    EXPECT_EQ(brightness(foggy, hill), brightness(fair, hill));
}

TEST_F(WeatherPicture, LightningShowsOnlyWithItsSwitchOn) {
    open(Diorama());
    studio_.look({0, 20, 0}, 0, 20);
    settle(raining);
    const Image dull = studio_.shoot();
    const Bolt bolt{.foot = {0, 0, -900}, .brightness = 1};
    studio_.input().weather.bolts = {&bolt, 1};
    EXPECT_EQ(differing_pixels(dull, studio_.shoot(), 0), 0);
    const glm::ivec2 foot = studio_.pixel_of({0, 30, -900});
    EXPECT_GT(brightness(studio_.shoot_with(&GraphicsSettings::lightning), foot), brightness(dull, foot) + 40);
}

TEST_F(WeatherPicture, EachStrikeInEarshotThundersOnceAsItsSoundArrives) {
    open(Diorama());
    studio_.look({0, 2, 0}, 0, 0);
    DayClock clock{.age_s = 100, .weather = WeatherSetting::storm};
    settle(clock);
    size_t heard = 0;
    for (int frame = 0; frame < 600; ++frame) {
        clock = clock.after(std::chrono::milliseconds(100));
        weather_.update(clock, surroundings());
        heard += weather_.thunder().size();
    }
    const auto has_arrived = [&](const Lightning& strike) {
        const double arrival_s = strike.struck_s + glm::length(strike.place) / 340;
        return arrival_s > 100 && arrival_s <= clock.age_s;
    };
    EXPECT_GT(heard, 5U);
    EXPECT_EQ(heard, std::ranges::count_if(lightning_around(clock, {}, 3000, 80), has_arrived));
}

} // namespace
} // namespace farvox::client
