// The verbs for the base game's hunger, beds, graves and journal. They read what that mod shows to any player.

#include "client/bot/actions/errand.hpp"
#include "client/bot/conversions.hpp"

#include <glm/geometric.hpp>

#include <algorithm>

namespace farvox::bot {
namespace {

constexpr std::string_view food_gauge = "base:food";
constexpr std::string_view grave_marker = "base:grave ";
constexpr const char* journal_name = "base:journal"; // of its shortcut, and of its form
constexpr double grave_reach = 3;

} // namespace

std::string Bot::difficulty() const {
    return driver_->with_client([](Client& client) { return std::string(name_of(client.rules().difficulty)); });
}

int Bot::food() const {
    const auto board = driver_->with_client([](Client& client) { return client.screens().hud(); });
    const auto gauge = std::ranges::find(*board, food_gauge, &farvox::HudElement::name);
    return gauge != board->end() ? gauge->points : full_gauge;
}

void Bot::sleep(Cell bed, Timeout timeout) {
    const std::string what = "sleep at " + text_of(bed);
    const auto is_lying = [](Client& client) { return client.self().confirmed_body().lying; };
    std::string reply;
    act_in_sight(
        *driver_, to_block(bed), what,
        [&] {
            reply = driver_->request(Driver::Pace::edit, what,
                                     [&](Client& client) { return client.use_block(to_block(bed)); });
        },
        Afterwards::stay);
    driver_->await_the_server(driver_->deadline(timeout, "the bot to lie down"));
    if (!driver_->with_client(is_lying)) {
        throw refusal(Outcome::not_allowed, what, reply.empty() ? "it is no bed" : reply);
    }
    driver_->require(std::not_fn(is_lying), driver_->deadline(timeout, "the night to end"));
    driver_->await_the_server(driver_->deadline({}, "the bot to get up"));
}

std::vector<Cell> Bot::graves() const {
    return driver_->with_client([](Client& client) {
        std::vector<glm::dvec3> places;
        for (const farvox::Marker& marker : *client.screens().markers()) {
            if (marker.name.starts_with(grave_marker)) {
                places.push_back(marker.position);
            }
        }
        std::ranges::sort(places, {},
                          [&](const glm::dvec3& place) { return glm::distance(place, client.self().body().position); });
        std::vector<Cell> cells;
        for (const glm::dvec3& place : places) {
            cells.push_back(to_cell(block_at(place)));
        }
        return cells;
    });
}

void Bot::recover_grave(Timeout timeout) {
    const std::vector<Cell> all = graves();
    if (all.empty()) {
        throw refusal(Outcome::nothing_there, "go to a grave", "the bot has none");
    }
    walk_to(all.front(), grave_reach, timeout);
    use(all.front());
    const auto is_gone = [&](Client& client) {
        return std::ranges::none_of(*client.screens().markers(), [&](const farvox::Marker& marker) {
            return marker.name.starts_with(grave_marker) && block_at(marker.position) == to_block(all.front());
        });
    };
    driver_->require(is_gone, driver_->deadline(timeout, "the grave to open"));
}

void Bot::shortcut(const std::string& name) {
    driver_->request(Driver::Pace::edit, "press the shortcut " + name, [&](Client& client) {
        if (const Result<> fits = check_line("a shortcut's name", name); !fits) {
            throw std::invalid_argument(fits.error().message);
        }
        return client.answer_form({.id = message::AnswerForm::of_shortcut}, name);
    });
}

std::vector<JournalGoal> Bot::journal() {
    shortcut(journal_name);
    const Form form = wait_for_form(journal_name);
    close_form();
    std::vector<JournalGoal> goals;
    for (const Widget& chapter : form.widgets) {
        for (const Widget& goal : chapter.children) {
            goals.push_back({goal.id, chapter.text, goal.text, goal.detail, goal.disabled});
        }
    }
    return goals;
}

} // namespace farvox::bot
