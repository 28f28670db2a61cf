// Players smelt, store, throw, shoot, dress, saddle, die and fetch their graves at random, while connections and the
// server fail. Every commit must hold each item exactly once.

#include "tests/sim/ledger.hpp"
#include "tests/sim/simulation.hpp"
#include "tests/support/mod_writer.hpp"

#include <gmock/gmock.h>

#include <set>

namespace farvox {
namespace {

using Counts = std::map<std::string, int>;

constexpr int rounds = 500;
constexpr int rounds_per_crash = 125;
constexpr std::array settlers{"ada", "bob", "cy"};
constexpr BlockPos furnace = near_spawn(2, 0, 0);
constexpr BlockPos store_chest = near_spawn(-2, 0, 0);

// What each player starts with. An ingot counts as its ore.
constexpr auto starting_goods = std::to_array<std::pair<const char*, uint16_t>>(
    {{"copper_ore", 20}, {"arrow", 20}, {"bow", 1}, {"hide_coat", 1}, {"saddle", 1}, {"brick", 70}});

constexpr const char* fate_mod = R"(
    farvox.on('hit_entity', function() return false end) -- an arrow may break in a body
    farvox.follow('chat', function(event)
        local health = tonumber(event.text)
        if health then event.player:set_health(health) else assert(farvox.spawn(event.text, event.player.position)) end
    end))";

class LivingLedger : public testing::TestWithParam<uint32_t> {
protected:
    void SetUp() override {
        sim.fill(near_spawn(-4, 0, -4), near_spawn(4, 3, 4), "glass");
        sim.fill(near_spawn(-3, 0, -3), near_spawn(3, 3, 3), "air");
        sim.fill(furnace, furnace, "furnace");
        sim.fill(store_chest, store_chest, "chest");
        for (const char* name : settlers) {
            clients[name] = &sim.join(name);
            for (const auto& [item, count] : starting_goods) {
                ASSERT_TRUE(sim.game().give(name, item, count));
                expected[item] += count;
            }
            ASSERT_TRUE(sim.game().give(name, "coal", 5) && sim.game().give(name, "carrot", 9));
        }
        clients.at("ada")->say("loper");
        clients.at("bob")->say("wickwight");
        sim.run_for(500ms);
        sim.network.quality = {.delay = pick(5, 40) * 1ms, .jitter = pick(0, 30) * 1ms, .loss = pick(0, 5) / 100.0};
        sim.steps_per_write = pick(1, 30);
    }

    int pick(int low, int high) { return low + static_cast<int>(random() % (high - low + 1)); }

    void count_in(std::string_view text, const std::string& place, Counts& counts) {
        Counts found;
        count_lines(text, found);
        for (const auto& [item, amount] : found) {
            seen.insert(fmt::format("{} in {}", item, place));
            if (const auto count = counts.find(item == "copper_ingot" ? "copper_ore" : item); count != counts.end()) {
                count->second += amount;
            }
        }
    }

    Counts count_saved() {
        const WorldStore& store = *sim.folder().store;
        Counts counts;
        for (const auto& [item, count] : starting_goods) {
            counts[item] = 0;
        }
        for (const char* name : settlers) {
            count_in(store.find_player(name)->value_or(StoredPlayer()).inventory, "inventory", counts);
        }
        for (const StoredEntity& entity : all_saved_entities(store)) {
            count_in(entity.items, entity.maker == "(shot)" ? "shot" : entity.kind, counts);
            count_in(entity.data.find("saddled") != std::string::npos ? "saddle 1" : "", entity.kind, counts);
        }
        const std::vector<PlacedBlockData> containers = *store.load_block_data(0, 0);
        for (const PlacedBlockData& placed : containers) {
            const char* place =
                placed.position == furnace ? "furnace" : (placed.position == store_chest ? "chest" : "grave");
            const std::optional<BlockData> data = placed.data;
            count_in(field_of(data, items_field), place, counts);
        }
        return counts;
    }

