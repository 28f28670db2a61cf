// The verb that crafts: it chooses among recipes and the members of a group, and adds the parts.

#include "client/bot/actions/errand.hpp"
#include "client/bot/actions/hands.hpp"
#include "client/bot/conversions.hpp"
#include "common/sim/items/craft_plan.hpp"

#include <algorithm>
#include <utility>

namespace farvox::bot {
namespace {

constexpr int most_crafted = inventory_slots * limits::stack_items;
constexpr int ways_named = 3; // in a refusal

using Members = std::vector<ItemId>;

// The one item of that name, or those of the group. A client knows of the groups that recipes take.
Members members_of(const Client& client, const std::string& name) {
    if (client.items().find(name) == no_item) {
        for (const farvox::Recipe& recipe : client.items().recipes()) {
            if (const auto group = std::ranges::find(recipe.inputs, name, &Ingredient::name);
                group != recipe.inputs.end()) {
                return group->any_of;
            }
        }
    }
    return {item_called(client, name)};
}

bool makes_one_of(const farvox::Recipe& recipe, const Members& members) {
    return std::ranges::find(members, recipe.output.item) != members.end();
}

int times_for(const farvox::Recipe& recipe, int count) {
    return (count + recipe.output.count - 1) / recipe.output.count;
}

std::string needs_of(const farvox::Recipe& recipe, int times, const ItemBook& book) {
    std::string needs;
    for (const Ingredient& input : recipe.inputs) {
        needs += fmt::format("{}{} {}", needs.empty() ? "" : " and ", input.count * times, input.name);
        needs += input.any_of.size() > 1 ? fmt::format(" (such as {})", book[input.any_of.front()].name) : "";
    }
    return needs;
}

// Plans on a copy of the inventory, one recipe after another.
class Order {
public:
    Order(const Client& client, Members members, bool makes_parts)
        : book_(client.items()), members_(std::move(members)), makes_parts_(makes_parts),
          stations_(stations_in_reach(client.world(), client.self().body())), stacks_(client.inventory()) {}

    // By one recipe if that can be, and otherwise by as much as each will give. Empty if the items are lacking.
    std::vector<CraftStep> steps_for(int count) {
        std::vector<CraftStep> steps;
        for (int made = 0; made < count;) {
            std::vector<CraftStep> more = best_for(count - made);
            for (int fewer = (count - made) / 2; more.empty() && fewer > 0; fewer /= 2) {
                more = best_for(fewer);
            }
            if (more.empty() || farvox::craft(stacks_, more, book_) != Outcome::accepted) {
                return {};
            }
            made += more.back().times * book_.recipes()[more.back().recipe].output.count;
            append(steps, more);
        }
        return steps.size() <= limits::craft_parts + 1 ? steps : std::vector<CraftStep>();
    }

private:
    static void append(std::vector<CraftStep>& steps, const std::vector<CraftStep>& more) {
        for (const CraftStep& step : more) {
            if (!steps.empty() && steps.back().recipe == step.recipe) {
                steps.back().times = static_cast<uint16_t>(steps.back().times + step.times);
            } else {
                steps.push_back(step);
            }
        }
    }

    // The plan with the fewest parts, among those whose station is in reach if there are any.
    std::vector<CraftStep> best_for(int count) const {
        const auto rank = [&](const std::vector<CraftStep>& steps) {
            const std::string& at = book_.recipes()[steps.back().recipe].at;
            return std::pair(!at.empty() && !stations_.contains(at), steps.size());
        };
        CraftPlanner planner(book_, stacks_, stations_);
        std::vector<CraftStep> best;
        for (uint16_t index = 0; const farvox::Recipe& recipe : book_.recipes()) {
            const std::optional<CraftPlan> plan =
                makes_one_of(recipe, members_) ? planner.plan(index, times_for(recipe, count)) : std::nullopt;
            if (plan && (makes_parts_ || plan->steps.size() == 1) && (best.empty() || rank(plan->steps) < rank(best))) {
                best = plan->steps;
            }
            ++index;
        }
        return best;
    }

    const ItemBook& book_;
    Members members_;
    bool makes_parts_;
    Stations stations_;
    std::vector<ItemStack> stacks_;
};

// Where there is no plan: a recipe that lacks only room is for the server to refuse, and otherwise this says what it
// takes.
RequestId send_unplanned(Client& client, const Members& members, int count, std::string_view what) {
    std::string needs;
    int ways = 0;
    for (uint16_t index = 0; const farvox::Recipe& recipe : client.items().recipes()) {
        if (makes_one_of(recipe, members)) {
            const int times = times_for(recipe, count);
            std::vector<ItemStack> trial = client.inventory();
            if (farvox::craft(trial, recipe, times, client.items()) != Outcome::missing_items) {
                return client.craft(index, static_cast<uint16_t>(times));
            }
            if (++ways <= ways_named) {
                needs += (needs.empty() ? "it takes " : ", or ") + needs_of(recipe, times, client.items());
            }
        }
        ++index;
    }
    needs += ways > ways_named ? fmt::format(", or what one of {} other recipes does", ways - ways_named) : "";
    throw needs.empty() ? refusal(Outcome::nothing_there, what, "no recipe makes it")
                        : refusal(Outcome::missing_items, what, needs);
}

// The nearest block within reach, seen or not, at which `item` is made.
std::optional<Cell> station_for(const Bot& bot, const Body& body, const std::string& item) {
    for (const Recipe& recipe : bot.recipes()) {
        if (recipe.item == item && !recipe.station.empty()) {
            for (const Cell cell : bot.find(recipe.station, 2 * static_cast<int32_t>(limits::reach_blocks))) {
                if (check_reach(body, to_block(cell)) == Outcome::accepted) {
                    return cell;
                }
            }
        }
    }
    return std::nullopt;
}

} // namespace

void Bot::craft(const std::string& item, int count) {
    craft(item, count, true);
}

void Bot::craft(const std::string& item, int count, bool parts) {
    check_range("a count", count, 1, most_crafted);
    const Members members = driver_->with_client([&](Client& client) { return members_of(client, item); });
    const std::string what = fmt::format("craft {} {}", count, item);
    const auto make = [&] {
        driver_->request(Driver::Pace::edit, what, [&](Client& client) {
            const std::vector<CraftStep> steps = Order(client, members, parts).steps_for(count);
            return steps.empty() ? send_unplanned(client, members, count, what) : client.craft(steps);
        });
    };
    try {
        make();
    } catch (const Refused& refused) {
        const Body body = driver_->with_client([](Client& client) { return client.self().body(); });
        const bool lacks_station = refused.reason() == name_of(Outcome::needs_station);
        const std::optional<Cell> station = lacks_station ? station_for(*this, body, item) : std::nullopt;
        if (!station) {
            throw;
        }
        act_in_sight(*driver_, to_block(*station), what + " at " + text_of(*station), make);
    }
}

} // namespace farvox::bot
