// Forms from Lua to a bot and back: what is checked, what is kept, and what becomes of the items in their slots.

#include "tests/unit/server/forms/modded_play.hpp"

#include <random>

namespace farvox {
namespace {

using Forms = ModdedPlay;

const std::string order_form = R"(
    local price, clock, amount = 5, 0, nil
    local function order()
        return { name = 'order', title = 'Order', on_close = function(_, cause) note('closed', cause) end, widgets = {
            { text = 'Price ' .. price }, { text = 'Clock ' .. clock, live = true }, { type = 'progress', value = clock, max = 99 },
            { type = 'field', id = 'name', max = 5 },
            { type = 'field', id = 'search', on_change = function(_, v) note('search', v.search) end },
            { type = 'number', id = 'amount', min = 1, max = 9, step = 2, value = amount },
            { type = 'slider', id = 'share', max = 1, step = 0.1 },
            { type = 'checkbox', id = 'gift' }, { type = 'checkbox', id = 'free', disabled = true },
            { type = 'choice', id = 'size', options = { 'S', 'M', { text = 'L', disabled = true } } },
            { type = 'button', text = 'Sold out', disabled = true, on_press = function() note('sold out') end },
            { type = 'button', text = 'No', closes = true, on_press = function() return false, 'Not today.' end },
            { type = 'button', text = 'Break', on_press = function() error('broken') end },
            { type = 'button', text = 'Done', closes = true },
            { type = 'button', text = 'Buy', on_press = function(p, v, id)
                note(id, p.name, price, v.name, v.amount, v.share, v.gift, v.size)
                return 'Thanks.'
            end } } }
    end)";

const std::vector<std::string> order_steps{
    "return p:show_form(order())", "price = price + 1 return p:update_form(order())",
    "clock = clock + 1 return p:update_form(order())", "amount = 7 return p:update_form(order())"};

TEST_F(Forms, AnAnswerReachesTheModTypedAndItsReplyComesBack) {
    bot::Bot& ada = play(order_steps, order_form);
    EXPECT_EQ(step(1), "false that form is not open");
    EXPECT_EQ(step(0), "true nil");
    EXPECT_EQ(ada.wait_for_form("m:order").widgets.at(0).text, "Price 6");
    EXPECT_EQ(ada.press("Buy", {{"name", "%s##é"}, {"amount", 3}, {"share", 0.1 * 3}, {"gift", true}, {"size", "M"}}),
              "Thanks.");
    EXPECT_EQ(notes(), "Buy ada 6 %s##é 3 0.3 true M");

    EXPECT_THAT(refusal_of([&] { ada.press("No"); }), HasSubstr("Not today."));
    EXPECT_EQ(reason_of([&] { ada.press("Break"); }), "failed");
    ASSERT_TRUE(ada.form());
    ada.press("Done");
    EXPECT_FALSE(ada.form());
    EXPECT_EQ(notes(), "closed answered");
}

TEST_F(Forms, OneStaysOpenThroughAReloadThatFailsAndClosesWithAWordOnOneThatWorks) {
    bot::Bot& ada = play(order_steps, order_form);
    step(0);
    write_steps(order_steps, "error('not yet')");
    EXPECT_THAT(run("reload m"), HasSubstr("not yet"));
    EXPECT_EQ(ada.press("Buy"), "Thanks.");

    write_steps(order_steps, order_form);
    run("reload m");
    sim->step(3);
    EXPECT_FALSE(ada.form());
    EXPECT_THAT(heard_by(ada), HasSubstr("the mod m was reloaded"));
}

TEST_F(Forms, WhatTheFormDoesNotAllowNeverReachesTheMod) {
    bot::Bot& ada = play(order_steps, order_form);
    step(0);
    const std::vector<bot::FormValues> wrong{{{"name", "sixsix"}},
                                             {{"name", "a\nb"}},
                                             {{"name", "\xff"}},
                                             {{"name", 1}},
                                             {{"amount", 11}},
                                             {{"amount", -1}},
                                             {{"amount", 2}},
                                             {{"amount", "3"}},
                                             {{"share", 0.15}},
                                             {{"gift", 1}},
                                             {{"free", true}},
                                             {{"size", "XL"}},
                                             {{"size", "L"}},
                                             {{"size", ""}},
                                             {{"other", true}},
                                             {{"Buy", true}},
                                             {{"amount", std::nan("")}},
                                             {{"gift", {}}}};
    for (const bot::FormValues& values : wrong) {
        EXPECT_EQ(reason_of([&] { ada.press("Buy", values); }), "bad_answer") << values.begin()->first;
    }
    for (const char* id : {"Sold out", "Steal", "", "gift", "M"}) {
        EXPECT_EQ(reason_of([&] { ada.press(id); }), "bad_answer") << id;
    }
    EXPECT_EQ(notes(), "");
}

TEST_F(Forms, APressIsStaleOnceAPriceHasChangedButNotForAClock) {
    bot::Bot& ada = play(order_steps, order_form);
    step(0);
    const bot::Form seen = ada.wait_for_form();
    step(2);
    EXPECT_EQ(ada.form()->widgets.at(1).text, "Clock 1");
    EXPECT_EQ(reason_of([&] { ada.press("Buy", {}, seen); }), "accepted");
    notes();
    step(1);
    EXPECT_EQ(reason_of([&] { ada.press("Buy", {}, seen); }), "stale_form");
    EXPECT_EQ(reason_of([&] { ada.press("search", {{"search", "ab"}}, seen); }), "accepted");

    const bot::Form last = ada.wait_for_form();
    EXPECT_EQ(reason_of([&] { ada.press("Buy", {}, bot::Form{.version = last.version + 1}); }), "stale_form");
    ada.close_form();
    EXPECT_EQ(reason_of([&] { ada.press("Buy", {}, last); }), "stale_form");
    step(0);
    EXPECT_EQ(reason_of([&] { ada.press("Buy", {}, last); }), "stale_form");
    EXPECT_EQ(notes(), "search ab; closed dismissed");
}

TEST_F(Forms, AnUpdateSetsOnlyTheValuesThatTheModChanged) {
    write_steps(order_steps, order_form);
    start();
    client::Client& ada = connect("ada");
    step(0);
    const auto input = [&](std::string_view id) { return *find_widget(ada.screens().form()->widgets, id); };
    outcome(ada, ada.answer_form(*ada.screens().form(), "Buy", {{"name", "Bo"}, {"amount", 3.0}}));
    step(3);
    EXPECT_EQ(input("name").value, WidgetValue("Bo"));
    EXPECT_EQ(input("name").value_revision, 1U);
    EXPECT_EQ(input("amount").value, WidgetValue(7.0));
    EXPECT_EQ(input("amount").value_revision, 2U);
    step(2);
    EXPECT_EQ(input("amount").value_revision, 2U);
}

TEST_F(Forms, AnswersThatComeTooFastAreRefused) {
    write_steps(order_steps, order_form);
    start();
    client::Client& ada = connect("ada");
    step(0);
    std::vector<RequestId> ids(100);
    std::ranges::generate(ids, [&] { return ada.answer_form(*ada.screens().form(), "Buy"); });
    EXPECT_EQ(std::ranges::count_if(ids, [&](RequestId id) { return outcome(ada, id) == Outcome::too_fast; }), 60);
}

TEST_F(Forms, AMistakeNamesTheWidget) {
    const std::vector<std::pair<std::string, std::string>> mistakes{
        {"{ type = 'row', widgets = { {}, { type = 'field' } } }", "widget 1.2 (field): it needs an id"},
        {"{ type = 'checkbox', id = 'a' }, { type = 'field', id = 'a' }", "'a' is used twice"},
        {"{ text = 'Go', on_press = print }", "is its `type` missing?"},
        {"{ type = 'number', id = 'n', min = 3, value = 1 }", "its value does not fit"},
        {"{ type = 'choice', id = 'c' }", "it needs options"},
        {"{ type = 'slots' }", "needs a container"},
        {"{ type = 'picture', texture = 'brik' }", "brik"},
        {"{ type = 'item', item = 'stik' }", "stick"},
        {"{ text = 'a\\27b' }", "control characters"},
        {"{ text = ('x'):rep(70000) }", "at most 65536 bytes"},
        {"{ colour = 'reddish' }", "a colour is"},
        {"nested(13, 1)", "more than 12 deep"},
        {"nested(2, 2100)", "at most 2048 widgets"},
        {"nested(12, 50)", "budget"},
    };
    std::vector<std::string> steps;
    for (const auto& [widgets, message] : mistakes) {
        steps.push_back("p:show_form { title = 'T', widgets = { " + widgets + " } }");
    }
    bot::Bot& ada = play(steps, R"(local function nested(depth, width)
        if depth == 1 then return {} end
        local inner, all = nested(depth - 1, width), {}
        for i = 1, width do all[i] = inner end
        return { type = 'column', widgets = all }
    end)");
    for (size_t index = 0; index < mistakes.size(); ++index) {
        EXPECT_THAT(error_of(static_cast<int>(index)), HasSubstr(mistakes[index].second));
    }
    EXPECT_FALSE(ada.form());
}

TEST_F(Forms, OneThatReopensItselfOnClosingStopsNothing) {
    bot::Bot& ada = play({"again(p)"}, R"(local count = 0
        local function again(p) count = count + 1 p:show_form { title = 'T' .. count, widgets = {}, on_close = again } end)");
    step(0);
    step(0); // replaces the first, whose on_close replaces this one, and so on
    EXPECT_TRUE(ada.form());
    ada.close();
    sim->step(20);
    EXPECT_EQ(status_of("m").cause, "");
    EXPECT_EQ(sim->lockstep().game().players().size(), 0U);
}

// A chest whose first slot takes coal, whose second only gives, whose third is open, and whose others are hidden.
class FormSlots : public ModdedPlay {
protected:
    static constexpr bot::Cell chest{2, 0, 0};
    static constexpr int fuel = 64;
    static constexpr int result = 65;
    static constexpr int tray = 66;
    static constexpr int hidden = 67;

