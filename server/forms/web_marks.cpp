#include "server/forms/web_marks.hpp"

#include "common/voxel/coords.hpp"
#include "server/forms/limits.hpp"

#include <algorithm>

namespace farvox::server {
namespace {

Result<> check_web_mark(const WebMark& mark) {
    FARVOX_TRY(check_line("the layer", mark.layer));
    FARVOX_TRY(check_line("the label", mark.label));
    FARVOX_TRY(check_line("the detail", mark.detail));
    if (mark.layer.empty()) {
        return fail("a mark on the web map needs a layer, such as \"Shops\"");
    }
    if (!in_world(BlockPos{mark.x, 0, mark.z}) || std::min(mark.width, mark.depth) < 0) {
        return fail("a mark on the web map lies in the world, and this one is at {}, {}", mark.x, mark.z);
    }
    return {};
}

} // namespace

Result<> WebMarks::set(std::string_view owner, std::string_view id, WebMark mark) {
    FARVOX_TRY(check_web_mark(mark));
    auto& owned = layer_of_[std::string(owner)];
    const auto before = owned.find(id);
    if (before == owned.end() && !owner.empty() && owned.size() >= limits::web_marks_per_mod) {
        return fail("a mod has at most {} marks on the web map", limits::web_marks_per_mod);
    }
    if (!owner.empty() && !layers_.contains(mark.layer) && layers_.size() >= limits::web_map_layers) {
        return fail("the web map has at most {} layers", limits::web_map_layers);
    }

    const Key key{owner, id};
    if (before != owned.end() && before->second != mark.layer) {
        leave_layer(key, before->second);
    }
    owned[key.second] = mark.layer;
    Layer& layer = layers_[mark.layer];
    if (std::shared_ptr<const WebMark>& kept = layer.marks[key]; !kept || *kept != mark) {
        kept = std::make_shared<const WebMark>(std::move(mark));
        layer.revision = ++revision_;
    }
    return {};
}

void WebMarks::remove(std::string_view owner, std::string_view id) {
    const auto owned = layer_of_.find(owner);
    if (owned == layer_of_.end()) {
        return;
    }
    if (const auto mark = owned->second.find(id); mark != owned->second.end()) {
        leave_layer({owned->first, mark->first}, mark->second);
        owned->second.erase(mark);
    }
}

void WebMarks::remove_all_of(std::string_view owner) {
    if (const auto owned = layer_of_.find(owner); owned != layer_of_.end()) {
        for (const auto& [id, layer] : owned->second) {
            leave_layer({owned->first, id}, layer);
        }
        layer_of_.erase(owned);
    }
}

void WebMarks::leave_layer(const Key& key, const std::string& layer) {
    const auto found = layers_.find(layer);
    found->second.marks.erase(key);
    found->second.revision = ++revision_;
    if (found->second.marks.empty()) {
        layers_.erase(found);
    }
}

} // namespace farvox::server
