#include "server/content/items/vehicle_keys.hpp"

#include <fmt/format.h>

namespace farvox::server {
namespace {

constexpr std::string_view usual_wing_kind = "glider";

} // namespace

void read_glider_keys(const DataValue& table, ItemType& item) {
    const DataValue keys = table["glider"];
    if (!keys) {
        return;
    }
    Glider glider = item.glider.value_or(Glider());
    glider.speed = keys["speed"].number_or(glider.speed, limits::least_glider_speed, limits::vehicle_speed);
    glider.top_speed = keys["top_speed"].number_or(glider.top_speed, limits::least_glider_speed, limits::vehicle_speed);
    glider.ratio = keys["ratio"].number_or(glider.ratio, limits::least_glide_ratio, limits::glide_ratio);
    glider.turn = keys["turn"].number_or(glider.turn, 1, limits::vehicle_turn);
    glider.lift = keys["lift"].number_or(glider.lift, 0, limits::glider_lift);
    if (glider.top_speed <= glider.speed) {
        keys.reject(fmt::format("a glider's `top_speed`, {}, must be above its `speed`", glider.top_speed));
    }
    item.glider = glider;

    if (const DataValue model = keys["model"]) {
        item.wing.kind = model.reference([](std::string_view /*own*/) { return true; });
    } else if (item.wing.kind.empty()) {
        item.wing.kind = usual_wing_kind;
    }
    item.wing.coat = keys["coat"] ? keys["coat"].name() : item.wing.coat;
}

std::optional<Hull> read_hull(const DataValue& hull) {
    if (!hull) {
        return std::nullopt;
    }
    const Hull usual;
    return Hull{hull["speed"].number_or(usual.speed, 0, limits::vehicle_speed),
                hull["sprint_speed"].number_or(usual.sprint_speed, 0, limits::vehicle_speed),
                hull["turn"].number_or(usual.turn, 1, limits::vehicle_turn)};
}

Result<> check_wings(const ItemBook& items, const EntityKinds& kinds) {
    for (const ItemType& item : items.items()) {
        const std::optional<KindId> kind = item.glider ? kinds.find(item.wing.kind) : std::nullopt;
        if (item.glider && !kind) {
            return fail("the glider {} has the `model` '{}', and there is no such creature", item.name, item.wing.kind);
        }
        if (kind && !item.wing.coat.empty() && !kinds[*kind].model.find_coat(item.wing.coat)) {
            return fail("the glider {} has the `coat` '{}', which {} lacks", item.name, item.wing.coat, item.wing.kind);
        }
    }
    return {};
}

} // namespace farvox::server
