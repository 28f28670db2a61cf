// The map of the columns that the client holds, each place from the finest level that suits.
#pragma once

#include "client/play/column_map.hpp"
#include "client/render/image.hpp"
#include "common/map/map_view.hpp"

namespace farvox::client::ui {

class MapPicture {
public:
    explicit MapPicture(MapPainter painter) : painter_(std::move(painter)) {}

    // Paints only the columns that are new or have changed since the last call.
    Image draw(const ColumnMap& columns, const MapView& view);

private:
    struct Painted {
        ColumnPtr column;
        MapTile tile;
    };

    MapPainter painter_;
    std::unordered_map<ColumnKey, Painted, KeyHash> painted_; // those of the last picture
};

} // namespace farvox::client::ui
