#include "client/ui/forms/form_view.hpp"
#include "client/ui/kit/skin.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <array>
#include <utility>

namespace farvox::client::ui {
namespace {

constexpr float screen_margin_em = 0.4F;
constexpr float pointer_slack = 3;          // in pixels; a gamepad's pointer is rounded
constexpr glm::vec2 pointer_in_stop{0.75F}; // clear of the label

constexpr ImGuiWindowFlags bare_window = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove |
                                         ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoScrollbar |
                                         ImGuiWindowFlags_NoScrollWithMouse;

constexpr std::array<std::pair<ImGuiKey, glm::vec2>, 4> arrow_keys{{
    {ImGuiKey_LeftArrow, {-1, 0}},
    {ImGuiKey_RightArrow, {1, 0}},
    {ImGuiKey_UpArrow, {0, -1}},
    {ImGuiKey_DownArrow, {0, 1}},
}};

bool is_key_pressed(ImGuiKey key) {
    return ImGui::IsKeyPressed(ImGui::GetKeyIndex(key));
}

const Widget* first_widget(std::span<const Widget> widgets, const std::function<bool(const Widget&)>& wanted) {
    const Widget* found = nullptr;
    for_each_widget(widgets,
                    [&](const Widget& widget) { found = found == nullptr && wanted(widget) ? &widget : found; });
    return found;
}

bool draw_close_cross(const Rect& rect) {
    ImGui::SetCursorScreenPos(to_imgui(rect.corner));
    const bool pressed = ImGui::InvisibleButton("close", to_imgui(glm::max(rect.size, 1.0F)));
    const ImU32 ink = ImGui::IsItemHovered() ? colour::text : colour::muted;
    for (const glm::vec2 arm : {glm::vec2(em(0.28F)), glm::vec2(em(0.28F), -em(0.28F))}) {
        ImGui::GetWindowDrawList()->AddLine(to_imgui(rect.centre() - arm), to_imgui(rect.centre() + arm), ink,
                                            em(0.1F));
    }
    return pressed;
}

} // namespace

bool is_enter_pressed() {
    return is_key_pressed(ImGuiKey_Enter);
}

bool is_space_pressed() {
    return ImGui::GetIO().InputQueueCharacters.contains(' ');
}

// A form keeps its top through its updates, as far as it can, so that nothing jumps from under the pointer.
void FormView::lay_out(const FormPtr& form) {
    const glm::vec3 screen{screen_size(), em()};
    const bool has_new_pictures = pictures_.set_textures(around_->textures);
    if (form == form_ && screen == laid_out_for_ && !has_new_pictures) {
        return;
    }
    const bool is_new = !form_;
    const bool keeps_place = std::exchange(laid_out_for_, screen) == screen;
    form_ = form;
    entries_.follow(*form);
    const float margin = std::round(em(screen_margin_em));
    layout_ =
        lay_out_form(*form, {.most = screen_size() - 2 * margin,
                             .least_width = keeps_place ? panel_.size.x : 0,
                             .picture_aspect = [&](const std::string& name) { return pictures_.find(name).aspect; }});
    const glm::vec2 centred = glm::floor((screen_size() - layout_.size) / 2.0F);
    const float lowest_top = screen_size().y - margin - layout_.size.y;
    panel_ = {{centred.x, keeps_place ? std::min(panel_.corner.y, lowest_top) : centred.y}, layout_.size};

    if (is_new && !ImGui::GetIO().MouseDrawCursor && layout_.body_height <= layout_.body.size.y) {
        const Widget* first = first_widget(form->widgets, [](const Widget& widget) {
            return !widget.disabled && (widget.is_input() || widget.kind == WidgetKind::button);
        });
        if (first != nullptr && first->kind == WidgetKind::field && first->lines <= 1) {
            focus_ = {std::hash<std::string>()(first->id)};
            has_moved_ = true;
        }
    }
}

FormIntent FormView::draw(const FormPtr& form, const FormSurroundings& around) {
    around_ = &around;
    intent_ = {};
    stops_.clear();
    panes_ = 0;
    hidden_body_ = 0;
    to_reveal_.reset();
    typed_in_ = nullptr;
    uses_side_keys_ = false;
    lay_out(form);
    carry_.follow(around.stock);
    if (pinned_ && glm::distance(*pinned_, from_imgui(ImGui::GetMousePos())) > pointer_slack) {
        pinned_.reset();
        shows_focus_ = false;
    }

    dim_background();
    draw_panel();
    drop_or_paint_carried();
    follow_focus();
    follow_keys();

    if (intent_.answer) {
        entries_.drop_notices(); // the answer has all the values
    } else {
        intent_.answer = entries_.take_notice(ImGui::GetTime());
    }
    around_ = nullptr;
    return intent_;
}

void FormView::draw_panel() {
    ImGui::SetNextWindowPos(to_imgui(panel_.corner));
    ImGui::SetNextWindowSize(to_imgui(panel_.size));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    ImGui::Begin("form", nullptr, bare_window);
    dress_window();
    ImGui::PushID(static_cast<int>(form_->id));

    Rect title = layout_.title.moved(panel_.corner);
    intent_.closes = draw_close_cross(title.cut_right(title.size.y, layout_.metrics.gap));
    Lettering::for_text(form_->title, Font::heading)
        .paint(*ImGui::GetWindowDrawList(), form_->title, title, colour::heading);

    const Rect body = layout_.body.moved(panel_.corner);
    float hidden = 0;
    draw_scrolling(body, layout_.body_height, false, [&](glm::vec2 origin) {
        draw_boxes(layout_.body_boxes, origin);
        hidden = origin.y + layout_.body_height - body.end().y;
    });
    hidden_body_ = std::max(hidden, 0.0F);
    draw_boxes(layout_.footer_boxes, panel_.corner + layout_.footer.corner);

    ImGui::PopID();
    ImGui::End();
    ImGui::PopStyleVar(2);
}

// Whatever has just got the focus is scrolled into sight, and then this is, within the one around it.
void FormView::draw_scrolling(const Rect& rect, float content_height, bool is_pane,
                              const std::function<void(glm::vec2)>& content) {
    const std::optional<Rect> earlier = std::exchange(to_reveal_, std::nullopt);
    const Pane outer = pane_;
    ++panes_;
    pane_ = is_pane ? Pane{panes_, rect} : outer;

    ImGui::SetCursorScreenPos(to_imgui(rect.corner));
    ImGui::SetNextWindowContentSize({0, std::max(content_height, 1.0F)});
    ImGui::BeginChild(ImGui::GetID(fmt::format("pane {}", panes_).c_str()), to_imgui(glm::max(rect.size, 1.0F)));
    if (ImGui::IsWindowAppearing()) {
        ImGui::SetScrollY(0);
    }
    content(rect.corner - glm::vec2(0, ImGui::GetScrollY()));
    if (to_reveal_) {
        const float margin = layout_.metrics.control / 2;
        const float above = to_reveal_->corner.y - margin - rect.corner.y;
        const float shift = std::min(above, std::max(to_reveal_->end().y + margin - rect.end().y, 0.0F));
        const float scroll = std::clamp(ImGui::GetScrollY() + shift, 0.0F, ImGui::GetScrollMaxY());
        to_reveal_->corner.y -= scroll - ImGui::GetScrollY();
        ImGui::SetScrollY(scroll);
    } else if (const int pages = int{is_key_pressed(ImGuiKey_PageDown)} - int{is_key_pressed(ImGuiKey_PageUp)};
               pages != 0 && typed_in_ == nullptr) {
        ImGui::SetScrollY(ImGui::GetScrollY() + static_cast<float>(pages) * (rect.size.y - layout_.metrics.line()));
    }
    ImGui::EndChild();

    pane_ = outer;
    to_reveal_ = to_reveal_ ? to_reveal_ : earlier;
}

// Tells whether it has the focus.
bool FormView::add_stop(FocusKey key, const Rect& rect, bool is_tab_stop) {
    stops_.push_back({key, rect.moved({0, hidden_body_}), pane_.number, pane_.number != 0 && !pane_.rect.overlaps(rect),
                      is_tab_stop});
    if (focus_ != key) {
        return false;
    }
    if (has_moved_) {
        to_reveal_ = rect;
    }
    if (shows_focus_) {
        const Rect ring = rect.inset(glm::vec2(std::ceil(em(0.05F))));
        ImGui::GetForegroundDrawList()->PushClipRect(ImGui::GetWindowDrawList()->GetClipRectMin(),
                                                     ImGui::GetWindowDrawList()->GetClipRectMax());
        paint_outline(*ImGui::GetForegroundDrawList(), ring.corner, ring.size, colour::text);
        paint_outline(*ImGui::GetForegroundDrawList(), ring.corner + 1.0F, ring.size - 2.0F, colour::text);
        ImGui::GetForegroundDrawList()->PopClipRect();
        pinned_ = glm::floor(rect.corner + rect.size * pointer_in_stop);
    }
    return true;
}

FormView::Touch FormView::touch(FocusKey key, const Rect& rect, const Widget& widget, bool is_tab_stop) {
    Touch touched;
    if (ImGui::IsRectVisible(to_imgui(rect.corner), to_imgui(rect.end()))) {
        ImGui::SetCursorScreenPos(to_imgui(rect.corner));
        ImGui::PushID(static_cast<int>(key.widget));
        ImGui::PushID(static_cast<int>(key.part));
        touched.is_pressed = ImGui::InvisibleButton("touch", to_imgui(glm::max(rect.size, 1.0F)));
        ImGui::PopID();
        ImGui::PopID();
        touched.is_hovered = ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem);
        touched.is_held = ImGui::IsItemActive();
    }
    if (touched.is_hovered) {
        show_tooltip(widget.tooltip);
    }
    if (widget.disabled) {
        return {};
    }
    if (touched.is_held || (touched.is_hovered && ImGui::GetIO().MouseDrawCursor && !shows_focus_)) {
        focus_ = key;
    }
    touched.has_focus = add_stop(key, rect, is_tab_stop) && shows_focus_;
    touched.is_pressed = touched.is_pressed || (touched.has_focus && (is_enter_pressed() || is_space_pressed()));
    return touched;
}

