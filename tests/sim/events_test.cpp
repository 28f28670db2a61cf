#include "tests/sim/simulation.hpp"

#include <gmock/gmock.h>

namespace farvox {
namespace {

class Events : public testing::Test {
protected:
    template <typename Event>
    void listen() {
        sim.game().events().guard<Event>([this](const Event& /*event*/) {
            ++asked;
            return refuses ? Verdict(Outcome::not_allowed, "Not today.") : Verdict();
        });
        sim.game().events().follow<Event>([this](const Event& /*event*/) { ++followed; });
    }

    // The request is made twice: refused, with nothing changed, and then allowed.
    template <typename Event>
    void expect_guarded(Client& client, const std::function<RequestId()>& request,
                        const std::function<bool()>& is_done) {
        listen<Event>();
        const RequestId refused = request();
        EXPECT_EQ(sim.outcome(client, refused), Outcome::not_allowed);
        EXPECT_EQ(client.answer(refused)->text, "Not today.");
        sim.run_for(100ms);
        EXPECT_FALSE(is_done());
        EXPECT_EQ(followed, 0);

        refuses = false;
        EXPECT_EQ(sim.outcome(client, request()), Outcome::accepted);
        sim.run_for(100ms);
        EXPECT_TRUE(is_done());
        EXPECT_EQ(asked, 2);
        EXPECT_EQ(followed, 1);
    }

    Client& join_with(std::string_view item) {
        Client& ada = sim.join("ada");
        EXPECT_TRUE(sim.game().give("ada", item, 1));
        sim.run_for(100ms);
        return ada;
    }

    void fall(int blocks) {
        ASSERT_TRUE(sim.game().teleport("ada", near_spawn(0, blocks, 0)));
        sim.run_for(3s);
    }

    Simulation sim{1, {.mode = GameMode::survival, .spawn = stage_spawn}};
    const BlockPos beside = near_spawn(1, 0, 0);
    bool refuses = true;
    int asked = 0;
    int followed = 0;
};

TEST_F(Events, JoiningCanBeRefusedOrFollowed) {
    listen<JoinEvent>();
    sim.connect("ada");
    sim.run_for(1s);
    EXPECT_TRUE(sim.game().players().empty());
    EXPECT_EQ(asked, 1);

    refuses = false;
    sim.join("bob");
    EXPECT_EQ(followed, 1);
}

TEST_F(Events, Chat) {
    Client& ada = sim.join("ada");
    const auto is_hello = [](const ClientEvent& event) {
        return std::holds_alternative<event::Chat>(event) && std::get<event::Chat>(event).text == "hello";
    };
    expect_guarded<ChatEvent>(
        ada, [&] { return ada.say("hello"); }, [&] { return std::ranges::any_of(ada.take_events(), is_hello); });
}

TEST_F(Events, Digging) {
    sim.fill(beside, beside, "dirt");
    Client& ada = sim.join("ada");
    expect_guarded<DigEvent>(
        ada, [&] { return ada.set_block(beside, air); }, [&] { return ada.world().block(beside) == air; });
}

TEST_F(Events, Placing) {
    Client& ada = join_with("brick");
    expect_guarded<PlaceEvent>(
        ada, [&] { return ada.set_block(beside, sim.state("brick")); },
        [&] { return ada.world().block(beside) != air || ada.inventory()[0].empty(); });
}

TEST_F(Events, Using) {
    sim.fill(beside, beside, "door");
    Client& ada = sim.join("ada");
    expect_guarded<UseEvent>(
        ada, [&] { return ada.use_block(beside); },
        [&] { return ada.world().block(beside) == sim.state("door[open=true]"); });
}

TEST_F(Events, Crafting) {
    Client& ada = join_with("oak_log");
    expect_guarded<CraftEvent>(
        ada, [&] { return ada.craft(0); }, [&] { return ada.inventory()[0].count == 4; });
}

TEST_F(Events, MovingItemsIntoAContainer) {
    sim.fill(beside, beside, "chest");
    Client& ada = join_with("brick");
    ASSERT_EQ(sim.outcome(ada, ada.use_block(beside)), Outcome::accepted);
    expect_guarded<ContainerEvent>(
        ada, [&] { return ada.move_items(0, other_side, 1); }, [&] { return ada.inventory()[0].empty(); });
}

TEST_F(Events, HarmCanBeRefusedOrFollowed) {
    Client& ada = sim.join("ada");
    listen<HarmEvent>();
    fall(10);
    EXPECT_EQ(ada.vitals().health, full_health);
    EXPECT_EQ(followed, 0);

    refuses = false;
    fall(10);
    EXPECT_LT(ada.vitals().health, full_health);
    EXPECT_EQ(followed, 1);
}

TEST_F(Events, ARefusedDeathLeavesOnePointOfHealth) {
    Client& ada = join_with("brick");
    listen<DeathEvent>();
    fall(40);
    EXPECT_EQ(ada.vitals().health, 1);
    EXPECT_FALSE(ada.inventory()[0].empty());

    refuses = false;
    fall(40);
    EXPECT_EQ(ada.vitals().health, full_health);
    EXPECT_EQ(followed, 1);
}

TEST_F(Events, ABehaviourAnswersInItsOwnWords) {
    sim.fill(beside, beside, "bed");
    Client& ada = sim.join("ada");
    const RequestId use = ada.use_block(beside);
    ASSERT_EQ(sim.outcome(ada, use), Outcome::accepted);
    EXPECT_THAT(ada.answer(use)->text, testing::HasSubstr("This is your bed"));
}

} // namespace
} // namespace farvox
