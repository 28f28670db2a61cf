#include "common/formats/build_files.hpp"
#include "server/content/mods/mod_folders.hpp"
#include "server/mapping/translator.hpp"
#include "tests/bench/mesh_scenes.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace farvox {
namespace {

constexpr int32_t path_width = 3;
constexpr int32_t lawn_height = 4;

// Chunks of level 0 that are being built on, over a lawn.
class Site {
public:
    explicit Site(const BlockRegistry& registry)
        : registry_(registry), dirt_(*registry.parse("dirt")), grass_(*registry.parse("grass")) {}

    void put(const ConvertedBuild& build, BlockPos corner) {
        auto next = build.cells.begin();
        for (int32_t y = 0; y < build.size.y; ++y) {
            for (int32_t z = 0; z < build.size.z; ++z) {
                for (int32_t x = 0; x < build.size.x; ++x) {
                    if (const StateId state = *next++; state != air && state != untouched_cell) {
                        set({corner.x + x, corner.y + y, corner.z + z}, state);
                    }
                }
            }
        }
    }

    MeshScene scene() const {
        MeshScene scene{"builds"};
        std::map<ColumnKey, ColumnPtr> columns;
        for (const auto& [key, cells] : built_) {
            ColumnsAround around;
            for (int place = 0; place < 9; ++place) {
                const ColumnKey near{0, key.x + place % 3 - 1, key.z + place / 3 - 1};
                ColumnPtr& made = columns[near];
                around.columns[place] = made = made ? made : share(column(near));
            }
            scene.chunks.push_back({around, key.y});
        }
        return scene;
    }

private:
    std::unique_ptr<Cells> untouched(int32_t y) const {
        auto cells = std::make_unique<Cells>();
        if (y == 0) {
            std::fill_n(std::fill_n(cells->begin(), (lawn_height - 1) * chunk_area, dirt_), chunk_area, grass_);
        }
        return cells;
    }

    void set(BlockPos pos, StateId state) {
        std::unique_ptr<Cells>& cells = built_[chunk_of(pos)];
        cells = cells ? std::move(cells) : untouched(chunk_of(pos).y);
        (*cells)[local_of(pos).index()] = registry_[state].liquid.empty() ? state : registry_.drained(state);
        top_ = std::max(top_, chunk_of(pos).y);
    }

    Column column(ColumnKey key) const {
        auto record = std::make_shared<ColumnRecord>();
        Column column{.key = key, .record = record};
        const std::unique_ptr<Cells> lawn = untouched(0);
        for (int32_t y = 0; y <= top_; ++y) {
            const auto found = built_.find(key.chunk(y));
            if (found == built_.end() && y > 0) {
                continue;
            }
            const Cells& cells = found != built_.end() ? *found->second : *lawn;
            for (int index = 0; index < chunk_volume; ++index) {
                if (registry_[cells[index]].blocks_sky) {
                    record->sky_height[index % chunk_area] = static_cast<int16_t>(y * chunk_size + index / chunk_area);
                }
            }
            column.put(y, share(Chunk::from_cells(cells)));
        }
        return column;
    }

    const BlockRegistry& registry_;
    StateId dirt_;
    StateId grass_;
    int32_t top_ = 0;
    std::map<ChunkKey, std::unique_ptr<Cells>> built_;
};

} // namespace

Result<MeshScene> builds_scene(std::span<const std::string> files, const BlockRegistry& registry) {
    const ModPtr base = FARVOX_TRY(read_base_mod());
    const Content content = FARVOX_TRY(load_content({.loaded = {base}}, {.decodes_assets = false}));
    if (content.blocks->fingerprint() != registry.fingerprint()) {
        return fail("the importer and the generator number the blocks differently");
    }
    const TranslatorPtr translator = FARVOX_TRY(load_translator(content));

    std::vector<ConvertedBuild> builds;
    double area = 0;
    for (const std::string& file : files) {
        const ForeignBuild foreign = FARVOX_TRY(read_build_file(file));
        builds.push_back(translator->convert(foreign));
        area += static_cast<double>(foreign.size.x + path_width) * (foreign.size.z + path_width);
    }

    // In rows, the deepest first, that fill about a square.
    std::ranges::stable_sort(builds, std::greater(), [](const ConvertedBuild& build) { return build.size.z; });
    Site site(registry);
    BlockPos corner{0, lawn_height, 0};
    int32_t next_row = 0;
    for (const ConvertedBuild& build : builds) {
        if (corner.x >= std::sqrt(area)) {
            corner = {0, lawn_height, next_row};
        }
        site.put(build, corner);
        corner.x += build.size.x + path_width;
        next_row = std::max(next_row, corner.z + build.size.z + path_width);
    }

    MeshScene scene = site.scene();
    if (scene.chunks.empty()) {
        return fail("the builds have no blocks");
    }
    return scene;
}

} // namespace farvox
