#include "server/scripting/mod_guards.hpp"

#include <nlohmann/json.hpp>

namespace farvox::server {

// Areas matter to a mod that does not run only if it guards their entry, and then their names do not.
std::string ModGuards::encode() const {
    std::vector<std::array<int32_t, 6>> boxes;
    for (const auto& [name, area] : events.contains("enter") ? areas : decltype(areas)()) {
        boxes.push_back({area.low.x, area.low.y, area.low.z, area.high.x, area.high.y, area.high.z});
    }
    std::string bytes;
    if (!events.empty()) {
        nlohmann::json::to_cbor({{"events", events}, {"areas", boxes}}, bytes);
    }
    return bytes;
}

ModGuards ModGuards::decode(std::string_view bytes) {
    ModGuards guards;
    try {
        const nlohmann::json stored = nlohmann::json::from_cbor(bytes);
        stored.at("events").get_to(guards.events);
        for (const std::array<int32_t, 6> box : stored.at("areas")) {
            guards.areas[std::to_string(guards.areas.size())] = {{box[0], box[1], box[2]}, {box[3], box[4], box[5]}};
        }
    } catch (const nlohmann::json::exception& /*none is stored*/) {
    }
    return guards;
}

} // namespace farvox::server
