#include "server/livemap/tile_painter.hpp"

#include "common/map/map_view.hpp"
#include "common/voxel/column_codec.hpp"
#include "server/livemap/closeup.hpp"
#include "server/tools/png_file.hpp"

namespace farvox::server {
namespace {

using ColumnStamps = std::map<ColumnKey, Stamp>;

Stamp stamp_in(const ColumnStamps& stamps, ColumnKey key) {
    const auto found = stamps.find(key);
    return found != stamps.end() ? found->second : 0;
}

// `columns` are a rectangle, in rows.
Result<ColumnStamps> saved_stamps(const WorldStore& store, std::span<const ColumnKey> columns) {
    const ColumnKey first = columns.front();
    const ColumnKey last = columns.back();
    const int32_t width = 1 << first.level;
    const std::vector<ChunkStamp> edits = FARVOX_TRY(
        store.list_chunks({first.x * width, first.z * width, (last.x + 1) * width - 1, (last.z + 1) * width - 1}));
    ColumnStamps stamps;
    for (const ChunkStamp& edit : edits) {
        stamps[edit.key.column().ancestor(first.level)] += edit.stamp;
    }
    std::erase_if(stamps, [](const auto& entry) { return entry.second == 0; });
    return stamps;
}

class TileWork {
public:
    TileWork(const WorldFolder& world, TileKey key, ColumnStamps stamps, const TakeStep& take_step)
        : world_(world), key_(key), stamps_(std::move(stamps)), take_step_(take_step) {}

    Result<std::vector<Rgb>> paint_from_afar(const PaintedTile* before) {
        const double blocks_per_pixel = 1 << key_.level;
        const MapProjection projection({(glm::dvec2(key_.x, key_.z) + 0.5) * (map_tile_pixels * blocks_per_pixel),
                                        blocks_per_pixel, glm::ivec2(map_tile_pixels)});
        std::vector<Rgb> pixels =
            before != nullptr ? before->pixels : std::vector(size_t{map_tile_pixels} * map_tile_pixels, map_background);
        for (const ColumnKey key : key_.columns()) {
            if (before == nullptr || stamp_in(before->stamps, key) != stamp_in(stamps_, key)) {
                FARVOX_TRY(visit(key, [&](const Column& column) {
                    projection.draw(key, MapPainter(world_.blocks, world_.generator->biomes()).paint(column), pixels);
                }));
            }
        }
        return pixels;
    }

    Result<std::vector<Rgb>> paint_closely() {
        Closeup closeup(key_);
        for (const ColumnKey key : key_.columns()) {
            FARVOX_TRY(
                visit(key, [&](const Column& column) { closeup.add(column, world_, world_.generator->biomes()); }));
        }
        return closeup.paint();
    }

    // As they were painted, which may be later than they were listed.
    const ColumnStamps& stamps() const { return stamps_; }

private:
    using Visitor = std::function<void(const Column&)>;

    // Untouched land comes from the generator and not through terrain.db, which visitors would otherwise fill.
    Result<> visit(ColumnKey key, const Visitor& visitor) {
        if (!stamps_.contains(key)) {
            return take_step_([&] { visitor(world_.generator->column(key)); });
        }
        std::shared_ptr<TallyCount> count;
        Result<bool> is_done = false;
        while (is_done && !*is_done) {
            FARVOX_TRY(take_step_([&] { is_done = visit_edited(key, count, visitor); }));
        }
        FARVOX_TRY(is_done);
        return {};
    }

    Result<bool> visit_edited(ColumnKey key, std::shared_ptr<TallyCount>& count, const Visitor& visitor) {
        const std::optional<EncodedPiece> piece = FARVOX_TRY(world_.source->piece_in_steps(key, count));
        if (!piece) {
            return false;
        }
        const Column column =
            FARVOX_TRY(decode_column(key, piece->bytes, {world_.blocks->size(), world_.generator->biomes().size()}));
        stamps_[key] = piece->stamp;
        visitor(column);
        return true;
    }

    const WorldFolder& world_;
    TileKey key_;
    ColumnStamps stamps_;
    const TakeStep& take_step_;
};

} // namespace

Result<TilePtr> paint_tile(const WorldFolder& world, TileKey key, uint64_t content, const TilePtr& before,
                           const TakeStep& take_step) {
    ColumnStamps stamps = FARVOX_TRY(saved_stamps(*world.store, key.columns()));
    const bool has_same_blocks = before && before->content == content;
    if (has_same_blocks && before->stamps == stamps) {
        return before;
    }

    TileWork work(world, key, std::move(stamps), take_step);
    const PaintedTile* base = has_same_blocks && !before->pixels.empty() ? before.get() : nullptr;
    std::vector<Rgb> pixels = FARVOX_TRY(key.level < 0 ? work.paint_closely() : work.paint_from_afar(base));
    PaintedTile tile{HttpAnswer::lasting("image/png", encode_png(glm::ivec2(map_tile_pixels), pixels)), content,
                     work.stamps()};
    if (key.level >= 0 && !tile.stamps.empty()) {
        tile.pixels = std::move(pixels);
    }
    return std::make_shared<const PaintedTile>(std::move(tile));
}

} // namespace farvox::server
