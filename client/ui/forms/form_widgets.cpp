// How each kind of widget looks, and what a touch does to it.

#include "client/ui/forms/form_view.hpp"
#include "client/ui/kit/item_tooltip.hpp"
#include "client/ui/kit/skin.hpp"
#include "common/base/text.hpp"

#include <glm/common.hpp>

#include <algorithm>

namespace farvox::client::ui {
namespace {

constexpr float disabled_opacity = 0.45F;
constexpr double slider_key_steps = 20;
constexpr size_t number_characters = 20;
constexpr size_t bytes_per_character = 4;
constexpr ImU32 card_fill = IM_COL32(16, 10, 10, 120);
constexpr ImU32 chosen_fill = IM_COL32(255, 190, 72, 46);

enum NumberPart : size_t { typed_part, minus_part, plus_part };

size_t key_of(const Widget& widget) {
    return std::hash<std::string>()(widget.id);
}

ImDrawList& form_canvas() {
    return *ImGui::GetWindowDrawList();
}

ImU32 unless_disabled(ImU32 colour, bool disabled) {
    return faded(colour, disabled ? disabled_opacity : 1);
}

ImU32 lightened(ImU32 colour) {
    return shaded(colour, 0.2F);
}

void draw_raised(const Rect& rect, ImU32 colour) {
    paint_raised(form_canvas(), rect.corner, rect.size, colour);
}

void draw_sunken(const Rect& rect, ImU32 colour) {
    paint_sunken(form_canvas(), rect.corner, rect.size, colour);
}

ImU32 ink_on(ImU32 fill) {
    const ImVec4 parts = ImGui::ColorConvertU32ToFloat4(fill);
    return 0.3F * parts.x + 0.59F * parts.y + 0.11F * parts.z > 0.55F ? colour::on_accent : colour::text;
}

int side_key_steps() {
    return int{ImGui::IsKeyPressed(ImGui::GetKeyIndex(ImGuiKey_RightArrow))} -
           int{ImGui::IsKeyPressed(ImGui::GetKeyIndex(ImGuiKey_LeftArrow))};
}

float share_of_range(const Widget& widget, double value) {
    return widget.max > widget.min ? static_cast<float>((value - widget.min) / (widget.max - widget.min)) : 0;
}

// What is typed or pasted is cut to what the server takes: so many characters, and none that steer the text.
int keep_plain_and_short(ImGuiInputTextCallbackData* field) {
    size_t left = *static_cast<const size_t*>(field->UserData);
    for (int place = 0; place < field->BufTextLen;) {
        const std::string_view from_here(field->Buf + place, static_cast<size_t>(field->BufTextLen - place));
        std::string_view rest = from_here;
        take_character(rest);
        const std::string_view character = from_here.substr(0, from_here.size() - rest.size());
        if (left > 0 && (character == "\n" || is_plain_text(character))) {
            place += static_cast<int>(character.size());
            --left;
        } else {
            field->DeleteChars(place, static_cast<int>(left > 0 ? character.size() : from_here.size()));
        }
    }
    return 0;
}

} // namespace

void FormView::draw_boxes(std::span<const WidgetBox> boxes, glm::vec2 origin) {
    for (const WidgetBox& box : boxes) {
        draw_widget(box, box.rect.moved(origin));
    }
}

void FormView::draw_widget(const WidgetBox& box, const Rect& rect) {
    const Widget& widget = *box.widget;
    const Rect inner{rect.corner + glm::vec2(0, box.label_height), rect.size - glm::vec2(0, box.label_height)};
    const bool is_pressable = widget.is_input() || widget.kind == WidgetKind::button || widget.kind == WidgetKind::item;
    if (!is_pressable && ImGui::IsWindowHovered() &&
        ImGui::IsMouseHoveringRect(to_imgui(rect.corner), to_imgui(rect.end()))) {
        show_tooltip(widget.tooltip);
    }
    draw_label(box, {rect.corner, {rect.size.x, layout_.metrics.line()}});

    switch (widget.kind) {
    case WidgetKind::text:
        return draw_lines(box, rect, colour_or(widget.colour, colour::text));
    case WidgetKind::heading:
        return draw_lines(box, rect, colour_or(widget.colour, colour::heading));
    case WidgetKind::button:
        return draw_button(widget, rect);
    case WidgetKind::field:
        return draw_field(widget, inner);
    case WidgetKind::number:
        return draw_number(widget, inner);
    case WidgetKind::slider:
        return draw_slider(widget, inner);
    case WidgetKind::checkbox:
        return draw_checkbox(box, rect);
    case WidgetKind::choice:
        return draw_options(box, inner.corner);
    case WidgetKind::list:
        draw_sunken(inner, colour::well);
        return draw_scrolling(inner, box.content_height, true, [&](glm::vec2 origin) { draw_options(box, origin); });
    case WidgetKind::progress: {
        const auto* value = std::get_if<double>(&widget.value);
        return paint_bar(form_canvas(), inner, share_of_range(widget, value != nullptr ? *value : 0),
                         colour_or(widget.colour, colour::accent));
    }
    case WidgetKind::picture:
        return draw_picture(widget, rect);
    case WidgetKind::item:
        return draw_item(box, rect);
    case WidgetKind::slots:
    case WidgetKind::inventory:
        return draw_slots(box, rect.corner);
    case WidgetKind::separator:
        return fill(form_canvas(), rect, colour::control);
    case WidgetKind::scroll:
        ImGui::PushID(static_cast<int>(key_of(widget))); // under another id it starts at its top
        draw_scrolling(rect, box.content_height, true, [&](glm::vec2 origin) { draw_boxes(box.children, origin); });
        return ImGui::PopID();
    case WidgetKind::card:
        fill(form_canvas(), rect, widget.colour ? faded(colour_or(widget.colour, 0), 0.16F) : card_fill);
        [[fallthrough]];
    default:
        return draw_boxes(box.children, rect.corner);
    }
}

void FormView::draw_label(const WidgetBox& box, const Rect& rect) const {
    const Widget& widget = *box.widget;
    if (box.label_height == 0) {
        return;
    }
    std::string detail = widget.kind == WidgetKind::progress ? widget.detail : "";
    if (widget.kind == WidgetKind::slider) {
        detail = fmt::format("{}{}{}", std::get<double>(entries_.value(widget)), widget.detail.empty() ? "" : " ",
                             widget.detail);
    }
    const Lettering letters;
    Rect room = rect;
    if (!detail.empty()) {
        letters.paint(form_canvas(), detail, room.cut_right(letters.width(detail), layout_.metrics.gap), colour::text,
                      1);
    }
    const bool is_own = widget.kind == WidgetKind::inventory && widget.text.empty();
    letters.paint(form_canvas(), is_own ? "Your inventory" : std::string_view(widget.text), room, colour::muted,
                  widget.kind == WidgetKind::slots && box.columns < 3 ? 0.5F : 0);
}

void FormView::draw_lines(const WidgetBox& box, Rect rect, ImU32 colour) const {
    const Lettering letters = lettering_of(*box.widget);
    const float pitch = std::round(letters.size * 1.2F);
    const bool is_text = box.widget->kind == WidgetKind::text || box.widget->kind == WidgetKind::heading;
    rect = {rect.corner + glm::vec2(0, (rect.size.y - pitch * static_cast<float>(box.lines.size())) / 2),
            {rect.size.x, pitch}};
    for (const std::string_view line : box.lines) {
        if (ImGui::IsRectVisible(to_imgui(rect.corner), to_imgui(rect.end()))) {
            letters.paint(form_canvas(), line, rect, colour, is_text ? static_cast<float>(box.widget->align) / 2 : 0);
        }
        rect.corner.y += pitch;
    }
}

// The icon, the text and the detail of a button or an option.
void FormView::paint_caption(const Widget& widget, Rect rect, ImU32 ink, float pivot_x) const {
    if (!ImGui::IsRectVisible(to_imgui(rect.corner), to_imgui(rect.end()))) {
        return;
    }
    const FormMetrics& metrics = layout_.metrics;
    const Lettering letters;
    const float icon = widget.items.empty() ? 0 : metrics.icon() + (widget.text.empty() ? 0 : metrics.inset() / 2);
    rect = rect.inset({std::clamp((rect.size.x - icon - letters.width(widget.text)) / 2, 0.0F, metrics.inset()), 0});
    if (!widget.detail.empty()) {
        const Rect room = rect.cut_right(std::min(letters.width(widget.detail), rect.size.x / 2), metrics.gap);
        letters.paint(form_canvas(), widget.detail, room, faded(ink, 0.7F), 1);
        pivot_x = 0;
    }
    rect.cut_left(std::max(rect.size.x - icon - letters.width(widget.text), 0.0F) * pivot_x);
    const glm::vec2 corner = glm::floor(rect.cut_left(icon).corner + glm::vec2(0, (rect.size.y - metrics.icon()) / 2));
    around_->cells.paint_stack(form_canvas(), corner, metrics.icon(), widget.items);
    letters.paint(form_canvas(), widget.text, rect, ink);
}

void FormView::draw_button(const Widget& button, const Rect& rect) {
    const Touch touched = touch({key_of(button)}, rect, button);
    const ImU32 plain =
        button.disabled ? colour::control : colour_or(button.colour, button.primary ? colour::accent : colour::control);
    draw_raised(rect,
                unless_disabled(touched.is_hovered && !touched.is_held ? lightened(plain) : plain, button.disabled));
    paint_caption(button, rect, unless_disabled(ink_on(plain), button.disabled), 0.5F);
    if (touched.is_pressed) {
        intent_.answer = button.id;
    }
}

void FormView::draw_options(const WidgetBox& box, glm::vec2 origin) {
    const Widget& input = *box.widget;
    const auto is_chosen = [&](const Widget& option) {
        return std::get<std::string>(entries_.value(input)) == option.id;
    };
    const auto chosen = std::ranges::find_if(input.children, is_chosen);
    const auto first_open = std::ranges::find(input.children, false, &Widget::disabled);
    const auto tab_stop = chosen != input.children.end() && !chosen->disabled ? chosen : first_open;

    for (const WidgetBox& option_box : box.children) {
        const Widget& option = *option_box.widget;
        const Rect rect = option_box.rect.moved(origin);
        const bool is_tab_stop = tab_stop != input.children.end() && &*tab_stop == &option;
        const Touch touched =
            input.disabled ? Touch() : touch({key_of(input), key_of(option)}, rect, option, is_tab_stop);
        if (touched.is_pressed) {
            entries_.enter(input, option.id, ImGui::GetTime());
        }
        if (ImGui::IsWindowAppearing() && input.kind == WidgetKind::list && is_chosen(option)) {
            ImGui::SetScrollY(std::max(option_box.rect.centre().y - ImGui::GetWindowHeight() / 2, 0.0F));
        }

        const bool disabled = input.disabled || option.disabled;
        if (input.kind == WidgetKind::choice) {
            const ImU32 plain = is_chosen(option) ? colour_or(option.colour, colour::accent) : colour::control;
            draw_raised(rect, unless_disabled(touched.is_hovered ? lightened(plain) : plain, disabled));
            paint_caption(
                option, rect,
                unless_disabled(is_chosen(option) ? ink_on(plain) : colour_or(option.colour, colour::text), disabled),
                0.5F);
        } else {
            if (is_chosen(option) || touched.is_hovered) {
                fill(form_canvas(), rect, is_chosen(option) ? chosen_fill : colour::control);
            }
            paint_caption(
                option, rect,
                unless_disabled(colour_or(option.colour, is_chosen(option) ? colour::accent_bright : colour::text),
                                disabled),
                0);
        }
    }
}

void FormView::draw_checkbox(const WidgetBox& box, Rect rect) {
    const Widget& checkbox = *box.widget;
    const Touch touched = touch({key_of(checkbox)}, rect, checkbox);
    if (touched.is_pressed) {
        entries_.enter(checkbox, !std::get<bool>(entries_.value(checkbox)), ImGui::GetTime());
    }
    const bool is_on = std::get<bool>(entries_.value(checkbox));
    const Rect track = rect.cut_right(em(1.8F), em(0.6F)).inset({0, (rect.size.y - em()) / 2});
    const ImU32 plain = is_on ? colour::accent : colour::control;
    paint_switch(form_canvas(), track.corner, track.size, is_on,
                 unless_disabled(touched.is_hovered ? lightened(plain) : plain, checkbox.disabled));
    draw_lines(box, rect, unless_disabled(colour_or(checkbox.colour, colour::text), checkbox.disabled));
}

void FormView::draw_slider(const Widget& slider, const Rect& rect) {
    const float radius = em(0.36F);
    const Rect track = rect.inset({std::min(radius, rect.size.x / 3), rect.size.y / 2 - radius / 2});
    const Touch touched = touch({key_of(slider)}, rect, slider);
    double wanted = std::get<double>(entries_.value(slider));
    if (touched.is_held) {
        wanted = glm::mix(slider.min, slider.max, double{(ImGui::GetMousePos().x - track.corner.x) / track.size.x});
    } else if (touched.has_focus) {
        uses_side_keys_ = true;
        wanted += side_key_steps() * std::max(slider.step, (slider.max - slider.min) / slider_key_steps);
    }
    entries_.enter(slider, nearest_step(slider, wanted), ImGui::GetTime());

    const float share = share_of_range(slider, std::get<double>(entries_.value(slider)));
    const ImU32 plain = slider.disabled ? colour::muted : colour_or(slider.colour, colour::accent);
    paint_bar(form_canvas(), track, share, plain);
    paint_knob(form_canvas(), {track.corner.x + track.size.x * share, std::floor(track.centre().y)}, radius,
               touched.is_hovered || touched.is_held ? lightened(plain) : plain);
}

// Gives true when Enter is pressed in it.
bool FormView::edit_text(const Widget& input, const Rect& rect, std::string& text, ImGuiInputTextFlags flags) {
    const FocusKey key{key_of(input), typed_part};
    const bool by_gamepad = ImGui::GetIO().MouseDrawCursor;
    size_t most = input.kind == WidgetKind::field ? static_cast<size_t>(input.max) : number_characters;
    load_glyphs(*ImGui::GetFont(), text);
    load_glyphs(*ImGui::GetFont(), input.detail);
    text.resize((most + 1) * bytes_per_character);
    flags |= ImGuiInputTextFlags_CallbackEdit | (input.disabled || by_gamepad ? ImGuiInputTextFlags_ReadOnly : 0);

    // ImGui keeps its own copy of the text while it is typed in, so a value that the server sets needs a new id.
    const bool was_reset = std::exchange(typed_revisions_[key.widget], input.value_revision) != input.value_revision;
    const bool starts_typing =
        focus_ == key && !by_gamepad && (has_moved_ || (was_reset && ImGui::GetIO().WantTextInput));
    ImGui::PushID(static_cast<int>(key.widget + input.value_revision));
    ImGui::PushAllowKeyboardFocus(starts_typing); // Tab is the form's own
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding,
                        {layout_.metrics.inset(), std::floor((layout_.metrics.control - em()) / 2)});
    ImGui::PushStyleColor(ImGuiCol_Text, unless_disabled(colour::text, input.disabled));
    ImGui::SetCursorScreenPos(to_imgui(rect.corner));
    if (starts_typing) {
        ImGui::SetKeyboardFocusHere();
    }
    if (input.lines > 1 && input.kind == WidgetKind::field) {
        ImGui::InputTextMultiline("##text", text.data(), text.size() + 1, to_imgui(rect.size), flags,
                                  keep_plain_and_short, &most);
    } else {
        ImGui::SetNextItemWidth(std::max(rect.size.x, 1.0F));
        ImGui::InputTextWithHint("##text", input.detail.c_str(), text.data(), text.size() + 1, flags,
                                 keep_plain_and_short, &most);
    }
    ImGui::PopStyleColor();
    ImGui::PopStyleVar();
    ImGui::PopAllowKeyboardFocus();
    ImGui::PopID();
    text.resize(std::min(text.find('\0'), text.size()));

