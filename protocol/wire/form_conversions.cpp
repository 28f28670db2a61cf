#include "protocol/wire/form_conversions.hpp"

#include "protocol/wire/form_limits.hpp"

#include <array>

namespace farvox::wire {
namespace {

static_assert(static_cast<int>(fb::WidgetKind::MAX) == static_cast<int>(WidgetKind::scroll));

constexpr size_t longest_character_bytes = 4;

constexpr std::array<std::pair<fb::WidgetFlags, bool Widget::*>, 9> widget_flags{{
    {fb::WidgetFlags::grows, &Widget::grows},
    {fb::WidgetFlags::disabled, &Widget::disabled},
    {fb::WidgetFlags::primary, &Widget::primary},
    {fb::WidgetFlags::closes, &Widget::closes},
    {fb::WidgetFlags::notifies, &Widget::notifies},
    {fb::WidgetFlags::live, &Widget::live},
    {fb::WidgetFlags::secret, &Widget::secret},
    {fb::WidgetFlags::no_putting, &Widget::no_putting},
    {fb::WidgetFlags::no_taking, &Widget::no_taking},
}};

// Lives until the table that points to it is written.
struct WiredColour {
    explicit WiredColour(const std::optional<Rgb>& plain) : colour(to_wire(plain.value_or(Rgb()))), is_set(plain) {}

    const fb::Rgb* get() const { return is_set ? &colour : nullptr; }

    fb::Rgb colour;
    bool is_set;
};

std::optional<Rgb> read_optional_colour(const fb::Rgb* wired) {
    return wired != nullptr ? std::optional(from_wire(*wired)) : std::nullopt;
}

flatbuffers::Offset<fb::WidgetValue> write_widget_value(Builder& builder, const WidgetValue& value) {
    const auto* text = std::get_if<std::string>(&value);
    const auto wired_text = text != nullptr ? builder.CreateString(*text) : 0;
    fb::WidgetValueBuilder table(builder);
    table.add_text(wired_text);
    if (const auto* flag = std::get_if<bool>(&value)) {
        table.add_flag(*flag);
    } else if (const auto* number = std::get_if<double>(&value)) {
        table.add_number(*number);
    }
    return table.Finish();
}

void write_widgets(Builder& builder, std::span<const Widget> widgets,
                   std::vector<flatbuffers::Offset<fb::Widget>>& all) {
    for_each_widget(widgets, [&](const Widget& widget) {
        fb::WidgetFlags flags = fb::WidgetFlags::NONE;
        for (const auto& [flag, member] : widget_flags) {
            flags |= widget.*member ? flag : fb::WidgetFlags::NONE;
        }
        const auto id = write_if_any(builder, widget.id);
        const auto text = write_if_any(builder, widget.text);
        const auto detail = write_if_any(builder, widget.detail);
        const auto tooltip = write_if_any(builder, widget.tooltip);
        const auto picture = write_if_any(builder, widget.picture);
        const auto value = widget.value == WidgetValue() ? 0 : write_widget_value(builder, widget.value);
        const fb::ItemStack items = to_wire(widget.items);
        all.push_back(fb::CreateWidget(
            builder, static_cast<fb::WidgetKind>(widget.kind), static_cast<uint16_t>(widget.children.size()), flags, id,
            text, detail, tooltip, value, widget.value_revision, widget.min, widget.max, widget.step, widget.lines,
            widget.columns, widget.first_slot, widget.slot_count, static_cast<fb::Alignment>(widget.align),
            WiredColour(widget.colour).get(), widget.items.empty() ? nullptr : &items, picture));
    });
}

// Many widgets can share one string, so all texts draw on one allowance.
class TextAllowance {
public:
    TextAllowance(Checker& check, size_t bytes) : check_(check), bytes_left_(bytes) {}

    std::string text(const flatbuffers::String* wired) {
        std::string plain = check_.text(wired, bytes_left_);
        bytes_left_ -= plain.size();
        return plain;
    }

    WidgetValue value(const fb::WidgetValue* wired) {
        if (wired == nullptr) {
            return {};
        }
        if (wired->text() != nullptr) {
            return text(wired->text());
        }
        if (wired->number().has_value()) {
            return *wired->number();
        }
        return wired->flag().has_value() ? WidgetValue(*wired->flag()) : WidgetValue();
    }

private:
    Checker& check_;
    size_t bytes_left_;
};

// The values of all inputs together.
constexpr size_t entered_bytes =
    limits::form_field_characters * longest_character_bytes + limits::form_inputs * limits::widget_id_bytes;

// Builds the tree from the flat list, in which each widget says how many children follow.
class WidgetReader {
public:
    WidgetReader(const fb::Form& form, Checker& check)
        : wired_(*form.widgets()), check_(check), texts_(check, limits::form_text_bytes + entered_bytes) {}

