// The verbs that change blocks, and those that speak.

#include "client/bot/actions/editing.hpp"
#include "client/bot/actions/pickup.hpp"
#include "client/bot/conversions.hpp"
#include "client/bot/travel/displacement_watch.hpp"

namespace farvox::bot {
namespace {

using Pace = Driver::Pace;

} // namespace

void Bot::place(Cell cell, const std::string& block) {
    const Edit edit{cell, block};
    const StateId state =
        driver_->with_client([&](Client& client) { return parse_block(client.world().registry(), edit); });
    if (state == air) {
        dig(cell);
        return;
    }
    driver_->request(Pace::edit, describe_edit(edit), [&](Client& client) { return send_edit(client, cell, state); });
}

void Bot::dig(Cell cell, bool collect) {
    const auto watch = driver_->with_client([](Client& client) { return DisplacementWatch(client); });
    dig_or_stop(*driver_, [&] { dig_in_sight(*driver_, cell, collect ? Afterwards::stay : Afterwards::go_back); });
    if (collect) {
        const auto check = [&](Client& client) { watch.check(client, "fetch what was dug at " + text_of(cell)); };
        driver_->with_client(check);
        pick_up_below(*driver_, to_block(cell));
        driver_->with_client(check);
    }
}

Items Bot::dig(Cell cell, const DigOptions& options) {
    const Items before = inventory();
    dig(cell, options.collect);
    if (!options.collect && mode() == "survival") {
        await_loot(*driver_, to_block(cell));
    }
    return gains_between(before, inventory());
}

void Bot::use(Cell cell) {
    const std::string what = "use the block at " + text_of(cell);
    act_in_sight(*driver_, to_block(cell), what, [&] {
        driver_->request(Pace::edit, what, [&](Client& client) { return client.use_block(to_block(cell)); });
    });
}

void Bot::write_sign(Cell cell, const std::string& text) {
    const std::string what = "write on a sign at " + text_of(cell);
    act_in_sight(*driver_, to_block(cell), what, [&] {
        driver_->request(Pace::edit, what, [&](Client& client) { return client.write_sign(to_block(cell), text); });
    });
}

void Bot::say(const std::string& text) {
    driver_->request(Pace::chat, "say that", [&](Client& client) { return client.say(text); });
}

std::string Bot::command(const std::string& text) {
    const std::string line = text.substr(text.starts_with('/') ? 1 : 0);
    return driver_->request(Pace::chat, "run the command", [&](Client& client) { return client.command(line); });
}

void Bot::dress(Colour skin, Colour hair, Colour shirt, Colour trousers) {
    const auto rgb = [](Colour colour) { return Rgb{colour[0], colour[1], colour[2]}; };
    driver_->with_client([&](Client& client) { client.set_outfit({rgb(skin), rgb(hair), rgb(shirt), rgb(trousers)}); });
}

} // namespace farvox::bot