    const bool is_entered = ImGui::IsItemDeactivated() && is_enter_pressed();
    const bool is_active = ImGui::IsItemActive() || is_entered;
    if (ImGui::IsItemHovered()) {
        show_tooltip(input.tooltip);
    }
    if (input.disabled) {
        return false;
    }
    if (is_active && by_gamepad) {
        intent_.typing = input.id;
        ImGui::SetWindowFocus(nullptr);
    }
    if (is_active) {
        focus_ = has_moved_ ? focus_ : key;
        typed_in_ = &input;
    }
    paint_outline(form_canvas(), rect.corner, rect.size, is_active ? colour::accent : colour::control);
    add_stop(key, rect, true);
    keeps_typing_ = keeps_typing_ || is_entered;
    return is_entered;
}

void FormView::draw_field(const Widget& field, const Rect& rect) {
    std::string text = std::get<std::string>(entries_.value(field));
    const bool is_entered = edit_text(field, rect, text, field.secret ? ImGuiInputTextFlags_Password : 0);
    entries_.enter(field, text, ImGui::GetTime());
    if (is_entered) {
        press_primary(&field);
    }
}

// Enter on a number that the input cannot take only corrects it, so that nothing is sent which the player has not seen.
void FormView::draw_number(const Widget& number, Rect rect) {
    const double value = std::get<double>(entries_.value(number));
    const auto draw_stepper = [&](NumberPart part, const Rect& room, double next) {
        const Touch touched = touch({key_of(number), part}, room, number, false);
        const bool is_at_end = number.disabled || nearest_step(number, next) == value;
        draw_raised(room, unless_disabled(touched.is_hovered ? colour::control_bright : colour::control, is_at_end));
        Lettering().paint(form_canvas(), part == minus_part ? "−" : "+", room, unless_disabled(colour::text, is_at_end),
                          0.5F);
        if (touched.is_pressed) {
            entries_.enter(number, nearest_step(number, next), ImGui::GetTime());
        }
    };
    const Rect minus = rect.cut_left(rect.size.y, layout_.metrics.cell_gap());
    const Rect plus = rect.cut_right(rect.size.y, layout_.metrics.cell_gap());

    std::string text = fmt::format("{}", value);
    const bool is_entered = edit_text(number, rect, text, ImGuiInputTextFlags_AutoSelectAll);
    if (entries_.enter_typed(number, text, ImGui::GetTime()) && is_entered) {
        press_primary(nullptr);
    }
    draw_stepper(minus_part, minus, value - number.step);
    draw_stepper(plus_part, plus, value + number.step);
}