    std::vector<Widget> read_all() {
        std::vector<Widget> widgets;
        if (check_.require(wired_.size() <= limits::form_widgets, "a form has too many widgets")) {
            while (next_ < wired_.size()) {
                widgets.push_back(read_next(1));
            }
        }
        return widgets;
    }

private:
    Widget read_next(size_t depth) {
        const fb::Widget& wired = *wired_.Get(next_++);
        Widget widget{.kind = known_or(wired.kind(), WidgetKind::column),
                      .id = texts_.text(wired.id()),
                      .text = texts_.text(wired.text()),
                      .detail = texts_.text(wired.detail()),
                      .tooltip = texts_.text(wired.tooltip()),
                      .value = texts_.value(wired.value()),
                      .value_revision = wired.value_revision(),
                      .min = wired.min(),
                      .max = wired.max(),
                      .step = wired.step(),
                      .lines = wired.lines(),
                      .columns = wired.columns(),
                      .first_slot = wired.first_slot(),
                      .slot_count = wired.slot_count(),
                      .align = known_or(wired.align(), Alignment::start),
                      .colour = read_optional_colour(wired.colour()),
                      .items = wired.items() != nullptr ? from_wire(*wired.items()) : ItemStack(),
                      .picture = texts_.text(wired.picture())};
        for (const auto& [flag, member] : widget_flags) {
            widget.*member = (wired.flags() & flag) != fb::WidgetFlags::NONE;
        }
        check_.require(!widget.is_input() || widget.value != WidgetValue(), "an input has no value");
        while (widget.children.size() < wired.children() &&
               check_.require(next_ < wired_.size() && depth < limits::form_depth, "a form's tree is broken")) {
            widget.children.push_back(read_next(depth + 1));
        }
        return widget;
    }

