// The verbs for the base game's fields, waters, hearths and anvils. They are made of the general verbs, and know only
// the names of its items, forms and HUD.

#include "client/bot/actions/hands.hpp"
#include "client/bot/actions/pickup.hpp"
#include "client/bot/conversions.hpp"
#include "client/bot/driver.hpp"
#include "common/sim/items/wear.hpp"

#include <algorithm>

namespace farvox::bot {
namespace {

constexpr Seconds longest_wait_for_a_bite{20};
constexpr Seconds batch_margin{3};
constexpr double usual_batch_s = 6; // of a recipe that gives no time

// The item of that ending with the fewest uses left that is not worn out, which is usually the plainest.
std::string tool_ending_in(Driver& driver, std::string_view ending, std::string_view what) {
    return driver.with_client([&](Client& client) {
        const ItemBook& book = client.items();
        const auto drawback = [&](const ItemStack& stack) {
            const ItemType& type = book[stack.item];
            return std::tuple(!type.name.ends_with(ending), is_worn_out(stack, book),
                              type.durability - wear_of(stack, book));
        };
        const std::string& name = book[std::ranges::min(client.inventory(), {}, drawback).item].name;
        if (!name.ends_with(ending)) {
            throw refusal(Outcome::missing_items, what, fmt::format("it takes a {}", ending.substr(1)));
        }
        return name;
    });
}

const Widget* find_widget(const std::vector<Widget>& widgets, const std::function<bool(const Widget&)>& is_wanted) {
    for (const Widget& widget : widgets) {
        if (const Widget* found = is_wanted(widget) ? &widget : find_widget(widget.children, is_wanted)) {
            return found;
        }
    }
    return nullptr;
}

// Keeps the form of a block open for as long as it lives.
class FormVisit {
public:
    FormVisit(Bot& bot, Driver& driver, Cell cell, std::string_view behaviour, std::string_view what)
        : driver_(driver) {
        driver.with_client([&](Client& client) {
            if (const BlockState* there = state_at(client.world(), cell);
                there != nullptr && !there->behaviour.ends_with(behaviour)) {
                throw refusal(Outcome::nothing_there, what, "there is " + there->name);
            }
        });
        bot.close_form();
        bot.use(cell);
    }

    FormVisit(const FormVisit&) = delete;
    FormVisit& operator=(const FormVisit&) = delete;