    // Any slot at all if it has none, so that refusals are tried too.
    Slot slot_of(const Client& client, std::string_view item) {
        const auto found = std::ranges::find(client.inventory(), client.items().find(item), &ItemStack::item);
        return static_cast<Slot>(found != client.inventory().end() ? found - client.inventory().begin() : pick(0, 8));
    }

    void tend_loper(Client& client) {
        for (const StoredEntity& entity : all_saved_entities(*sim.folder().store)) {
            if (entity.kind == "loper") {
                client.set_input({.sneak = true});
                client.hold(slot_of(client, entity.data.find("tame") == std::string::npos ? "carrot" : "saddle"));
                client.use_entity(entity.id);
            }
        }
    }

    void shoot(Client& client) {
        const Gaze down = Gaze::from_degrees(pick(0, 359), -80);
        client.hold(slot_of(client, "bow"));
        client.use_item(client.held_slot(), client.items().find("bow"), down);
        sim.run_for(600ms);
        client.end_item_use(message::UseItem::Phase::release, down);
    }

    void play(Client& client) {
        const int choice = pick(0, 39);
        const std::vector<Marker>& markers = *client.screens().markers();
        const auto grave = std::ranges::find(markers, MarkerIcon::grave, &Marker::icon);
        if (grave != markers.end() && choice < 16) {
            client.use_block(block_at(grave->position));
        } else if (choice < 8) {
            client.use_block(furnace);
            client.move_items(slot_of(client, choice % 2 == 0 ? "copper_ore" : "coal"), other_side, 2);
        } else if (choice < 12) {
            client.use_block(store_chest);
            client.move_items(static_cast<Slot>(pick(0, 8)), other_side, static_cast<uint16_t>(pick(1, 9)));
        } else if (choice < 19) {
            client.move_items(static_cast<Slot>(first_container_slot + pick(choice < 18 ? 0 : 3, 4)), other_side, 64);
        } else if (choice < 22) {
            client.move_items(static_cast<Slot>(pick(0, 8)), the_ground, static_cast<uint16_t>(pick(1, 9)));
        } else if (choice < 25) {
            client.move_items(slot_of(client, "hide_coat"), first_armour_slot + 1, 1);
        } else if (choice < 26) {
            client.move_items(first_armour_slot + 1, other_side, 1);
        } else if (choice < 28) {
            shoot(client);
        } else if (choice < 37) {
            tend_loper(client);
        } else {
            client.say(choice == 39 ? "0" : "1");
        }
    }

    std::mt19937 random{GetParam()};
    Simulation sim{
        GetParam(),
        {.mode = GameMode::survival, .difficulty = Difficulty::normal, .spawn = stage_spawn, .time_of_day = 0.9},
        {{"fate", {{"main.lua", fate_mod}}}}};
    std::map<std::string, Client*> clients;
    Counts expected;
    std::set<std::string> seen; // such as "arrow in grave"
};

TEST_P(LivingLedger, ItemsAreConservedAmongCreaturesFurnacesAndGraves) {
    for (int round = 1; round <= rounds; ++round) {
        const char* name = settlers.at(pick(0, settlers.size() - 1));
        if (Client*& client = clients[name]; client == nullptr) {
            client = &sim.connect(name);
        } else if (pick(0, 59) == 0) {
            sim.disconnect(*std::exchange(client, nullptr));
        } else if (client->phase() == Phase::playing) {
            play(*client);
        }
        sim.run_for(pick(0, 24) * 5ms);
        if (round % rounds_per_crash == 0) {
            clients.clear();
            sim.crash();
            sim.start();
        }
        ASSERT_EQ(count_saved(), expected) << "round " << round;
    }
    if (GetParam() == 0) {
        EXPECT_THAT(seen, testing::IsSupersetOf({"copper_ingot in furnace", "brick in chest", "brick in drop",
                                                 "arrow in shot", "saddle in loper", "hide_coat in grave"}));
    }
}

INSTANTIATE_TEST_SUITE_P(Seeds, LivingLedger, testing::Range(0U, seed_count(1)));

} // namespace
} // namespace farvox
