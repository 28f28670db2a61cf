#include "server/scripting/types/lua_forms.hpp"

#include "protocol/wire/form_limits.hpp"
#include "server/content/assets.hpp"
#include "server/game/game.hpp"
#include "server/scripting/plain_text.hpp"

#include <set>

namespace farvox::server {
namespace {

constexpr int64_t steps_per_form = 1000;
constexpr int64_t steps_per_widget = 500;
constexpr double usual_field_characters = 100;
constexpr double usual_slider_max = 100;
constexpr double usual_number_max = 1'000'000;
constexpr size_t id_suffix_bytes = 6;

using WidgetCallbacks = std::map<std::string, WidgetCallback>;

// The first key that the widget's type has no use for, since that is a mistake which would otherwise show as nothing.
const char* misplaced_key(const LuaWidget& given) {
    using enum WidgetKind;
    const auto is = [&](std::initializer_list<WidgetKind> kinds) { return std::ranges::count(kinds, given.type) > 0; };
    const bool is_input = Widget{.kind = given.type}.is_input();
    const auto keys = std::to_array<std::pair<const char*, bool>>({
        {"on_press", given.on_press && !is({button, field})},
        {"on_change", given.on_change && !is_input},
        {"options", given.options && !is({choice, list})},
        {"value", given.value && !is_input && !is({progress})},
        {"hint", given.hint && !is({field})},
        {"item", given.item && !is({item, button})},
        {"texture", given.texture && !is({picture})},
        {"first", given.first && !is({slots})},
        {"count", given.count && !is({slots})},
        {"put", given.put && !is({slots})},
        {"take", given.take && !is({slots})},
        {"accepts", given.accepts && !is({slots})},
        {"widgets", !given.widgets.empty() && !Widget{.kind = given.type}.is_group()},
        {"text", !given.text.empty() && (Widget{.kind = given.type}.is_group() || is({picture, separator, space}))},
    });
    const auto* found = std::ranges::find(keys, true, &std::pair<const char*, bool>::second);
    return found != keys.end() ? found->first : nullptr;
}

double usual_max(WidgetKind kind) {
    switch (kind) {
    case WidgetKind::field:
        return usual_field_characters;
    case WidgetKind::slider:
        return usual_slider_max;
    case WidgetKind::number:
        return usual_number_max;
    default:
        return kind == WidgetKind::progress ? 1 : 0;
    }
}

Widget option_of(const std::variant<std::string, LuaOption>& given) {
    const LuaOption option = std::holds_alternative<LuaOption>(given) ? std::get<LuaOption>(given)
                                                                      : LuaOption{.text = std::get<std::string>(given)};
    return {.kind = WidgetKind::option,
            .id = option.id.value_or(option.text),
            .text = option.text,
            .detail = option.detail,
            .tooltip = option.tooltip,
            .colour = rgb_of(option.colour),
            .items = option.item ? ItemStack{option.item->stack.item, option.item->stack.count} : ItemStack(),
            .disabled = option.disabled};
}

// A number may stand for the text that Lua would print it as.
WidgetValue value_of_widget(const LuaWidget& given) {
    if (!given.value) {
        return {};
    }
    const auto* number = std::get_if<double>(&*given.value);
    if (number != nullptr && (given.type == WidgetKind::field || given.options)) {
        return fmt::format("{}", *number);
    }
    return std::visit([](const auto& value) { return WidgetValue(value); }, *given.value);
}

class FormMaker {
public:
    FormMaker(Script& script, const LuaForm& form) : script_(script), form_(form) { note_ids(form.widgets); }

    std::vector<Widget> make_all(const std::vector<LuaWidget>& given, const std::string& parent = "") {
        std::vector<Widget> widgets;
        for (const LuaWidget& each : given) {
            const std::string place = parent + std::to_string(widgets.size() + 1);
            if (const char* key = misplaced_key(each)) {
                throw_error("widget {} ({}): it has no use for `{}`{}", place, name_of(each.type), key,
                            each.type == WidgetKind::text ? "; is its `type` missing?" : "");
            }
            widgets.push_back(make(each, place));
        }
        return widgets;
    }

    WidgetCallbacks callbacks;

private:
    void note_ids(const std::vector<LuaWidget>& given) {
        for (const LuaWidget& each : given) {
            script_.charge(steps_per_widget * (1 + (each.options ? std::ssize(*each.options) : 0)) +
                           std::ssize(each.text));
            ids_.insert(each.id);
            note_ids(each.widgets);
        }
    }

    // Its text, and for later ones of the same text "Buy 2", "Buy 3" and so on.
    std::string id_for_button(const std::string& text) {
        const std::string stem =
            text.empty() || text.size() + id_suffix_bytes > limits::widget_id_bytes ? "button" : text;
        std::string id = stem;
        for (int& number = numbers_.try_emplace(stem, 1).first->second; !ids_.insert(id).second;) {
            id = fmt::format("{} {}", stem, ++number);
        }
        return id;
    }

