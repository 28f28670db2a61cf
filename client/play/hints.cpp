#include "client/play/hints.hpp"

#include <fmt/format.h>

namespace farvox::client {
namespace {

constexpr double hint_shown_s = 8;

std::vector<std::string> hints_for(bool survival, const Bindings& keys) {
    const auto key = [&](Action action) { return keys.label_of(action); };
    const std::string moving =
        fmt::format("{} {} {} {} to walk, {} to jump, and Esc for the menu and every key", key(Action::forward),
                    key(Action::left), key(Action::back), key(Action::right), key(Action::jump));
    if (survival) {
        return {moving}; // the base game's journal teaches the rest
    }
    return {moving,
            fmt::format("{} digs, {} places, and {} has every block", key(Action::dig), key(Action::place),
                        key(Action::inventory)),
            fmt::format("{} to fly, and {} for the map", key(Action::fly), key(Action::map)),
            fmt::format("{} turns a block, {} undoes, and {} has tools for whole walls, roofs, towers and hills",
                        key(Action::turn), key(Action::undo), key(Action::box_tools))};
}

} // namespace

void Hints::show_next(bool survival, Settings& settings, Notice& notice, TimePoint now) {
    bool& wanted = survival ? settings.survival_hints : settings.creative_hints;
    if (!wanted || now < next_at_) {
        return;
    }
    const std::vector<std::string> hints = hints_for(survival, settings.controls.keys);
    size_t& shown = shown_[survival ? 1 : 0];
    notice.show(hints[shown++ % hints.size()], hint_shown_s);
    next_at_ = now + from_seconds(hint_shown_s + 1);
    wanted = shown < hints.size();
}

} // namespace farvox::client
