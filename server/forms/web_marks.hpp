// What the engine and mods show on the map in the browser. Anyone who can open that page sees all of it.
#pragma once

#include "common/base/result.hpp"
#include "common/voxel/block_state.hpp"
#include "protocol/wire/form_messages.hpp"

#include <map>
#include <memory>
#include <optional>
#include <string>

namespace farvox::server {

// A point, or an area if it has a size. Areas of one layer and label that touch are drawn as one.
struct WebMark {
    std::string layer; // a heading that visitors switch on and off, such as "Claims"
    std::string label; // what the search finds
    std::string detail;
    int32_t x = 0; // of the cell, or of the area's cell in the north-west
    int32_t z = 0;
    int32_t width = 0; // in blocks
    int32_t depth = 0;
    std::optional<Rgb> colour; // otherwise one that follows from the label
    MarkerIcon icon{};

    bool operator==(const WebMark&) const = default;
};

class WebMarks {
public:
    // By owner and id. A mark never changes, so other threads may read a copy of this.
    using Key = std::pair<std::string, std::string>;
    using Marks = std::map<Key, std::shared_ptr<const WebMark>>;

    struct Layer {
        Marks marks;
        uint64_t revision = 0; // differs after each change
    };

    // `owner` is a mod's name, or empty for the engine, whose parts bound their own marks. Setting the same mark again
    // changes nothing.
    Result<> set(std::string_view owner, std::string_view id, WebMark mark);
    void remove(std::string_view owner, std::string_view id);
    void remove_all_of(std::string_view owner);

    // By name. None is empty.
    const std::map<std::string, Layer>& layers() const { return layers_; }

    // Where players find the map; empty while there is none. Marks are kept in either case.
    std::string address;

private:
    void leave_layer(const Key& key, const std::string& layer);

    std::map<std::string, Layer> layers_;
    std::map<std::string, std::map<std::string, std::string, std::less<>>, std::less<>> layer_of_; // by owner and id
    uint64_t revision_ = 0;
};

} // namespace farvox::server
