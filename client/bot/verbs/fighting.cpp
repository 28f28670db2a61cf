// The verbs that use items, strike, shoot, block and put on armour.

#include "client/bot/actions/errand.hpp"
#include "client/bot/actions/hands.hpp"
#include "client/bot/actions/targets.hpp"
#include "client/bot/conversions.hpp"
#include "common/navigation/path_follower.hpp"
#include "common/sim/aiming.hpp"

#include <algorithm>

namespace farvox::bot {
namespace {

using UsePhase = message::UseItem::Phase;

constexpr double longest_hold_s = 3600;

// The server times a hold itself, between two messages that may each be late.
constexpr Seconds draw_margin{0.06};

constexpr Seconds pause_when_too_fast{0.1};

void pass_time(Driver& driver, Seconds time) {
    driver.wait([](Client& /*client*/) { return false; }, time);
}

std::string request_in_turn(Driver& driver, std::string_view what, const Driver::Sender& send) {
    const Deadline deadline = driver.deadline({}, "a turn to " + std::string(what));
    for (;; driver.pause(deadline)) {
        try {
            return driver.request(Driver::Pace::edit, what, send);
        } catch (const Refused& refused) {
            if (refused.reason() != name_of(Outcome::too_fast)) {
                throw;
            }
        }
        pass_time(driver, pause_when_too_fast);
    }
}

// A shield is raised beside what is held. Anything else is taken in hand.
std::string press_item(Driver& driver, const std::string& name, std::optional<ItemAim> aim, std::string_view what) {
    return request_in_turn(driver, what, [&](Client& client) {
        const ItemId item = item_called(client, name);
        const bool is_held = !client.items()[item].is_shield && !client.items()[item].armour;
        const Slot slot = is_held ? take_in_hand(client, item, what) : best_slot_with(client, item, what);
        return client.use_item(slot, item, client.self().input().gaze, aim);
    });
}

template <typename Target>
void strike_at(Bot& bot, Driver& driver, const Target& target, std::string_view what, const Driver::Sender& send) {
    driver.require([&](Client& client) { return client.blow_readiness(driver.now()) >= 1; },
                   driver.deadline({}, "a turn to strike"));
    turn_to(bot, driver, target);
    request_in_turn(driver, what, send);
}

// `find` gives the point to hit, when the weapon is fully drawn.
template <typename Find>
void shoot_at(Bot& bot, Driver& driver, const std::string& weapon, const Find& find) {
    const std::string what = "shoot with " + weapon;
    const ItemType type =
        driver.with_client([&](Client& client) { return client.items()[item_called(client, weapon)]; });
    const auto aim = [&](Client& client) {
        const std::optional<glm::dvec3> point = find(client);
        const auto direction =
            point ? direction_of_shot(*point - client.self().body().eye(), type.shot.speed, shot_gravity)
                  : std::nullopt;
        if (type.shot.speed == 0) {
            throw refusal(Outcome::not_allowed, what, "it does not shoot");
        }
        if (!direction) {
            throw point ? refusal(Outcome::out_of_reach, what, "the target is out of range")
                        : refusal(Outcome::nothing_there, what, "the target is gone");
        }
        return navigation::gaze_along(*direction);
    };
    const auto take_aim = [&] {
        const Gaze gaze = driver.with_client(aim);
        bot.look(gaze.yaw_degrees(), gaze.pitch_degrees());
    };
    take_aim();
    press_item(driver, weapon, std::nullopt, what);
    try {
        pass_time(driver, Seconds(type.hold_seconds) + draw_margin);
        take_aim();
    } catch (...) {
        driver.with_any_client([](Client& client) { client.end_item_use(UsePhase::cancel, {}); });
        throw;
    }
    bot.release_item();
}

} // namespace

std::string Bot::use_item(const std::string& item, std::optional<Cell> cell) {
    if (!cell) {
        return press_item(*driver_, item, std::nullopt, "use " + item);
    }
    const std::string what = fmt::format("use {} at {}", item, text_of(*cell));
    const BlockPos pos = to_block_in_world(*cell);
    const auto press = [&] {
        look_at(to_point(corner_of(pos) + 0.5));
        return press_item(*driver_, item, ItemAim{pos}, what);
    };
    if (driver_->with_client(
            [&](Client& client) { return can_see_cell(client.world(), client.self().body().eye(), pos); })) {
        return press();
    }
    std::string text;
    act_in_sight(*driver_, pos, what, [&] { text = press(); });
    return text;
}

std::string Bot::release_item() {
    return driver_->request(Driver::Pace::edit, "let go", [](Client& client) {
        if (!client.item_in_use()) {
            throw refusal(Outcome::nothing_there, "let go", "nothing is held up");
        }
        return client.end_item_use(UsePhase::release, client.self().input().gaze);
    });
}

void Bot::attack(const Entity& entity) {
    strike_at(*this, *driver_, entity, fmt::format("attack entity {}", entity.id),
              [&](Client& client) { return client.hit_entity(entity.id); });
}

void Bot::attack(const Player& player) {
    const std::string what = "attack " + player.name;
    strike_at(*this, *driver_, player, what, [&](Client& client) {
        const std::optional<OtherPlayer> other = find_other(client, player);
        if (!other) {
            throw refusal(Outcome::nothing_there, what, "there is no such player");
        }
        return client.hit_player(other->info.id);
    });
}

void Bot::shoot(const Entity& entity, const std::string& weapon) {
    shoot_at(*this, *driver_, weapon, [&](const Client& client) { return middle_of(client, entity); });
}

void Bot::shoot(const Player& player, const std::string& weapon) {
    shoot_at(*this, *driver_, weapon, [&](const Client& client) { return middle_of(client, player); });
}

void Bot::shoot(Point point, const std::string& weapon) {
    shoot_at(*this, *driver_, weapon, [at = to_vector(point)](const Client& /*client*/) { return std::optional(at); });
}

void Bot::raise_shield() {
    const std::string name = driver_->with_client([](Client& client) {
        const auto is_shield = [&](const ItemStack& stack) { return is_sound_shield(stack, client.items()); };
        const auto found = std::ranges::find_if(client.inventory(), is_shield);
        if (found == client.inventory().end()) {
            throw refusal(Outcome::missing_items, "raise a shield", "there is none that is not worn out");
        }
        return client.items()[found->item].name;
    });
    press_item(*driver_, name, std::nullopt, "raise a shield");
}

void Bot::lower_shield() {
    if (driver_->with_client([](Client& client) { return client.item_in_use().has_value(); })) {
        release_item();
    }
}

void Bot::wear(const std::string& item) {
    const std::string what = "wear " + item;
    driver_->request(Driver::Pace::edit, what, [&](Client& client) {
        const ItemId id = item_called(client, item);
        const std::optional<Armour>& armour = client.items()[id].armour;
        if (!armour || count_of(client.inventory(), id) == 0) {
            throw refusal(Outcome::missing_items, what, armour ? "there is none" : "it is not armour");
        }
        return client.move_items(best_slot_with(client, id, what), slot_for(*armour), 1);
    });
}

void Bot::take_off(const std::string& item) {
    const std::string what = "take off " + item;
    driver_->request(Driver::Pace::edit, what, [&](Client& client) {
        const auto worn = std::ranges::find(client.armour(), item_called(client, item), &ItemStack::item);
        if (worn == client.armour().end()) {
            throw refusal(Outcome::missing_items, what, "it is not worn");
        }
        return client.move_items(static_cast<Slot>(first_armour_slot + (worn - client.armour().begin())), other_side,
                                 1);
    });
}

std::vector<std::string> Bot::armour() const {
    return driver_->with_client([](Client& client) {
        std::vector<std::string> names;
        for (const ItemStack& piece : client.armour()) {
            if (!piece.empty()) {
                names.push_back(client.items()[piece.item].name);
            }
        }
        return names;
    });
}

} // namespace farvox::bot
