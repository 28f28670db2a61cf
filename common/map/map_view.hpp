// Which part of the world a map shows, and which of its pixels show which column.
#pragma once

#include "common/map/map_painter.hpp"

#include <glm/vec2.hpp>

#include <bit>

namespace farvox {

// North is up and east is right.
struct MapView {
    glm::dvec2 centre{0}; // X and Z
    double blocks_per_pixel = 1;
    glm::ivec2 size{0};

    glm::dvec2 pixel_of(glm::dvec2 place) const { return (place - centre) / blocks_per_pixel + glm::dvec2(size) / 2.0; }
    glm::dvec2 place_of(glm::dvec2 pixel) const { return centre + (pixel - glm::dvec2(size) / 2.0) * blocks_per_pixel; }

    bool operator==(const MapView&) const = default;
};

// A pixel shows the block at its centre. So it belongs to exactly one column of each level, or to none beyond the
// world's edge, and columns of one level can be drawn at once.
class MapProjection {
public:
    explicit MapProjection(const MapView& view) : across_(view, 0), down_(view, 1) {}

    // The X and the Z of the columns that have a pixel. Every pair of the two is one.
    std::vector<int32_t> column_xs(int level) const { return across_.columns(level); }
    std::vector<int32_t> column_zs(int level) const { return down_.columns(level); }

    bool shows(ColumnKey key) const;

    // Calls `visit(pixel, cell)` for each pixel of `area`, which is taken as a square of `side` by `side` cells. Both
    // count in rows from the top. `side` is a power of two.
    template <typename Visit>
    void for_each_pixel(ColumnKey area, size_t side, Visit visit) const {
        const int cell_shift = area.level + chunk_shift - std::countr_zero(side);
        const Pixels xs = across_.pixels_of(area.x, area.level);
        const Pixels ys = down_.pixels_of(area.z, area.level);
        for (size_t y = ys.first; y < ys.end; ++y) {
            const size_t row = down_.cell_at(y, cell_shift) % side * side;
            for (size_t x = xs.first; x < xs.end; ++x) {
                visit(y * across_.size() + x, row + (across_.cell_at(x, cell_shift) & (side - 1)));
            }
        }
    }

    // `picture` is in rows from the top, and a pixel is made from its red, green and blue.
    template <typename Pixel>
    void draw(ColumnKey key, const MapTile& tile, std::vector<Pixel>& picture) const {
        FARVOX_ASSERT(picture.size() == across_.size() * down_.size());
        for_each_pixel(key, chunk_size, [&](size_t pixel, size_t cell) {
            picture[pixel] = {tile[cell].r, tile[cell].g, tile[cell].b};
        });
    }

private:
    struct Pixels {
        size_t first = 0;
        size_t end = 0;
    };

    class Axis {
    public:
        Axis(const MapView& view, int axis);

        size_t size() const { return blocks_.size(); }
        size_t cell_at(size_t pixel, int shift) const { return static_cast<size_t>(blocks_[pixel] >> shift); }
        Pixels pixels_of(int32_t column, int level) const;
        std::vector<int32_t> columns(int level) const;

    private:
        Pixels pixels_between(int64_t first_block, int64_t end_block) const;

        std::vector<int64_t> blocks_; // under each pixel, so in order
    };

    Axis across_;
    Axis down_;
};

} // namespace farvox
