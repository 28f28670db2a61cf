// The creatures that appear by themselves, and those that are kept.

#include "server/store/sql/database.hpp"
#include "server/wildlife/limits.hpp"
#include "tests/unit/server/creatures/farm.hpp"

#include <glm/geometric.hpp>

namespace farvox {
namespace {

using server::Entity;
using testing::HasSubstr;
using Ending = lockstep::BotSimulation::Ending;

// They have no mind, and so stay where they are put.
constexpr const char* wild_kinds = R"(
[[creature]]
name = 'yak'
body = { width = 12, height = 16 }
loot = [{ drops = '2 stick' }]
wild = { group = [3, 3] }
[[creature]]
name = 'ghoul'
hostile = true
body = { width = 12, height = 16 }
wild = { group = [1, 2] }
)";

constexpr const char* wild_helpers = R"(
    farvox.command('to', { args = { { name = 'id', type = 'integer' }, { name = 'deed', type = 'word' } } }, function(_, args)
        local e, ada = farvox.entity(args.id), farvox.players_near(at(0, 0, 0), 1e9)[1]
        if args.deed == 'keep' then return select(2, e:keep(ada)) or 'kept' end
        e:hurt(args.deed == 'kill' and 99 or 3, { attacker = ada })
    end)
)";

class Wilds : public Farm {
protected:
    void start_on(server::TerrainType terrain, server::GameSettings settings) {
        files["creatures.toml"] += wild_kinds;
        files["main.lua"] = std::string(farm_helpers) + wild_helpers;
        write_mod(folder.path(), "farm", files);
        settings.day_length_s = 0;
        sim = *lockstep::BotSimulation::start({.folder = folder.path(), .terrain = terrain}, settings);
        ASSERT_EQ(status_of("farm").cause, "");
        ada = &sim->join("ada", {.view = 32});
    }

    void restart(Ending ending) {
        ASSERT_TRUE(sim->restart(ending));
        ada = &sim->join("ada", {.view = 32});
        sim->step(50);
    }

    server::Entities& entities() { return sim->lockstep().game().entities(); }
    const Entity& player() { return sim->lockstep().game().players().begin()->second.entity; }

    std::vector<const Entity*> all(const std::function<bool(const Entity&)>& matches) {
        std::vector<const Entity*> found;
        std::ranges::copy_if(entities().creatures().all(), std::back_inserter(found),
                             [&](const Entity* entity) { return matches(*entity); });
        std::ranges::sort(found, {}, &Entity::id);
        return found;
    }

    std::vector<const Entity*> hostiles() {
        return all([&](const Entity& entity) { return entities().kinds()[entity.kind].traits.is_hostile; });
    }

    std::map<EntityId, int> health_of_herd(ColumnKey column) {
        std::map<EntityId, int> healths;
        for (const Entity* entity : entities().creatures().all()) {
            if (entity->creature->herd && entity->creature->herd->column == column) {
                healths[entity->id] = entity->health;
            }
        }
        return healths;
    }

    server::sql::Database database() {
        return *server::sql::Database::open(folder.path() + "/world.db", server::sql::Access::write);
    }
};

