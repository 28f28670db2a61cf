// A first night on `normal`, in a generated world with its own monsters, for bots at a 100 ms round trip.

#include "client/lockstep/bot_simulation.hpp"
#include "common/base/temporary_folder.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <cmath>
#include <set>

namespace farvox {
namespace {

class FirstNight : public testing::TestWithParam<uint32_t> {
protected:
    static constexpr double usual_day_s = 1440;
    static constexpr double dawn = 0.25;
    static constexpr double dusk = 0.75;
    static constexpr double sword_blocks = 3.2;

    void start(double day_length_s) {
        sim = *lockstep::BotSimulation::start(
            {.folder = folder.path(), .world_seed = GetParam(), .chance_seed = GetParam()},
            {.mode = GameMode::survival,
             .difficulty = Difficulty::normal,
             .time_of_day = 0.7,
             .day_length_s = day_length_s});
        sim->lockstep().network.quality.delay = std::chrono::milliseconds(50);
    }

    void run(const std::string& line) {
        const Result<std::string> answer = sim->command(line);
        ASSERT_TRUE(answer) << line << ": " << answer.error().message;
    }

    static double distance(const bot::Bot& bot, const bot::Entity& entity) {
        const bot::Point here = bot.position();
        return std::hypot(entity.position.x - here.x, entity.position.y - here.y, entity.position.z - here.z);
    }

    static bool is_of_the_night(const bot::Entity& entity) {
        static const std::set<std::string> kinds{"wickwight", "hushhound",   "gloamhart",
                                                 "pallmoth",  "thistlejack", "puddock"};
        return kinds.contains(entity.kind);
    }

    static bool is_night(const bot::Bot& bot) { return bot.time_of_day() > dusk || bot.time_of_day() < dawn; }

    // The cause, if it has died since the last call.
    static std::optional<std::string> death_of(bot::Bot& bot) {
        const std::vector<bot::Event> events = bot.events();
        const auto death = std::ranges::find(events, bot::Event::Kind::death, &bot::Event::kind);
        return death == events.end() ? std::nullopt : std::optional(death->text);
    }

    // What it would have gathered by the afternoon. Everything else it makes.
    void equip(bot::Bot& settler) {
        for (const char* items : {"oak_planks 8", "coal 1", "carrot 6", "berries 6", "compost 3"}) {
            run(fmt::format("give settler {}", items));
        }
        sim->step(ticks_per_second / 2);
        settler.craft("stick", 4);
        for (const char* item : {"wooden_hoe", "wooden_sword", "torch"}) {
            settler.craft(item);
        }
    }

    static void farm(bot::Bot& settler) {
        const std::vector<bot::Cell> turf = settler.find("grass", 16);
        const auto field = std::ranges::find_if(turf, [&](bot::Cell cell) {
            const bot::Cell above{cell.x, cell.y + 1, cell.z};
            return settler.surface(cell.x, cell.z) == above && settler.block(above) == "air";
        });
        ASSERT_NE(field, turf.end());
        const bot::Cell plant{field->x, field->y + 1, field->z};
        settler.walk_to(plant, 2);
        settler.use_item("wooden_hoe", *field);
        settler.use_item("carrot", *field);
        for (int stage = 0; stage < 3; ++stage) {
            settler.use_item("compost", plant);
        }
        const int carrots = settler.inventory().at("carrot");
        settler.use(plant);
        EXPECT_GE(settler.inventory().at("carrot"), carrots + 2);
    }

    // Gives the fox's id.
    uint64_t tame_a_fox(bot::Bot& settler) {
        settler.hold("berries");
        const bot::Cell here = settler.block_position();
        run(fmt::format("summon lampfox {} {} {}", here.x, here.y, here.z));
        sim->step(ticks_per_second / 2);
        const std::vector<bot::Entity> seen = settler.entities();
        const auto fox = std::ranges::find(seen, "lampfox", &bot::Entity::kind);
        if (fox == seen.end()) {
            return 0;
        }
        settler.tame(*fox, "berries");
        return fox->id;
    }

    // Strikes whatever has come near.
    void keep_watch(bot::Bot& settler) {
        for (const bot::Entity& entity : settler.entities()) {
            if (is_of_the_night(entity) && distance(settler, entity) < sword_blocks) {
                try {
                    settler.attack(entity);
                } catch (const bot::Refused&) { // it has moved, or is behind something
                    break;
                }
            }
        }
        sim->step(ticks_per_second / 4);
    }

    TemporaryFolder folder;
    std::unique_ptr<lockstep::BotSimulation> sim;
};

TEST_P(FirstNight, KillsABotThatStandsInTheOpen) {
    start(usual_day_s);
    bot::Bot& idler = sim->join("idler", {.view = 48});
    while (!is_night(idler)) {
        sim->step(ticks_per_second);
    }
    EXPECT_EQ(idler.health(), 20);

    std::optional<std::string> death;
    while (is_night(idler) && !death) {
        sim->step(ticks_per_second);
        death = death_of(idler);
    }
    EXPECT_THAT(death.value_or("it lived"), testing::AnyOf("blow", "shot"));
}

TEST_P(FirstNight, SparesABotThatFarmsTamesAndKeepsWatchByATorch) {
    start(GetParam() == 1 ? usual_day_s : usual_day_s / 3); // one night at its full length takes long enough
    bot::Bot& settler = sim->join("settler", {.view = 48});
    ASSERT_NO_FATAL_FAILURE(equip(settler));
    ASSERT_NO_FATAL_FAILURE(farm(settler));
    const uint64_t fox = tame_a_fox(settler);
    const bot::Cell camp = settler.block_position();
    if (settler.block(camp) != "air") {
        settler.dig(camp); // a flower
    }
    settler.place(camp, "torch");
    settler.hold("wooden_sword");
    while (!is_night(settler)) {
        sim->step(ticks_per_second);
    }

    std::set<uint64_t> monsters;
    while (is_night(settler)) {
        keep_watch(settler);
        ASSERT_EQ(death_of(settler), std::nullopt);
        for (const bot::Entity& entity : settler.entities()) {
            if (is_of_the_night(entity) && distance(settler, entity) < 12) {
                monsters.insert(entity.id);
            }
        }
        if (settler.block_position() != camp) {
            settler.walk_to(camp);
        }
    }
    EXPECT_GE(monsters.size(), 2U) << "the night was no threat";

    // The monsters go, and the fox follows.
    sim->step(10 * ticks_per_second);
    settler.walk_to(bot::Spot{camp.x + 12, camp.z}, 3);
    sim->step(4 * ticks_per_second);
    const std::vector<bot::Entity> seen = settler.entities();
    EXPECT_TRUE(std::ranges::none_of(seen, is_of_the_night));
    const auto companion = std::ranges::find(seen, fox, &bot::Entity::id);
    ASSERT_NE(companion, seen.end());
    EXPECT_LT(distance(settler, *companion), 5);
}

INSTANTIATE_TEST_SUITE_P(Seeds, FirstNight, testing::Values(1, 2, 3));

} // namespace
} // namespace farvox
