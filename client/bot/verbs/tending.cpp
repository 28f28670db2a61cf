// The verbs that tend animals. Each goes up to one, and uses it with the right thing in hand; the game does the rest.

#include "client/bot/actions/hands.hpp"
#include "client/bot/actions/targets.hpp"
#include "client/bot/conversions.hpp"
#include "client/bot/travel/getting_up.hpp"

#include <algorithm>

namespace farvox::bot {
namespace {

constexpr double tending_distance = 2;
constexpr int most_approaches = 6;
constexpr int most_feeds_to_tame = 8;

// The base game's names.
constexpr const char* sign_of_tameness = "scarf";
constexpr const char* naming_form = "base:name_animal";

// As the server last told of it.
Entity latest_of(const Bot& bot, const Entity& animal) {
    const std::vector<Entity> near = bot.entities();
    const auto found = std::ranges::find(near, animal.id, &Entity::id);
    if (found == near.end()) {
        throw refusal(Outcome::nothing_there, fmt::format("tend entity {}", animal.id), "it is gone, or far away");
    }
    return *found;
}

bool shows_part(const Entity& animal, std::string_view part) {
    return std::ranges::find(animal.shows, part) != animal.shows.end();
}

// With no free slot, the hand stays as it is.
void empty_hand(Client& client) {
    for (Slot slot = 0; slot < inventory_slots; ++slot) {
        if (client.inventory()[slot].empty()) {
            client.hold(slot);
            return;
        }
    }
}

} // namespace

std::string Bot::tend(const Entity& animal, const std::optional<std::string>& item) {
    const std::string what = fmt::format("use {} on entity {}", item.value_or("a hand"), animal.id);
    driver_->with_client([&](Client& client) {
        if (item) {
            take_in_hand(client, item_called(client, *item), what);
        } else {
            empty_hand(client);
        }
    });
    for (int approaches = 0;; ++approaches) {
        try {
            turn_to(*this, *driver_, animal);
            std::string reply = driver_->request(Driver::Pace::edit, what,
                                                 [&](Client& client) { return client.use_entity(animal.id); });
            driver_->await_the_server(driver_->deadline({}, "the animal to show it"));
            return reply;
        } catch (const Refused& refused) {
            const bool is_away = refused.reason() == name_of(Outcome::out_of_reach) ||
                                 refused.reason() == name_of(Outcome::out_of_sight);
            if (!is_away || approaches == most_approaches) {
                throw;
            }
        }
        walk_to(Cell(latest_of(*this, animal).position), tending_distance);
    }
}

std::string Bot::feed(const Entity& animal, const std::string& food) {
    return tend(animal, food);
}

std::string Bot::shear(const Entity& animal) {
    return tend(animal, "shears");
}

std::string Bot::milk(const Entity& animal) {
    return tend(animal, "bucket");
}

void Bot::tame(const Entity& animal, const std::string& food) {
    std::string last_reply;
    for (int feeds = 0; !shows_part(latest_of(*this, animal), sign_of_tameness); ++feeds) {
        if (feeds == most_feeds_to_tame) {
            throw Refused("not_tamed", fmt::format("cannot tame entity {} with {}: {}", animal.id, food, last_reply));
        }
        last_reply = tend(animal, food);
    }
}

void Bot::ride(const Entity& animal) {
    try {
        tend(animal);
    } catch (const Refused&) {
        if (shows_part(latest_of(*this, animal), "saddle") || !inventory().contains("saddle")) {
            throw;
        }
        tend(animal, "saddle");
        tend(animal);
    }
    if (!driver_->wait([](Client& client) { return client.self().confirmed_body().riding; }, Seconds(2))) {
        throw refusal(Outcome::not_allowed, fmt::format("ride entity {}", animal.id), "it is no mount, or is not tame");
    }
}

void Bot::dismount() {
    sneak_out_of(*driver_, &Body::riding);
}

bool Bot::riding() const {
    return driver_->with_client([](Client& client) { return client.self().body().riding; });
}

void Bot::name_animal(const Entity& animal, const std::string& name) {
    tend(animal, "name_tag");
    wait_for_form(naming_form);
    try {
        press("tie", {{"name", name}});
    } catch (const Refused&) {
        close_form();
        throw;
    }
}

} // namespace farvox::bot