TEST_F(Wilds, HerdsComeFromTheSeedAndOnlyWhatAPlayerDoesToThemIsStored) {
    start_on(server::TerrainType::noise, {.time_of_day = 0.5});
    sim->step(50);
    const glm::dvec3 start = player().body.position;
    const auto is_far_herd = [&](const Entity& entity) {
        const size_t size = entity.creature->herd ? health_of_herd(entity.creature->herd->column).size() : 0;
        return size >= 3 && entity.health > 3 && glm::distance(entity.creature->home, start) > 56;
    };
    ASSERT_FALSE(all(is_far_herd).empty());
    EXPECT_GE(entities().creatures().size(), 15U);
    const ColumnKey column = all(is_far_herd).front()->creature->herd->column;
    std::map<EntityId, int> herd = health_of_herd(column);

    run("tp ada 5000 200 0");
    sim->step(260);
    EXPECT_TRUE(health_of_herd(column).empty());
    run(fmt::format("tp ada {} {} {}", block_at(start).x, block_at(start).y, block_at(start).z));
    restart(Ending::stop);
    EXPECT_EQ(health_of_herd(column), herd);
    EXPECT_EQ(
        *database().integer("SELECT (SELECT count(*) FROM entities) + (SELECT count(*) FROM wild_losses) + "
                            "(SELECT count(*) FROM chunks) + (SELECT count(*) FROM history) + "
                            "(SELECT count(*) FROM mod_values WHERE owner = '') + (SELECT last_entity - 1 FROM world) "
                            "> 0"),
        0);

    const size_t whole = herd.size();
    const EntityId killed = herd.begin()->first;
    const EntityId kept = std::next(herd.begin())->first;
    const EntityId wounded = herd.rbegin()->first;
    run(fmt::format("to {} kill", killed));
    EXPECT_EQ(run(fmt::format("to {} keep", kept)), "kept");
    run(fmt::format("to {} wound", wounded));
    herd.erase(killed);
    herd.erase(kept);
    herd[wounded] -= 3;
    sim->step(4);
    restart(Ending::crash);
    EXPECT_EQ(health_of_herd(column), herd);
    ASSERT_NE(entities().find(kept), nullptr);
    EXPECT_EQ(entities().find(kept)->creature->owner.name, "ada");

    ASSERT_TRUE(database().run("UPDATE wild_losses SET since = since - ?", {server::herd_recovery_ticks}));
    restart(Ending::stop);
    EXPECT_EQ(health_of_herd(column).size(), whole);
    EXPECT_FALSE(entities().find(kept)->is_wild);

    run(fmt::format("setblock {} 300 {} oak_fence", column.first_block_x(), column.first_block_z()));
    restart(Ending::stop);
    EXPECT_TRUE(health_of_herd(column).empty()) << "someone has built there";
}

TEST_F(Wilds, TheHerdsOfCavesAndTheirLakesComeOnlyForWhoeverIsUnderground) {
    start_on(server::TerrainType::noise, {.time_of_day = 0.5});
    const auto below_ground = [&](bool swims) {
        return all([&](const Entity& entity) {
            return entity.creature->herd && entity.creature->home.y < -12 && entity.body.swimming == swims;
        });
    };
    sim->step(50);
    EXPECT_TRUE(below_ground(false).empty());

    const BlockPos start = block_at(player().body.position);
    size_t walkers = 0;
    size_t swimmers = 0;
    for (int stop = 1; stop <= 8 && (walkers == 0 || swimmers == 0); ++stop) {
        const int32_t x = start.x + 200 * stop;
        run(fmt::format("fill {0} -90 {1} {0} -89 {1} air", x, start.z));
        run(fmt::format("tp ada {} -90 {}", x, start.z));
        sim->step(80);
        walkers += below_ground(false).size();
        swimmers += below_ground(true).size();
    }
    EXPECT_GT(walkers, 0U);
    EXPECT_GT(swimmers, 0U);
}

TEST_F(Wilds, HostileOnesComeOnlyInTheDarkOutOfSightAndAbovePeaceful) {
    start_on(server::TerrainType::flat,
             {.mode = GameMode::survival, .difficulty = Difficulty::hard, .time_of_day = 0.5});
    run("tp ada 0 0 0");
    sim->step(200);
    EXPECT_TRUE(entities().creatures().empty()) << "by day, and on flat ground";

    for (int x = -48; x <= 48; x += 8) {
        run(fmt::format("fill {0} -1 -48 {0} -1 48 lantern", x));
    }
    run("time midnight");
    sim->step(200);
    EXPECT_TRUE(hostiles().empty()) << "it is lit";

    run("fill -48 -1 -48 48 -1 48 stone");
    ASSERT_TRUE(sim->lockstep().run_until([&] { return !hostiles().empty(); }, std::chrono::seconds(10)));
    for (const Entity* entity : hostiles()) {
        const glm::dvec3 way = entity->body.position - player().body.eye();
        EXPECT_GE(glm::length(way), 23.5);
        EXPECT_LT(glm::dot(glm::normalize(way), player().gaze.direction()), 0.25);
    }
    const EntityId first = hostiles().front()->id;
    run("summon ghoul 9 0 9");
    sim->step(4);
    EXPECT_EQ(*database().integer("SELECT count(*) FROM entities"), 1);
    run("tp ada 200 0 0");
    sim->step(25);
    EXPECT_EQ(entities().find(first), nullptr);

    run("tp ada 0 0 0");
    ASSERT_TRUE(sim->lockstep().run_until([&] { return hostiles().size() > 1; }));
    run("difficulty peaceful");
    sim->step(300);
    ASSERT_EQ(hostiles().size(), 1U);
    EXPECT_FALSE(hostiles().front()->is_wild);
}