    const flatbuffers::Vector<flatbuffers::Offset<fb::Widget>>& wired_;
    Checker& check_;
    TextAllowance texts_;
    flatbuffers::uoffset_t next_ = 0;
};

template <typename Wired, typename Read>
auto read_board_changes(const Wired& wired, Checker& check, const Read& read) {
    const auto read_checked = [&](const auto& table) {
        auto shown = read(table);
        check.require(static_cast<bool>(check_shown(shown)),
                      "a marker, a beam, a border or a part of the HUD breaks its bounds");
        return shown;
    };
    auto shown = check.list(wired.shown(), limits::hud_changes_per_message, read_checked);
    message::BoardChanges<typename decltype(shown)::value_type> changes{.shown = std::move(shown)};
    if (check.require(wired.hidden()->size() <= limits::hud_changes_per_message, "a list is too long")) {
        changes.hidden.assign(wired.hidden()->begin(), wired.hidden()->end());
    }
    return changes;
}

} // namespace

flatbuffers::Offset<fb::Form> write_form(Builder& builder, const Form& form) {
    std::vector<flatbuffers::Offset<fb::Widget>> widgets;
    write_widgets(builder, form.widgets, widgets);
    return fb::CreateFormDirect(builder, form.id, form.revision, form.name.c_str(), form.title.c_str(), &widgets);
}

Form read_form(const fb::Form& wired, Checker& check) {
    Form form{wired.id(), wired.revision(), check.text(wired.name(), limits::form_line_bytes),
              check.text(wired.title(), limits::form_line_bytes), WidgetReader(wired, check).read_all()};
    check.require(static_cast<bool>(check_form(form)), "a form breaks its bounds");
    return form;
}

flatbuffers::Offset<fb::AnswerForm> write_form_answer(Builder& builder, const message::AnswerForm& answer) {
    const auto entries = write_tables(builder, answer.values, [&](const auto& entry) {
        const auto id = builder.CreateString(entry.first);
        return fb::CreateFormEntry(builder, id, write_widget_value(builder, entry.second));
    });
    return fb::CreateAnswerForm(builder, answer.id, answer.form, answer.revision, builder.CreateString(answer.widget),
                                entries);
}

message::AnswerForm read_form_answer(const fb::AnswerForm& wired, Checker& check) {
    TextAllowance texts(check, limits::max_client_message_bytes);
    message::AnswerForm answer{wired.id(), wired.form(), wired.revision(), texts.text(wired.widget())};
    if (check.require(wired.entries()->size() <= limits::form_inputs, "a list is too long")) {
        for (const fb::FormEntry* entry : *wired.entries()) {
            std::string id = texts.text(entry->id());
            check.require(answer.values.emplace(std::move(id), texts.value(entry->value())).second,
                          "an input is answered twice");
        }
    }
    return answer;
}

flatbuffers::Offset<fb::Beams> write_beams(Builder& builder, const message::Beams& beams) {
    const auto shown = write_tables(builder, beams.shown, [&](const Beam& beam) {
        const fb::Vec3 foot(beam.foot.x, beam.foot.y, beam.foot.z);
        const fb::Rgb colour = to_wire(beam.colour);
        return fb::CreateBeam(builder, beam.key, builder.CreateString(beam.name), &foot, &colour, beam.height,
                              beam.width, beam.is_new);
    });
    return fb::CreateBeams(builder, builder.CreateVector(beams.hidden), shown);
}

message::Beams read_beams(const fb::Beams& wired, Checker& check) {
    return read_board_changes(wired, check, [&](const fb::Beam& beam) {
        return Beam{.key = beam.key(),
                    .name = check.text(beam.name(), limits::form_line_bytes),
                    .foot = {beam.foot()->x(), beam.foot()->y(), beam.foot()->z()},
                    .colour = from_wire(*beam.colour()),
                    .height = beam.height(),
                    .width = beam.width(),
                    .is_new = beam.is_new()};
    });
}

flatbuffers::Offset<fb::Borders> write_borders(Builder& builder, const message::Borders& borders) {
    const auto shown = write_tables(builder, borders.shown, [&](const Border& border) {
        const fb::BlockPos low = to_wire(border.box.low);
        const fb::BlockPos high = to_wire(border.box.high);
        return fb::CreateBorder(builder, border.key, static_cast<fb::BorderKind>(border.kind),
                                builder.CreateString(border.name), &low, &high, border.sides);
    });
    return fb::CreateBorders(builder, builder.CreateVector(borders.hidden), shown);
}

message::Borders read_borders(const fb::Borders& wired, Checker& check) {
    return read_board_changes(wired, check, [&](const fb::Border& border) {
        return Border{.key = border.key(),
                      .kind = static_cast<BorderKind>(border.kind()),
                      .name = check.text(border.name(), limits::form_line_bytes),
                      .box = {from_wire(*border.low()), from_wire(*border.high())},
                      .sides = border.sides()};
    });
}

flatbuffers::Offset<fb::Hud> write_hud(Builder& builder, const message::Hud& hud) {
    const auto write_row = [&](const HudRow& row) {
        const auto text = write_if_any(builder, row.text);
        return fb::CreateHudRow(builder, text, write_if_any(builder, row.value), WiredColour(row.colour).get());
    };
    const auto shown = write_tables(builder, hud.shown, [&](const HudElement& element) {
        const auto rows = write_tables(builder, element.rows, write_row);
        const auto name = builder.CreateString(element.name);
        const auto text = write_if_any(builder, element.text);
        const auto value = write_if_any(builder, element.value);
        return fb::CreateHudElement(builder, element.key, name, static_cast<fb::HudArea>(element.area), text, value,
                                    element.bar, WiredColour(element.colour).get(), element.icon, rows, element.points,
                                    element.max_points);
    });
    return fb::CreateHud(builder, builder.CreateVector(hud.hidden), shown);
}

message::Hud read_hud(const fb::Hud& wired, Checker& check) {
    const auto line = [&](const flatbuffers::String* text) { return check.text(text, limits::form_line_bytes); };
    const auto read_row = [&](const fb::HudRow& row) {
        return HudRow{line(row.text()), line(row.value()), read_optional_colour(row.colour())};
    };
    return read_board_changes(wired, check, [&](const fb::HudElement& element) {
        return HudElement{.key = element.key(),
                          .name = line(element.name()),
                          .area = known_or(element.area(), HudArea::left),
                          .text = line(element.text()),
                          .value = line(element.value()),
                          .bar = element.bar(),
                          .colour = read_optional_colour(element.colour()),
                          .icon = element.icon(),
                          .rows = check.list(element.rows(), limits::hud_rows, read_row),
                          .points = element.points(),
                          .max_points = element.max_points()};
    });
}

flatbuffers::Offset<fb::Markers> write_markers(Builder& builder, const message::Markers& markers) {
    const auto shown = write_tables(builder, markers.shown, [&](const Marker& marker) {
        const fb::Vec3 position(marker.position.x, marker.position.y, marker.position.z);
        const auto name = builder.CreateString(marker.name);
        return fb::CreateMarker(builder, marker.key, name, write_if_any(builder, marker.label), &position,
                                WiredColour(marker.colour).get(), marker.on_horizon,
                                static_cast<fb::MarkerIcon>(marker.icon), marker.range, marker.reveal, marker.player);
    });
    return fb::CreateMarkers(builder, builder.CreateVector(markers.hidden), shown);
}

message::Markers read_markers(const fb::Markers& wired, Checker& check) {
    return read_board_changes(wired, check, [&](const fb::Marker& marker) {
        return Marker{.key = marker.key(),
                      .name = check.text(marker.name(), limits::form_line_bytes),
                      .label = check.text(marker.label(), limits::form_line_bytes),
                      .position = {marker.position()->x(), marker.position()->y(), marker.position()->z()},
                      .colour = read_optional_colour(marker.colour()),
                      .on_horizon = marker.on_horizon(),
                      .icon = known_or(marker.icon(), MarkerIcon::pin),
                      .range = marker.range(),
                      .reveal = marker.reveal(),
                      .player = marker.player()};
    });
}

} // namespace farvox::wire
