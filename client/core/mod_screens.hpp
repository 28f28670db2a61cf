// What the server's mods show this player: a form, the HUD, markers and beams; and the borders around them. Each
// pointer changes whenever what it points to does, so a reader can keep it past the client's lock.
#pragma once

#include "protocol/wire/beam_messages.hpp"
#include "protocol/wire/border_messages.hpp"
#include "protocol/wire/form_messages.hpp"
#include "protocol/wire/preview_messages.hpp"

namespace farvox::client {

using FormPtr = std::shared_ptr<const Form>;
using PreviewPtr = std::shared_ptr<const message::Preview>;

// By rising key.
template <typename Shown>
using BoardPtr = std::shared_ptr<const std::vector<Shown>>;

class ModScreens {
public:
    const FormPtr& form() const { return form_; } // null for none
    const BoardPtr<Beam>& beams() const { return beams_; }
    const BoardPtr<Border>& borders() const { return borders_; }
    const BoardPtr<HudElement>& hud() const { return hud_; }
    const BoardPtr<Marker>& markers() const { return markers_; }
    const PreviewPtr& preview() const { return preview_; }

    // True if it is another form than the one that was open.
    Result<bool> apply(const Form& form, const ItemBook& items);
    void apply(const message::Beams& changes);
    void apply(const message::Borders& changes);
    Result<> apply(const message::Hud& changes, const ItemBook& items);
    void apply(const message::Markers& changes);
    Result<> apply(const message::Preview& preview, const BlockRegistry& blocks);

    // Later updates of it are passed over.
    void close_form(uint32_t id);

private:
    FormPtr form_;
    uint32_t closed_through_ = 0;
    PreviewPtr preview_ = std::make_shared<const message::Preview>();
    BoardPtr<Beam> beams_ = std::make_shared<const std::vector<Beam>>();
    BoardPtr<Border> borders_ = std::make_shared<const std::vector<Border>>();
    BoardPtr<HudElement> hud_ = std::make_shared<const std::vector<HudElement>>();
    BoardPtr<Marker> markers_ = std::make_shared<const std::vector<Marker>>();
};

} // namespace farvox::client
