// The tables that describe a form in Lua, and the engine's form that they stand for.
#pragma once

#include "server/forms/forms.hpp"
#include "server/scripting/binding/callback.hpp"
#include "server/scripting/types/lua_colour.hpp"
#include "server/scripting/types/lua_stacks.hpp"
#include "server/scripting/types/player_handle.hpp"
#include "server/scripting/types/replies.hpp"

namespace farvox {

constexpr std::array<std::string_view, 3> lua_names(Alignment /*align*/) {
    return {"left", "centre", "right"};
}

constexpr auto lua_names(WidgetKind /*kind*/) {
    return widget_kind_names;
}

} // namespace farvox

namespace farvox::server {

constexpr std::array<std::string_view, 6> lua_names(FormEnd /*cause*/) {
    return {"dismissed", "answered", "closed", "replaced", "out_of_reach", "left"};
}

// A whole number reaches Lua as an integer.
using LuaWidgetValue = std::variant<bool, int64_t, double, std::string>;
using LuaFormValues = std::map<std::string, LuaWidgetValue>;

using WidgetCallback = Callback<Reply(PlayerHandle, LuaFormValues, std::string), "player, values, id">;

struct LuaOption {
    std::optional<std::string> id;
    std::string text;
    std::string detail;
    std::string tooltip;
    std::optional<StackArgument> item;
    std::optional<LuaColour> colour;
    bool disabled = false;

    static constexpr RecordName lua_record{"Option", "One entry of a choice or a list."};
    static void fields(auto& field) {
        field("id", &LuaOption::id, "the value when it is chosen; by default its text");
        field.optional("text", &LuaOption::text, "");
        field.optional("detail", &LuaOption::detail, "at its right, such as a price");
        field.optional("tooltip", &LuaOption::tooltip, "");
        field("item", &LuaOption::item, "whose icon it has");
        field("colour", &LuaOption::colour, "");
        field.optional("disabled", &LuaOption::disabled, "");
    }
};

struct LuaWidget {
    WidgetKind type = WidgetKind::text;
    std::string id;
    std::string text;
    std::string detail;
    std::optional<std::string> hint;
    std::string tooltip;
    std::optional<std::variant<bool, double, std::string>> value;
    std::optional<double> min;
    std::optional<double> max;
    std::optional<double> step;
    uint8_t lines = 0;
    uint8_t columns = 0;
    std::optional<uint8_t> first;
    std::optional<uint8_t> count;
    std::optional<Alignment> align;
    std::optional<LuaColour> colour;
    std::optional<StackArgument> item;
    std::optional<std::string> texture;
    bool grow = false;
    bool disabled = false;
    bool primary = false;
    bool closes = false;
    bool live = false;
    bool secret = false;
    std::optional<bool> put;
    std::optional<bool> take;
    std::optional<StacksArgument> accepts;
    std::optional<WidgetCallback> on_press;
    std::optional<WidgetCallback> on_change;
    std::optional<std::vector<std::variant<std::string, LuaOption>>> options;
    std::vector<LuaWidget> widgets;

    static constexpr RecordName lua_record{"Widget", "One part of a form. forms.md shows each type."};
    static void fields(auto& field) {
        field.optional("type", &LuaWidget::type, "`text` unless given");
        field.optional("id", &LuaWidget::id, "an input's key in `values`; a button's is by default its text");
        field.optional("text", &LuaWidget::text, "what it says, or its label");
        field.optional("detail", &LuaWidget::detail, "at the right of a button or a progress bar; a slider's unit");
        field("hint", &LuaWidget::hint, "shown in a field while it is empty");
        field.optional("tooltip", &LuaWidget::tooltip, "");
        field("value", &LuaWidget::value,
              "of an input or a progress bar; leave it out to keep what the player has entered");
        field("min", &LuaWidget::min, "of a number, a slider or a progress bar; 0 unless given");
        field("max", &LuaWidget::max,
              "of those, or a field's length; unless given 1 for a bar, 100 for a slider or a field, and 1,000,000 for "
              "a number");
        field("step", &LuaWidget::step, "of a number or a slider; 1 unless given");
        field.optional("lines", &LuaWidget::lines, "the height of a field, a list, a picture or a scroll");
        field.optional("columns", &LuaWidget::columns, "of a grid or of slots");
        field("first", &LuaWidget::first, "the container's first slot that slots show; 1 unless given");
        field("count", &LuaWidget::count, "how many they show; all the rest unless given");
        field("align", &LuaWidget::align, "of a text, of what has a fixed size, or of a row's or a column's widgets");
        field("colour", &LuaWidget::colour, "a name such as `red`, or `#rrggbb`");
        field("item", &LuaWidget::item, "that an item shows, or whose icon a button has");
        field("texture", &LuaWidget::texture, "that a picture shows");
        field.optional("grow", &LuaWidget::grow, "it takes the spare room of its row");
        field.optional("disabled", &LuaWidget::disabled, "");
        field.optional("primary", &LuaWidget::primary, "the button that stands out, and that Enter presses");
        field.optional("closes", &LuaWidget::closes, "the form closes when this button's press is not refused");
        field.optional("live", &LuaWidget::live, "it may change, as a clock does, without making a press stale");
        field.optional("secret", &LuaWidget::secret, "a field that hides what is typed");
        field("put", &LuaWidget::put, "`false` for slots that take no items");
        field("take", &LuaWidget::take, "`false` for slots that give none");
        field("accepts", &LuaWidget::accepts, "the only items that slots take");
        field("on_press", &LuaWidget::on_press, "of a button, or for Enter in a field if no button is primary");
        field("on_change", &LuaWidget::on_change, "of an input");
        field("options", &LuaWidget::options, "of a choice or a list");
        field.optional("widgets", &LuaWidget::widgets, "of a row, a column, a card, a grid or a scroll");
    }
};

struct LuaForm {
    std::string name;
    std::string title;
    std::optional<BlockPos> container;
    std::vector<LuaWidget> widgets;
    std::optional<WidgetCallback> on_press;
    std::optional<Callback<void(PlayerHandle, FormEnd), "player, cause">> on_close;

    static constexpr RecordName lua_record{"Form", ""};
    static void fields(auto& field) {
        field.optional("name", &LuaForm::name, "tells this mod's forms apart; by default its title");
        field("title", &LuaForm::title, "");
        field("container", &LuaForm::container, "the block whose slots it shows; it closes when that is out of reach");
        field("widgets", &LuaForm::widgets, "from top to bottom");
        field("on_press", &LuaForm::on_press, "for the buttons that have none of their own");
        field("on_close", &LuaForm::on_close, "");
    }
};

// Throws ScriptError, which names the widget.
FormOffer make_offer(Script& script, const LuaForm& form);

} // namespace farvox::server