void FormView::show_tooltip(std::string_view text) const {
    if (!text.empty() && carry_.items().empty()) {
        Tooltip().line(text);
    }
}

void FormView::drop_or_paint_carried() {
    if (!ImGui::IsMousePosValid() || carry_.items().empty()) {
        return;
    }
    const glm::vec2 pointer = from_imgui(ImGui::GetMousePos());
    if (!panel_.overlaps({pointer, glm::vec2(1)})) {
        if (ImGui::IsMouseClicked(ImGuiMouseButton_Left) || ImGui::IsMouseClicked(ImGuiMouseButton_Right)) {
            const auto click = ImGui::IsMouseClicked(ImGuiMouseButton_Left) ? Carry::Click::left : Carry::Click::right;
            intent_.move = carry_.click(click, the_ground, around_->stock);
        } else if (ImGui::IsMouseReleased(ImGuiMouseButton_Left)) {
            intent_.move = carry_.click(Carry::Click::end_of_drag, the_ground, around_->stock);
        }
    }
    const float side = layout_.metrics.cell;
    around_->cells.paint_stack(*ImGui::GetForegroundDrawList(), pointer - side / 2, side, carry_.items());
}

void FormView::follow_focus() {
    has_moved_ = std::exchange(keeps_typing_, false);
    if (shows_focus_ && pinned_) {
        ImGui::GetIO().MousePos = to_imgui(*pinned_);
        ImGui::GetIO().WantSetMousePos = true;
    }
}

