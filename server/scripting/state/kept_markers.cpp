#include "server/scripting/state/kept_markers.hpp"

#include "server/scripting/binding/value.hpp"
#include "server/scripting/state/shown_by_script.hpp"

namespace farvox::server {
namespace {

ModKey key_of_marker(const Script& script, const Player* player, std::string_view id) {
    return {script.name(), player != nullptr ? "markers:" + *player->character : "markers", std::string(id)};
}

std::string encode_marker(const Marker& marker) {
    Value value{{"pos", {marker.position.x, marker.position.y, marker.position.z}},
                {"label", marker.label},
                {"icon", marker_icon_names.at(static_cast<size_t>(marker.icon))},
                {"horizon", marker.on_horizon},
                {"range", marker.range},
                {"reveal", marker.reveal}};
    if (marker.colour) {
        value["colour"] = {marker.colour->r, marker.colour->g, marker.colour->b};
    }
    return std::string(text_of(Value::to_cbor(value)));
}

Result<Marker> decode_marker(std::string_view encoded) {
    constexpr size_t longest = 2 * limits::kib; // which also bounds how deep the parser goes
    try {
        const Value value = Value::from_cbor(encoded.substr(0, longest));
        const auto [x, y, z] = value.at("pos").get<std::array<double, 3>>();
        const auto* icon = std::ranges::find(marker_icon_names, value.at("icon").get<std::string>());
        Marker marker{.label = value.at("label"),
                      .position = {x, y, z},
                      .on_horizon = value.at("horizon"),
                      .icon = icon != marker_icon_names.end()
                                  ? static_cast<MarkerIcon>(icon - marker_icon_names.begin())
                                  : MarkerIcon::pin,
                      .range = value.at("range"),
                      .reveal = value.at("reveal")};
        if (value.contains("colour")) {
            const auto [r, g, b] = value.at("colour").get<std::array<uint8_t, 3>>();
            marker.colour = Rgb{r, g, b};
        }
        return marker;
    } catch (const Value::exception& error) {
        return fail(ErrorCode::damaged, "it is damaged: {}", error.what());
    }
}

Result<> show_kept_marker(Script& script, const Player* player, const std::string& id) {
    Marker marker = FARVOX_TRY(decode_marker(script.game().mod_world().storage.get(key_of_marker(script, player, id))));
    marker.name = fmt::format("{}:{}", script.name(), id);
    script.state<ShownByScript>();
    return script.game().screens().markers.set(player, script.name(), std::move(marker));
}

} // namespace

Result<> keep_marker(Script& script, const Player* player, std::string_view id, const Marker* marker) {
    return script.game().mod_world().storage.set(key_of_marker(script, player, id),
                                                 marker != nullptr ? encode_marker(*marker) : "");
}

bool is_marker_kept(const Script& script, const Player* player, std::string_view id) {
    return !script.game().mod_world().storage.get(key_of_marker(script, player, id)).empty();
}

void show_kept_markers(Script& script) {
    show_kept_markers(script, nullptr);
    for (const auto& [peer, player] : script.game().players()) {
        show_kept_markers(script, &player);
    }
}

void show_kept_markers(Script& script, const Player* player) {
    for (const std::string& id : script.game().mod_world().storage.keys(key_of_marker(script, player, ""))) {
        if (const Result<> shown = show_kept_marker(script, player, id); !shown) {
            script.log(fmt::format("the kept marker \"{}\" is not shown: {}", id, shown.error().message));
        }
    }
}

} // namespace farvox::server
