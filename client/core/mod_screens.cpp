#include "client/core/mod_screens.hpp"

#include "client/core/limits.hpp"

#include <algorithm>

namespace farvox::client {
namespace {

// Those past `most` are left out.
template <typename Shown>
BoardPtr<Shown> changed_board(std::vector<Shown> board, const message::BoardChanges<Shown>& changes, size_t most) {
    std::erase_if(board, [&](const Shown& old) { return std::ranges::count(changes.hidden, old.key) > 0; });
    for (const Shown& shown : changes.shown) {
        const auto place = std::ranges::lower_bound(board, shown.key, {}, &Shown::key);
        if (place != board.end() && place->key == shown.key) {
            *place = shown;
        } else if (board.size() < most) {
            board.insert(place, shown);
        }
    }
    return std::make_shared<const std::vector<Shown>>(std::move(board));
}

} // namespace

Result<bool> ModScreens::apply(const Form& form, const ItemBook& items) {
    bool knows_items = true;
    for_each_widget(form.widgets,
                    [&](const Widget& widget) { knows_items &= widget.items.item < items.items().size(); });
    if (!knows_items) {
        return fail("a form shows an unknown item");
    }
    if (form.id <= closed_through_) {
        return false;
    }
    const bool is_new = !form_ || form_->id != form.id;
    form_ = std::make_shared<const Form>(form);
    return is_new;
}

Result<> ModScreens::apply(const message::Hud& changes, const ItemBook& items) {
    if (std::ranges::any_of(changes.shown,
                            [&](const HudElement& shown) { return shown.icon >= items.items().size(); })) {
        return fail("the HUD shows an unknown item");
    }
    hud_ = changed_board(*hud_, changes, limits::client_hud_elements);
    return {};
}

void ModScreens::apply(const message::Markers& changes) {
    markers_ = changed_board(*markers_, changes, limits::client_markers);
}

void ModScreens::apply(const message::Beams& changes) {
    beams_ = changed_board(*beams_, changes, limits::client_beams);
}

void ModScreens::apply(const message::Borders& changes) {
    borders_ = changed_board(*borders_, changes, limits::client_borders);
}

Result<> ModScreens::apply(const message::Preview& preview, const BlockRegistry& blocks) {
    if (std::ranges::any_of(preview.blocks, [&](const BlockEdit& block) { return block.state >= blocks.size(); })) {
        return fail("a preview shows an unknown block");
    }
    preview_ = std::make_shared<const message::Preview>(preview);
    return {};
}

void ModScreens::close_form(uint32_t id) {
    closed_through_ = std::max(closed_through_, id);
    if (form_ && form_->id <= id) {
        form_.reset();
    }
}

} // namespace farvox::client
