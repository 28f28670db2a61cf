#include "client/ui/screens/map_picture.hpp"

#include <algorithm>
#include <cmath>

namespace farvox::client::ui {
namespace {

// From coarse to fine, down to the level whose cells are about a pixel.
std::vector<ColumnPtr> columns_to_draw(const ColumnMap& columns, const MapView& view, const MapProjection& projection) {
    const auto finest_level = static_cast<int>(std::floor(std::log2(view.blocks_per_pixel)));
    std::vector<ColumnPtr> chosen;
    for (const auto& [key, column] : columns) {
        const bool suits = key.level >= finest_level || !columns.contains(key.parent());
        if (suits && projection.shows(key)) {
            chosen.push_back(column);
        }
    }
    std::ranges::sort(chosen, std::greater{}, [](const ColumnPtr& column) { return column->key.level; });
    return chosen;
}

} // namespace

Image MapPicture::draw(const ColumnMap& columns, const MapView& view) {
    const MapProjection projection(view);
    Image picture = Image::filled(view.size.x, view.size.y, {map_background.r, map_background.g, map_background.b});
    decltype(painted_) used;
    for (const ColumnPtr& column : columns_to_draw(columns, view, projection)) {
        used.insert(painted_.extract(column->key));
        Painted& painted = used[column->key];
        if (painted.column != column) {
            painted = {column, painter_.paint(*column)};
        }
        projection.draw(column->key, painted.tile, picture.pixels);
    }
    painted_ = std::move(used);
    return picture;
}

} // namespace farvox::client::ui
