// One form on the screen: it paints the widgets, and follows the pointer, the keys and the gamepad.
//
// The keys move a focus, and the pointer is put on whatever has it. So tooltips, the carried stack and a gamepad's
// buttons, which are the mouse's, all follow without knowing of it.
#pragma once

#include "client/core/mod_screens.hpp"
#include "client/ui/forms/form_entries.hpp"
#include "client/ui/forms/form_focus.hpp"
#include "client/ui/forms/form_layout.hpp"
#include "client/ui/forms/form_pictures.hpp"
#include "client/ui/screens/inventory_screen.hpp"

namespace farvox::client::ui {

// What the player has asked for in one frame.
struct FormIntent {
    std::optional<std::string> answer; // the id of a button or an input
    std::optional<MoveRequest> move;
    std::optional<std::string> typing; // the id of a field that a gamepad wants to type in
    bool closes = false;
};

struct FormSurroundings {
    ItemCells& cells;
    const Stock& stock;
    const TextureSetPtr& textures;
};

class FormView {
public:
    // Each later form must be an update of the first.
    FormIntent draw(const FormPtr& form, const FormSurroundings& around);

    FormEntries& entries() { return entries_; }
    const Rect& panel() const { return panel_; }

    // As the last frame had them.
    std::span<const FocusStop> stops() const { return stops_; }

private:
    struct Touch {
        bool is_hovered = false;
        bool is_held = false;
        bool is_pressed = false; // by any means
        bool has_focus = false;
    };

    struct Pane {
        int number = 0;
        Rect rect;
    };

    // form_view.cpp
    void lay_out(const FormPtr& form);
    void draw_panel();
    void draw_scrolling(const Rect& rect, float content_height, bool is_pane,
                        const std::function<void(glm::vec2)>& content);
    Touch touch(FocusKey key, const Rect& rect, const Widget& widget, bool is_tab_stop = true);
    bool add_stop(FocusKey key, const Rect& rect, bool is_tab_stop);
    void show_tooltip(std::string_view text) const;
    void show_tooltip(const ItemStack& stack) const;
    void follow_keys();
    void follow_focus();
    void press_primary(const Widget* field);
    void drop_or_paint_carried();

    // form_widgets.cpp
    void draw_boxes(std::span<const WidgetBox> boxes, glm::vec2 origin);
    void draw_widget(const WidgetBox& box, const Rect& rect);
    void draw_label(const WidgetBox& box, const Rect& rect) const;
    void draw_lines(const WidgetBox& box, Rect rect, ImU32 colour) const;
    void paint_caption(const Widget& widget, Rect rect, ImU32 ink, float pivot_x) const;
    void draw_button(const Widget& button, const Rect& rect);
    void draw_options(const WidgetBox& box, glm::vec2 origin);
    void draw_checkbox(const WidgetBox& box, Rect rect);
    void draw_slider(const Widget& slider, const Rect& rect);
    void draw_number(const Widget& number, Rect rect);
    void draw_field(const Widget& field, const Rect& rect);
    bool edit_text(const Widget& input, const Rect& rect, std::string& text, ImGuiInputTextFlags flags);
    void draw_picture(const Widget& picture, const Rect& rect);
    void draw_item(const WidgetBox& box, Rect rect) const;
    void draw_slots(const WidgetBox& box, glm::vec2 corner);
    void click_slot(const Widget& slots, Slot slot, const Touch& touched);

    FormPtr form_;
    FormLayout layout_;
    glm::vec3 laid_out_for_{0}; // the screen's size, and the font's
    Rect panel_;
    FormEntries entries_;
    FormPictures pictures_;
    Carry carry_;

    std::optional<FocusKey> focus_;
    bool shows_focus_ = false;        // from a key until the pointer moves
    bool has_moved_ = false;          // in the frame before, so it is yet to be scrolled to and, if a field, typed in
    std::optional<glm::vec2> pinned_; // where the focus has put the pointer
    std::map<size_t, uint32_t> typed_revisions_; // the value_revision of each field, as it was last drawn

    // Of the frame that is being drawn.
    const FormSurroundings* around_ = nullptr;
    FormIntent intent_;
    std::vector<FocusStop> stops_;
    Pane pane_;
    int panes_ = 0;
    float hidden_body_ = 0;         // how much of the body lies under the footer
    std::optional<Rect> to_reveal_; // by scrolling
    const Widget* typed_in_ = nullptr;
    bool keeps_typing_ = false;   // after Enter
    bool uses_side_keys_ = false; // whatever has the focus does
};

// Both stand for a click on what has the focus; on a slot, the second is the right button's.
bool is_enter_pressed();
bool is_space_pressed();

} // namespace farvox::client::ui
