#include "server/tools/map.hpp"

#include "common/base/files.hpp"
#include "common/base/temporary_folder.hpp"
#include "common/map/map_view.hpp"
#include "server/tools/open_world.hpp"
#include "server/tools/png_file.hpp"
#include "server/tools/tasks.hpp"

#include <algorithm>
#include <cmath>

namespace farvox::server {
namespace {

Result<> check_options(const MapOptions& options) {
    constexpr double min_scale = 1.0 / 64;
    constexpr double max_scale = 2.0 * limits::world_radius_blocks;

    if (std::isnan(options.scale) || options.scale < min_scale || options.scale > max_scale) {
        return fail("the scale is {}; give from {} to {} blocks to a pixel", options.scale, min_scale, max_scale);
    }
    if (std::min(options.width, options.height) < 1 ||
        std::max(options.width, options.height) > limits::map_side_pixels) {
        return fail("the size is {}x{}; give from 1 to {} pixels each way", options.width, options.height,
                    limits::map_side_pixels);
    }
    if (options.centre && !in_world(BlockPos{(*options.centre)[0], 0, (*options.centre)[1]})) {
        return fail("the centre is outside the world, where X and Z run from {} to {}", -limits::world_radius_blocks,
                    limits::world_radius_blocks - 1);
    }
    FARVOX_TRY(check_png_name(options.out));
    if (std::error_code ignored; !options.world.seed && !options.world.terrain &&
                                 !std::filesystem::exists(options.folder + "/world.db", ignored)) {
        return fail("there is no world in {}; check --data, or give --seed to make one", options.folder);
    }
    return {};
}

// A world that is in use, or that this user may not write to, is read as it was saved at this moment.
Result<std::unique_ptr<WorldFolder>> open_to_draw(const MapOptions& options, std::optional<TemporaryFolder>& scratch) {
    Result<std::unique_ptr<WorldFolder>> owned = open_world(options.folder, options.world);
    if (owned || !is_kept_from_us(owned.error(), options.folder)) {
        return owned;
    }
    std::unique_ptr<WorldFolder> world =
        FARVOX_TRY(WorldFolder::open_to_read(options.folder, scratch.emplace().path()));
    FARVOX_TRY(check_wanted(*world, options.folder, options.world));
    return world;
}

// From the finest level whose cells are at least a pixel wide, so that no cell is skipped.
Result<std::vector<Rgb>> draw_world(const WorldFolder& world, const MapView& view, int workers) {
    const int level = std::clamp(static_cast<int>(std::ceil(std::log2(view.blocks_per_pixel))), 0, max_level);
    const MapPainter painter(world.generator->registry(), world.generator->biomes());
    const MapProjection projection(view);
    const std::vector<int32_t> xs = projection.column_xs(level);
    const std::vector<int32_t> zs = projection.column_zs(level);

    std::vector<Rgb> pixels(static_cast<size_t>(view.size.x) * view.size.y, map_background);
    const auto draw_column = [&](int64_t index) -> Result<> {
        const ColumnKey key{level, xs[index % xs.size()], zs[index / xs.size()]};
        const SavedColumn saved = FARVOX_TRY(world.source->column(key));
        projection.draw(key, painter.paint(saved.column), pixels);
        return {};
    };
    FARVOX_TRY(run_tasks("Mapping", std::ssize(xs) * std::ssize(zs), workers, draw_column));
    return pixels;
}

} // namespace

Result<> run_map(const MapOptions& options) {
    FARVOX_TRY(check_options(options));
    std::optional<TemporaryFolder> scratch;
    const std::unique_ptr<WorldFolder> world = FARVOX_TRY(open_to_draw(options, scratch));

    const BlockPos centre =
        options.centre ? BlockPos{(*options.centre)[0], 0, (*options.centre)[1]} : world->generator->spawn();
    const MapView view{{centre.x, centre.z}, options.scale, {options.width, options.height}};
    const std::vector<Rgb> pixels = FARVOX_TRY(draw_world(*world, view, options.workers));
    FARVOX_TRY(write_png(options.out, view.size, pixels));

    fmt::print("Wrote {}: {:.0f} by {:.0f} blocks around {},{}, with north at the top.\n", options.out,
               options.width * options.scale, options.height * options.scale, centre.x, centre.z);
    return {};
}

} // namespace farvox::server