    ~FormVisit() {
        driver_.with_any_client([](Client& client) {
            if (const FormPtr form = client.screens().form()) {
                client.close_form(form->id);
            }
        });
    }

private:
    Driver& driver_;
};

Seconds batch_time(Driver& driver, const std::string& item) {
    return driver.with_client([&](Client& client) {
        const ItemId id = item_called(client, item);
        double seconds = usual_batch_s;
        for (const farvox::Recipe& recipe : client.items().recipes()) {
            seconds = recipe.output.item == id ? std::max<double>(seconds, recipe.seconds) : seconds;
        }
        return Seconds(seconds);
    });
}

// Takes all that a hearth has made, and gives how much of it was `item`.
int empty_output(Bot& bot, const Form& form, const std::string& item) {
    int taken = 0;
    if (const Widget* output = find_widget(form.widgets, [](const Widget& widget) { return widget.id == "output"; })) {
        for (const FormSlot& slot : output->slots) {
            const int moved = slot.amount > 0 ? bot.move_items(slot.number) : 0;
            taken += slot.item == item ? moved : 0;
        }
    }
    return taken;
}

Form open_form(const Bot& bot, std::string_view what) {
    std::optional<Form> form = bot.form();
    if (!form) {
        throw refusal(Outcome::nothing_there, what, "the block is gone or out of reach");
    }
    return *std::move(form);
}

// Until the slots change, or it is plain that they will not.
void await_batch(Bot& bot, Driver& driver, Seconds time, const std::vector<ItemStack>& before, std::string_view what) {
    const auto has_changed = [&](Client& client) {
        return !client.container() || client.container()->stacks != before;
    };
    if (!driver.wait(has_changed, time + batch_margin)) {
        const Form form = open_form(bot, what);
        const Widget* status = find_widget(form.widgets, [](const Widget& widget) { return widget.id == "status"; });
        throw refusal(Outcome::missing_items, what, status != nullptr ? status->text : "it has stopped");
    }
}

const farvox::HudElement* fishing_notice(const Client& client) {
    const auto& hud = *client.screens().hud();
    const auto found = std::ranges::find_if(hud, [](const auto& shown) { return shown.name.ends_with("fishing"); });
    return found == hud.end() ? nullptr : &*found;
}

} // namespace

Items Bot::till(Cell ground) {
    const Items before = inventory();
    use_item(tool_ending_in(*driver_, "_hoe", "till " + text_of(ground)), ground);
    return gains_between(before, inventory());
}

void Bot::sow(Cell field, const std::string& seed) {
    // A carrot that cannot be sown would be eaten.
    const std::string what = fmt::format("sow {} at {}", seed, text_of(field));
    if (const std::string there = block(field).value_or("farmland"); there != "farmland") {
        throw refusal(Outcome::nothing_there, what, fmt::format("there is {}, not farmland", there));
    }
    if (block({field.x, field.y + 1, field.z}).value_or("air") != "air") {
        throw refusal(Outcome::occupied, what, "something is on it already");
    }
    use_item(seed, field);
}

Items Bot::harvest(Cell crop) {
    if (const std::string there = block(crop).value_or("ripe_"); !there.starts_with("ripe_")) {
        throw refusal(Outcome::nothing_there, "harvest " + text_of(crop), there + " is no ripe crop");
    }
    const Items before = inventory();
    use(crop);
    return gains_between(before, inventory());
}

void Bot::fill_bucket(Cell source) {
    use_item("bucket", source);
}

void Bot::pour(Cell cell, const std::string& bucket) {
    use_item(bucket, cell);
}

std::string Bot::fish(Cell water) {
    const std::string what = "fish at " + text_of(water);
    const std::string rod = tool_ending_in(*driver_, "_rod", what);
    if (const std::string there = block(water).value_or("water"); there != "water") {
        throw refusal(Outcome::nothing_there, what, fmt::format("there is {}, not water", there));
    }
    use_item(rod, water);
    std::string notice;
    const auto bites = [&](Client& client) {
        const farvox::HudElement* shown = fishing_notice(client);
        notice = shown != nullptr ? shown->text : notice;
        return shown != nullptr && !shown->value.empty();
    };
    if (!driver_->wait(bites, longest_wait_for_a_bite)) {
        throw refusal(Outcome::nothing_there, what, notice.empty() ? "nothing bites" : notice);
    }
    const Items before = inventory();
    const std::string reply = use_item(rod);
    const Items gained = gains_between(before, inventory());
    if (gained.empty()) {
        throw reply.empty() ? refusal(Outcome::cancelled, what, "it got away")
                            : refusal(Outcome::no_room, what, "the catch lies on the ground");
    }
    return gained.begin()->first;
}

int Bot::smelt(Cell hearth, const std::string& item, int count) {
    check_range("a count", count, 1, limits::stack_items);
    const std::string what = fmt::format("make {} {} at {}", count, item, text_of(hearth));
    const Seconds time = batch_time(*driver_, item);
    const FormVisit visit(*this, *driver_, hearth, "hearth", what);
    const Form form = wait_for_form("base:hearth");
    const Widget* offer = find_widget(form.widgets, [&](const Widget& widget) { return widget.id == item; });
    if (offer == nullptr) {
        throw refusal(Outcome::missing_items, what, "it is not made there from what the bot carries");
    }
    empty_output(*this, form, item);
    for (int loaded = 0; loaded < count; loaded += std::max(offer->amount, 1)) {
        press(item);
    }
    int made = 0;
    while (made < count) {
        const auto before = driver_->with_client(
            [](Client& client) { return client.container() ? client.container()->stacks : std::vector<ItemStack>(); });
        const int taken = empty_output(*this, open_form(*this, what), item);
        made += taken;
        if (taken == 0) {
            await_batch(*this, *driver_, time, before, what);
        }
    }
    return made;
}

int Bot::mend(Cell station, const std::string& item) {
    const std::string what = fmt::format("mend {} at {}", item, text_of(station));
    const FormVisit visit(*this, *driver_, station, "mend", what);
    const auto is_its_button = [&](const Widget& widget) {
        return widget.id.starts_with(item + "@") && !widget.disabled;
    };
    int pieces = 0;
    for (Form form = wait_for_form("base:mending"); const Widget* button = find_widget(form.widgets, is_its_button);
         ++pieces) {
        const FormPtr seen = driver_->with_client([](Client& client) { return client.screens().form(); });
        press(button->id);
        driver_->require([&](Client& client) { return client.screens().form() != seen; },
                         driver_->deadline({}, "the form to show what is mended"));
        form = open_form(*this, what);
    }
    return pieces;
}

std::optional<int> Bot::uses_left(const std::string& item) const {
    return driver_->with_client([&](Client& client) {
        const ItemId id = item_called(client, item);
        std::optional<int> least;
        for (const ItemStack& stack : client.inventory()) {
            if (const ItemType& type = client.items()[stack.item]; stack.item == id && type.durability > 0) {
                least = std::min(least.value_or(type.durability), type.durability - wear_of(stack, client.items()));
            }
        }
        return least;
    });
}

} // namespace farvox::bot
