// The verbs for what mods show: forms, the HUD and markers.

#include "client/bot/conversions.hpp"
#include "client/bot/driver.hpp"
#include "protocol/wire/form_limits.hpp"

#include <algorithm>

namespace farvox::bot {
namespace {

constexpr unsigned form_id_shift = 32; // within Form::version, above the revision

// By HudArea.
constexpr std::array hud_area_names{"left", "top", "right", "title", "gauge", "veil", "shortcut"};

ItemStack stack_in_slot(const Client& client, int number) {
    if (number >= 0 && number < inventory_slots) {
        return client.inventory()[static_cast<size_t>(number)];
    }
    const auto place = static_cast<size_t>(number - first_container_slot);
    return client.container() && place < client.container()->stacks.size() ? client.container()->stacks[place]
                                                                           : ItemStack();
}

std::vector<FormSlot> slots_of(const Client& client, const farvox::Widget& widget) {
    const bool is_own = widget.kind == WidgetKind::inventory;
    const int first = is_own ? 0 : first_container_slot + widget.first_slot;
    std::vector<FormSlot> slots;
    for (int number = first; number < first + (is_own ? inventory_slots : widget.slot_count); ++number) {
        const ItemStack stack = stack_in_slot(client, number);
        slots.push_back({number, client.items()[stack.item].name, stack.count});
    }
    return slots;
}

std::vector<Widget> to_widgets(const Client& client, std::span<const farvox::Widget> widgets) {
    std::vector<Widget> all;
    for (const farvox::Widget& widget : widgets) {
        all.push_back({.type = std::string(name_of(widget.kind)),
                       .id = widget.id,
                       .text = widget.text,
                       .detail = widget.detail,
                       .value = std::visit([](const auto& value) { return WidgetValue(value); }, widget.value),
                       .min = widget.min,
                       .max = widget.max,
                       .step = widget.step,
                       .disabled = widget.disabled,
                       .item = client.items()[widget.items.item].name,
                       .amount = widget.items.count,
                       .slots = slots_of(client, widget),
                       .children = to_widgets(client, widget.children)});
    }
    return all;
}

std::optional<Form> open_form_of(const Client& client) {
    const FormPtr& form = client.screens().form();
    if (!form) {
        return std::nullopt;
    }
    return Form{form->name, form->title, to_widgets(client, form->widgets),
                uint64_t{form->id} << form_id_shift | form->revision};
}

// What would not fit a message is an argument's fault. The server judges the rest.
WidgetValues to_wire_values(const std::string& id, const FormValues& values) {
    constexpr size_t most_bytes = limits::max_client_message_bytes * 3 / 4;
    WidgetValues plain;
    size_t bytes = id.size();
    for (const auto& [input, value] : values) {
        plain[input] = static_cast<const farvox::WidgetValue&>(value);
        bytes += input.size() + (std::holds_alternative<std::string>(value) ? std::get<std::string>(value).size() : 0);
    }
    if (values.size() > limits::form_inputs || bytes > most_bytes) {
        throw std::invalid_argument(
            fmt::format("an answer has at most {} values and {} bytes", limits::form_inputs, most_bytes));
    }
    return plain;
}

} // namespace

std::optional<Form> Bot::form() const {
    return driver_->with_client(open_form_of);
}

Form Bot::wait_for_form(const std::string& name, Timeout timeout) {
    std::optional<Form> found;
    const auto has_opened = [&](Client& client) {
        const FormPtr& open = client.screens().form();
        bool lacks_slots = false; // they come just behind the form
        if (open && !client.container()) {
            for_each_widget(open->widgets,
                            [&](const farvox::Widget& widget) { lacks_slots |= widget.kind == WidgetKind::slots; });
        }
        found = open && !lacks_slots && (name.empty() || open->name == name) ? open_form_of(client) : std::nullopt;
        return found.has_value();
    };
    driver_->require(has_opened, driver_->deadline(timeout, name.empty() ? "a form" : "the form " + name));
    return found.value();
}

std::string Bot::press(const std::string& id, const FormValues& values, const std::optional<Form>& seen) {
    const WidgetValues plain = to_wire_values(id, values);
    const std::string what = "press " + id;
    return driver_->request(Driver::Pace::form, what, [&](Client& client) {
        if (seen) {
            return client.answer_form({.id = static_cast<uint32_t>(seen->version >> form_id_shift),
                                       .revision = static_cast<uint32_t>(seen->version)},
                                      id, plain);
        }
        if (!client.screens().form()) {
            throw refusal(Outcome::stale_form, what, "no form is open");
        }
        return client.answer_form(*client.screens().form(), id, plain);
    });
}

void Bot::close_form() {
    driver_->with_client([](Client& client) {
        if (client.screens().form()) {
            client.close_form(client.screens().form()->id);
        }
    });
}

int Bot::move_items(int from, std::optional<int> to, Count count) {
    constexpr int last_slot = first_container_slot + static_cast<int>(limits::container_slots) - 1;
    check_range("a slot", from, 0, last_slot);
    check_range("a slot", to.value_or(0), 0, last_slot);
    check_range("a count", count.value_or(1), 1, limits::stack_items);
    const std::string what = fmt::format("move items from slot {}", from);
    ItemStack before;
    driver_->request(Driver::Pace::edit, what, [&](Client& client) {
        before = stack_in_slot(client, from);
        if (before.count < count.value_or(1)) {
            throw refusal(Outcome::missing_items, what, fmt::format("it holds {}", before.count));
        }
        return client.move_items(static_cast<Slot>(from), static_cast<Slot>(to.value_or(other_side)),
                                 static_cast<uint16_t>(count.value_or(before.count)));
    });
    const ItemStack after = driver_->with_client([&](Client& client) { return stack_in_slot(client, from); });
    return std::max(before.count - (after.stacks_with(before) ? after.count : 0), 0);
}

std::vector<HudElement> Bot::hud() const {
    const auto board = driver_->with_client([](Client& client) { return client.screens().hud(); });
    std::vector<HudElement> elements;
    for (const farvox::HudElement& shown : *board) {
        elements.push_back(
            {shown.name, hud_area_names.at(static_cast<size_t>(shown.area)), shown.text, shown.value, shown.bar});
        if (shown.area == HudArea::gauge && shown.max_points > 0) {
            elements.back().value = std::to_string(shown.points);
            elements.back().bar = static_cast<double>(shown.points) / shown.max_points;
        }
        for (const farvox::HudRow& row : shown.rows) {
            elements.back().rows.push_back({row.text, row.value});
        }
    }
    return elements;
}

std::vector<Marker> Bot::markers() const {
    const auto board = driver_->with_client([](Client& client) { return client.screens().markers(); });
    std::vector<Marker> all;
    for (const farvox::Marker& shown : *board) {
        all.push_back({shown.name, shown.label, to_point(shown.position)});
    }
    return all;
}

} // namespace farvox::bot
