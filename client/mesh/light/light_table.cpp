#include "client/mesh/light/light_table.hpp"

#include <algorithm>
#include <optional>

namespace farvox::client {
namespace {

// What clear glass and ice would lose by their faint blue, and do not.
constexpr int forgiven_levels = 3;

PackedLight pack(Rgb light) {
    const auto part = [](int value, int channel) { return std::min(value, max_light) << (4 * channel); };
    return static_cast<PackedLight>(part(light.r, 1) | part(light.g, 2) | part(light.b, 3));
}

} // namespace

Rgb light_lost_in(const BlockState& state) {
    if (state.look != Look::translucent || state.shape == Shape::liquid || state.light != Rgb{} ||
        state.colour == Rgb{}) {
        return {};
    }
    const auto lost = [](int part) {
        return static_cast<uint8_t>(std::max(0, (UINT8_MAX - part) * max_light / UINT8_MAX - forgiven_levels));
    };
    return {lost(state.colour.r), lost(state.colour.g), lost(state.colour.b)};
}

LightTable::LightTable(const BlockRegistry& registry, const ModelTable& models)
    : flags_(registry.size()), entries_(registry.size()) {
    std::vector<std::optional<LightCover>> by_model(models.model_count());
    for (size_t number = 0; number < registry.size(); ++number) {
        const auto id = static_cast<StateId>(number);
        const BlockState& state = registry[id];
        Entry& entry = entries_[id] = {.given_off = pack(state.light), .lost = pack(light_lost_in(state))};
        if (LightCover::may_cover(state)) {
            std::optional<LightCover>& cover = by_model[models.number_of(id)];
            entry.cover = cover ? *cover : cover.emplace(state);
        }
        const bool is_water = registry[registry.liquid_in(id)].look == Look::translucent;
        flags_[id] = static_cast<uint8_t>(unsigned{!state.is_opaque_cube()} << open | unsigned{is_water} << water |
                                          unsigned{!entry.cover.empty()} << covered |
                                          unsigned{entry.lost != 0} << tinted | unsigned{entry.given_off != 0} << lamp);
    }
}

} // namespace farvox::client