void FormView::draw_picture(const Widget& picture, const Rect& rect) {
    if (const FormPictures::Picture& found = pictures_.find(picture.picture); found.texture) {
        form_canvas().AddImage(found.texture->id(), to_imgui(rect.corner), to_imgui(rect.end()), {0, 0}, {1, 1},
                               colour_or(picture.colour, IM_COL32_WHITE));
    } else {
        fill(form_canvas(), rect, colour::well);
    }
}

void FormView::show_tooltip(const ItemStack& stack) const {
    if (carry_.items().empty()) {
        describe_item(Tooltip(), stack, around_->cells.items());
    }
}

void FormView::draw_item(const WidgetBox& box, Rect rect) const {
    const Widget& widget = *box.widget;
    const float side = layout_.metrics.cell;
    const Rect cell = rect.cut_left(side, layout_.metrics.gap).inset({0, std::floor((rect.size.y - side) / 2)});
    if (ImGui::IsRectVisible(to_imgui(cell.corner), to_imgui(cell.end()))) {
        draw_sunken(cell, faded(colour::slot, 0.6F));
        around_->cells.paint_stack(form_canvas(), cell.corner, side, widget.items);
    }
    if (ImGui::IsWindowHovered() && ImGui::IsMouseHoveringRect(to_imgui(cell.corner), to_imgui(cell.end())) &&
        !widget.items.empty()) {
        widget.tooltip.empty() ? show_tooltip(widget.items) : show_tooltip(widget.tooltip);
    }
    draw_lines(box, rect, colour_or(widget.colour, colour::text));
}