    std::string texture_named(const std::string& typed, const std::string& place) const {
        const std::vector<Asset>& assets = script_.game().content().assets;
        const Result<std::string> name = resolve_asset(assets, AssetKind::texture, script_.name(), typed);
        if (!name && !assets.empty()) {
            throw_error("widget {} (picture): {}", place, as_plain_line(name.error().message));
        }
        return name ? *name : typed;
    }

    Widget make(const LuaWidget& given, const std::string& place) {
        const bool is_centred =
            given.type == WidgetKind::picture || given.type == WidgetKind::slots || given.type == WidgetKind::inventory;
        const bool is_stepped = given.type == WidgetKind::number || given.type == WidgetKind::slider;
        Widget widget{.kind = given.type,
                      .id = given.id.empty() && given.type == WidgetKind::button ? id_for_button(given.text) : given.id,
                      .text = given.text,
                      .detail = given.hint.value_or(given.detail),
                      .tooltip = given.tooltip,
                      .value = value_of_widget(given),
                      .min = given.min.value_or(0),
                      .max = given.max.value_or(usual_max(given.type)),
                      .step = given.step.value_or(is_stepped ? 1 : 0),
                      .lines = given.lines,
                      .columns = given.columns,
                      .first_slot = static_cast<uint8_t>(given.first.value_or(1) - 1),
                      .slot_count = given.count.value_or(0),
                      .align = given.align.value_or(is_centred ? Alignment::centre : Alignment::start),
                      .colour = rgb_of(given.colour),
                      .items = given.item ? ItemStack{given.item->stack.item, given.item->stack.count} : ItemStack(),
                      .picture =
                          given.type == WidgetKind::picture ? texture_named(given.texture.value_or(""), place) : "",
                      .grows = given.grow,
                      .disabled = given.disabled,
                      .primary = given.primary,
                      .closes = given.closes,
                      .notifies = given.on_change.has_value(),
                      .live = given.live,
                      .secret = given.secret,
                      .no_putting = !given.put.value_or(true) || (given.accepts && given.accepts->stacks.empty()),
                      .no_taking = !given.take.value_or(true),
                      .children = make_all(given.widgets, place + ".")};
        if (given.first == 0 || given.count == 0) {
            throw_error("widget {} (slots): `first` and `count` are 1 or more", place);
        }
        if (given.on_change && given.on_press) {
            throw_error(
                "widget {} (field): it has `on_change` or `on_press`, not both; Enter presses the primary button",
                place);
        }
        for (const ItemStack& accepted : given.accepts.value_or(StacksArgument()).stacks) {
            widget.accepts.push_back(accepted.item);
        }
        for (size_t index = 0; given.options && index < given.options->size(); ++index) {
            widget.children.push_back(option_of((*given.options)[index]));
        }
        if (const auto& callback =
                given.on_change ? given.on_change : (given.on_press ? given.on_press : form_.on_press);
            callback && (widget.is_input() || widget.kind == WidgetKind::button)) {
            callbacks[widget.id] = *callback;
        }
        return widget;
    }

    Script& script_;
    const LuaForm& form_;
    std::set<std::string> ids_;
    std::map<std::string, int> numbers_; // the last that each text was given
};

LuaFormValues values_for_lua(const WidgetValues& values) {
    LuaFormValues table;
    for (const auto& [id, value] : values) {
        if (const auto* number = std::get_if<double>(&value)) {
            table[id] = *number == std::floor(*number) ? LuaWidgetValue(static_cast<int64_t>(*number))
                                                       : LuaWidgetValue(*number);
        } else {
            table[id] = std::holds_alternative<bool>(value) ? LuaWidgetValue(std::get<bool>(value))
                                                            : LuaWidgetValue(std::get<std::string>(value));
        }
    }
    return table;
}

Verdict verdict_of_reply(const Result<Reply>& reply) {
    return reply ? reply->verdict() : Verdict(Outcome::failed, "the mod has failed; the server's log says why");
}

} // namespace

FormOffer make_offer(Script& script, const LuaForm& form) {
    script.charge(steps_per_form);
    FormMaker maker(script, form);
    FormOffer offer{.owner = script.name(),
                    .form = {.name = fmt::format("{}:{}", script.name(), form.name.empty() ? form.title : form.name),
                             .title = form.title,
                             .widgets = maker.make_all(form.widgets)},
                    .container = form.container};
    offer.handlers.on_answer = [callbacks = std::move(maker.callbacks)](Player& player, const std::string& id,
                                                                        const WidgetValues& values) {
        const auto callback = callbacks.find(id);
        return callback != callbacks.end() ? verdict_of_reply(callback->second(player, values_for_lua(values), id))
                                           : Verdict();
    };
    if (form.on_close) {
        offer.handlers.on_close = [callback = *form.on_close](Player& player, FormEnd cause) {
            std::ignore = callback(player, cause);
        };
    }
    return offer;
}

} // namespace farvox::server