    void SetUp() override {
        write_steps({"return farvox.container(at):set_slots { [2] = '5 brick', [4] = '7 glass' }",
                     "local c = farvox.container(at) return c:count('coal'), c:count('brick'), c:count('glass'), "
                     "c:count('stick')",
                     "return p:show_form(machine())", "return p:give { '10 coal', '10 stick' }"},
                    R"(local at = { x = 2, y = 0, z = 0 }
            local function machine() return { title = 'Machine', container = at, on_close = function(_, cause) note(cause) end, widgets = {
                { type = 'slots', first = 1, count = 1, accepts = 'coal' }, { type = 'slots', first = 2, count = 1, put = false },
                { type = 'slots', first = 3, count = 1 }, { type = 'inventory' }, { type = 'button', text = 'Go' } } } end
            farvox.follow('use', function(e) note(e.player:show_form(machine())) end))");
        start(GameMode::survival);
        run("setblock 2 0 0 chest");
        ada = &sim->join("ada");
        ASSERT_EQ(step(0), "true nil");
        ASSERT_EQ(step(3), "true nil");
    }

    bot::Bot* ada = nullptr;
};

TEST_F(FormSlots, KeepToTheirRulesAndHideTheRest) {
    ada->use(chest);
    EXPECT_EQ(ada->wait_for_form().widgets.at(1).slots.at(0).item, "brick");
    EXPECT_EQ(reason_of([&] { ada->move_items(1, fuel); }), "not_allowed");
    EXPECT_EQ(reason_of([&] { ada->move_items(0, result); }), "not_allowed"); // a swap
    EXPECT_EQ(reason_of([&] { ada->move_items(result, 0); }), "not_allowed");
    EXPECT_EQ(reason_of([&] { ada->move_items(0, hidden); }), "no_room");
    EXPECT_THAT(refusal_of([&] { ada->move_items(hidden); }), HasSubstr("it holds 0"));
    EXPECT_EQ(step(1), "0 5 7 0");

    EXPECT_EQ(ada->move_items(1, {}, 4), 4);
    EXPECT_EQ(ada->move_items(0), 10);
    EXPECT_EQ(ada->move_items(result), 5);
    EXPECT_EQ(ada->form()->widgets.at(0).slots.at(0).item, "coal");
    EXPECT_EQ(ada->form()->widgets.at(2).slots.at(0).item, "stick");
    EXPECT_EQ(step(1), "10 0 7 4");
}

TEST_F(FormSlots, HaveTheReachGuardsAndHistoryOfAChest) {
    ada->use(chest);
    ada->move_items(result);
    sim->step(5);
    EXPECT_THAT(run("history 2 0 0"), HasSubstr("ada"));
    run("protect yard 1 0 -1 3 1 1");
    EXPECT_EQ(reason_of([&] { ada->move_items(1, tray); }), "protected_area");
    EXPECT_EQ(reason_of([&] { ada->press("Go"); }), "protected_area");
    EXPECT_EQ(step(2), "false that area is protected");
    run("unprotect yard");

    notes();
    run("tp ada 20 0 0");
    EXPECT_EQ(notes(), "out_of_reach");
    EXPECT_FALSE(ada->form());
    EXPECT_EQ(step(2), "false that block is out of reach");

    run("rollback ada 1h confirm");
    EXPECT_EQ(step(1), "0 5 7 0");
    EXPECT_FALSE(ada->inventory().contains("brick"));
}

TEST_F(FormSlots, AClientWithoutFormsGetsNoChestInstead) {
    client::Client& old = connect("old", false);
    EXPECT_EQ(outcome(old, old.use_block({2, 0, 0})), Outcome::accepted);
    EXPECT_THAT(notes(), HasSubstr("false this player's game is too old"));
    EXPECT_FALSE(old.container());
    EXPECT_FALSE(old.screens().form());
}

TEST_F(FormSlots, ConserveItemsThroughClosingLeavingReloadsAndCrashes) {
    std::mt19937 random(7);
    const std::array slots{0, 1, 2, 3, fuel, result, tray};
    ada->wait_saved();
    sim->step(10);
    int moved = 0;
    for (int round = 0; round < 12; ++round) {
        ada->use(chest);
        for (int move = 0; move < 12; ++move) {
            const int from = slots.at(random() % slots.size());
            const int to = slots.at(random() % slots.size());
            reason_of([&] { moved += ada->move_items(from, to, 1 + static_cast<int>(random() % 3)); });
        }
        if (round % 4 == 0) {
            ada->close_form();
        } else if (round % 4 == 1) {
            ASSERT_THAT(run("reload m"), Not(HasSubstr("error")));
            sim->step(3);
            EXPECT_FALSE(ada->form());
        } else {
            ASSERT_TRUE(round % 4 == 2 || sim->restart(lockstep::BotSimulation::Ending::crash));
            ada->close();
            ada = &sim->join("ada");
        }
        sim->step(3);
        bot::Items own = ada->inventory();
        ASSERT_EQ(step(1), fmt::format("{} {} 7 {}", 10 - own["coal"], 5 - own["brick"], 10 - own["stick"])) << round;
    }
    EXPECT_GT(moved, 30);
}

} // namespace
} // namespace farvox