// Enter in a field answers from there if the form has no primary button.
void FormView::press_primary(const Widget* field) {
    const Widget* primary = first_widget(
        form_->widgets, [](const Widget& widget) { return widget.primary && widget.kind == WidgetKind::button; });
    if (const Widget* sender = primary != nullptr ? primary : field; sender != nullptr && !sender->disabled) {
        intent_.answer = sender->id;
    }
}

void FormView::follow_keys() {
    const auto found = std::ranges::find_if(stops_, [&](const FocusStop& stop) { return stop.key == focus_; });
    const FocusStop* from = found != stops_.end() ? &*found : nullptr;
    const FocusStop* to = nullptr;
    if (is_key_pressed(ImGuiKey_Tab)) {
        to = next_stop(stops_, from, ImGui::GetIO().KeyShift);
    }
    for (const auto& [key, direction] : arrow_keys) {
        const bool is_taken =
            direction.x != 0 ? uses_side_keys_ || typed_in_ != nullptr : typed_in_ != nullptr && typed_in_->lines > 1;
        if (is_key_pressed(key) && !is_taken) {
            to = stop_towards(stops_, from, direction);
            to = to != nullptr ? to : from;
        }
    }
    if (to != nullptr) {
        if (typed_in_ != nullptr && to != from) {
            ImGui::SetWindowFocus(nullptr); // ends the typing
        }
        has_moved_ = to != from || typed_in_ == nullptr;
        focus_ = to->key;
        shows_focus_ = true;
    } else if (is_enter_pressed() && typed_in_ == nullptr && (!shows_focus_ || from == nullptr) && !intent_.answer) {
        press_primary(nullptr);
    }
}

} // namespace farvox::client::ui