void FormView::draw_slots(const WidgetBox& box, glm::vec2 corner) {
    const Widget& slots = *box.widget;
    const bool is_own = slots.kind == WidgetKind::inventory;
    const int first = is_own ? 0 : first_container_slot + slots.first_slot;
    const Widget bare{.disabled = slots.disabled};
    for (int index = 0; index < (is_own ? inventory_slots : slots.slot_count); ++index) {
        const auto slot = static_cast<Slot>(first + index);
        const Rect rect = slot_rect(box, index, layout_.metrics).moved(corner);
        const Touch touched = touch({static_cast<size_t>(first), slot}, rect, bare, index == 0);
        click_slot(slots, slot, touched);
        if (!ImGui::IsRectVisible(to_imgui(rect.corner), to_imgui(rect.end()))) {
            continue;
        }
        const ItemStack stack = carry_.left_in(slot, around_->stock);
        const ImU32 plain = slots.no_putting || slots.disabled ? shaded(colour::slot, -0.3F) : colour::slot;
        draw_sunken(rect, touched.is_hovered ? colour::control_bright : plain);
        if (slots.no_putting) {
            paint_outline(form_canvas(), rect.corner, rect.size, shaded(colour::accent, -0.35F));
        }
        around_->cells.paint_stack(form_canvas(), rect.corner, rect.size.x, stack);
        if (touched.is_hovered && !stack.empty() && slots.tooltip.empty()) {
            show_tooltip(stack);
        }
    }
}

void FormView::click_slot(const Widget& slots, Slot slot, const Touch& touched) {
    using Click = Carry::Click;
    std::optional<Click> click;
    if ((touched.is_hovered && ImGui::IsMouseClicked(ImGuiMouseButton_Left)) ||
        (touched.has_focus && is_enter_pressed())) {
        click = ImGui::GetIO().KeyShift ? Click::quick : Click::left;
    } else if ((touched.is_hovered && ImGui::IsMouseClicked(ImGuiMouseButton_Right)) ||
               (touched.has_focus && is_space_pressed())) {
        click = Click::right;
    } else if (touched.is_hovered &&
               (ImGui::IsMouseReleased(ImGuiMouseButton_Left) || ImGui::IsMouseReleased(ImGuiMouseButton_Right))) {
        click = Click::end_of_drag;
    }
    if (click && !(slots.no_taking && carry_.items().empty())) {
        if (const std::optional<MoveRequest> move = carry_.click(*click, slot, around_->stock)) {
            intent_.move = move;
        }
    }
}

} // namespace farvox::client::ui