TEST_F(Wilds, AKeptCreatureIsSafeInItsOwnersRegionAndItsDeathRollsBack) {
    files["creatures.toml"] += wild_kinds;
    start_with(
        "function yak() return farvox.entities_near(at(0, 0, 0), 50, 'yak')[1] end "
        "function named(name) for _, p in ipairs(farvox.players()) do if p.name == name then return p end end end "
        "farvox.creature('yak', { death = function(e) farvox.drop(e.position, 'saddle') "
        "farvox.set_entity_data(e, 'saddled', nil) end })",
        {"farvox.set_entity_data(farvox.spawn('yak', at(2.5, 0, 0.5), { owner = named('ada'), name_tag = 'Yolanda' }), "
         "'saddled', true)",
         "yak():hurt(99, { attacker = named('bob') })",
         "local e = yak() return e and table.concat({ e.name_tag, e.owner.name, e.health, "
         "tostring(farvox.entity_data(e, 'saddled')), tostring(farvox.may_handle(named('bob'), e)) }, ' ') or 'none'"});
    bot::Bot& bob = sim->join("bob");
    run("s0");
    run("protect pen 0 -5 -5 9 9 5");
    run("trust pen ada");
    sim->step(4);
    EXPECT_NE(refusal_of([&] { bob.attack(bob.entities().at(0)); }), "accepted");
    run("s1");
    EXPECT_EQ(run("s2"), "Yolanda ada 10 true false");

    run("unprotect pen");
    run("tp ada 30 0 0");
    run("s1");
    sim->step(20);
    bob.collect();
    EXPECT_EQ(bob.inventory(), (bot::Items{{"saddle", 1}, {"stick", 2}}));
    EXPECT_THAT(run("history 5 0 3"), HasSubstr("bob: killed ada's farm:yak \"Yolanda\" at 2 0 0"));
    EXPECT_THAT(run("rollback bob 1h"), HasSubstr("would bring back: ada's farm:yak \"Yolanda\""));
    EXPECT_EQ(run("s2"), "none");
    EXPECT_THAT(run("rollback bob 1h confirm"), HasSubstr("took back: "));
    EXPECT_THAT(run("rollback bob 1h confirm"), HasSubstr("nothing of bob"));
    EXPECT_EQ(run("s2"), "Yolanda ada 10 true true");
    EXPECT_TRUE(bob.inventory().empty());

    EXPECT_THAT(run("undo"), HasSubstr("took away again"));
    EXPECT_EQ(run("s2"), "none");
    EXPECT_EQ(bob.inventory(), (bot::Items{{"saddle", 1}, {"stick", 2}}));
    run("rollback bob 1h confirm");
    ASSERT_TRUE(sim->restart(Ending::crash));
    sim->join("bob");
    EXPECT_EQ(run("s2"), "Yolanda ada 10 true true");
}

TEST_F(Wilds, ADeathInLavaIsPutDownToWhoeverPouredIt) {
    start_with("", {}, GameMode::creative);
    run("summon hen 3 0 0");
    ada->place({3, 1, 0}, "lava");
    ASSERT_TRUE(sim->lockstep().run_until([&] { return entities().creatures().empty(); }, std::chrono::seconds(15)));
    EXPECT_THAT(run("rollback ada 1h confirm"), HasSubstr("brought back: farm:hen"));
}

TEST_F(Wilds, OwnedCreaturesHaveALimitForEachAreaAndEachPlayerAndAFallHurts) {
    start_with("function fill(x) for n = 0, 999 do local e, why = farvox.spawn('hen', at(x + n % 16, 0, n // 16), "
               "{ owner = farvox.players()[1] }) if not e then return n .. ' ' .. why end end end "
               "farvox.creature('hen', { hurt = function(_, harm) note(harm.cause, harm.amount) end })",
               {"return fill(200)", "return fill(400)", "return fill(600)", "farvox.spawn('hen', at(5, 6, 5))",
                "return select(2, farvox.spawn('hen', at(205, 0, 9), { wild = true }):keep())"});
    EXPECT_EQ(run("s0"), "128 128 creatures are kept around here, which is the most");
    EXPECT_THAT(run("s4"), HasSubstr("kept around here")) << "also with no owner";
    run("s1");
    ASSERT_TRUE(sim->restart());
    sim->join("ada");
    EXPECT_EQ(run("s2"), "0 ada keeps 256 creatures, which is the most");
    run("s3");
    EXPECT_EQ(next_notes(3), "fall 2");
}

} // namespace
} // namespace farvox
