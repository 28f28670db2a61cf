#include "tests/bench/mesh_scenes.hpp"

#include "tests/bench/spawn_box.hpp"

#include <cmath>
#include <functional>
#include <map>
#include <numeric>

namespace farvox {
namespace {

constexpr int scene_columns = 8;
constexpr int scene_chunks_high = 2;

using MakeColumn = std::function<Column(ColumnKey)>;
using BlockRule = std::function<StateId(int x, int y, int z)>;

// The square of columns from `corner`, each with its neighbours.
std::vector<ColumnsAround> make_patch(ColumnKey corner, int width, const MakeColumn& make_column) {
    std::map<ColumnKey, ColumnPtr> columns;
    std::vector<ColumnsAround> patch(static_cast<size_t>(width) * width);
    for (int n = 0; n < width * width; ++n) {
        for (int place = 0; place < 9; ++place) {
            const ColumnKey key{0, corner.x + n % width + place % 3 - 1, corner.z + n / width + place / 3 - 1};
            ColumnPtr& column = columns[key];
            column = column ? column : share(make_column(key));
            patch[n].columns[place] = column;
        }
    }
    return patch;
}

Column column_by_rule(ColumnKey key, const BlockRule& rule) {
    auto record = std::make_shared<ColumnRecord>();
    Column column{.key = key, .record = record, .floor = -1};
    const auto cells = std::make_unique<Cells>();
    for (int32_t y = -1; y <= scene_chunks_high; ++y) {
        for (int index = 0; index < chunk_volume; ++index) {
            const LocalPos cell = LocalPos::from_index(index);
            const BlockPos pos = key.chunk(y).block(cell);
            (*cells)[index] = rule(pos.x, pos.y, pos.z);
            if ((*cells)[index] != air) {
                record->sky_height[cell.column_index()] = static_cast<int16_t>(pos.y);
            }
        }
        column.put(y, share(Chunk::from_cells(*cells)));
    }
    return column;
}

MeshScene scene_by_rule(std::string name, int width, const BlockRule& rule) {
    MeshScene scene{std::move(name)};
    for (const ColumnsAround& around :
         make_patch({}, width, [&](ColumnKey key) { return column_by_rule(key, rule); })) {
        for (int32_t y = 0; y < scene_chunks_high; ++y) {
            scene.chunks.push_back({around, y});
        }
    }
    return scene;
}

// A function of one coordinate, worked out once for each value that a scene uses.
class Curve {
public:
    explicit Curve(double (*function)(double)) {
        for (int n = 0; n < size; ++n) {
            values_[n] = function(n - chunk_size);
        }
    }

    double operator()(int n) const { return values_[n + chunk_size]; }

private:
    static constexpr int size = (scene_columns + 2) * chunk_size;

    std::array<double, size> values_{};
};

MeshScene hills_scene(const BlockRegistry& registry) {
    const StateId stone = *registry.parse("stone");
    const StateId dirt = *registry.parse("dirt");
    const StateId grass = *registry.parse("grass");
    const Curve cave_x([](double x) { return std::sin(x / 5); });
    const Curve cave_y([](double y) { return std::sin(y / 4); });
    const Curve cave_z([](double z) { return std::sin(z / 6); });

    constexpr int size = (scene_columns + 2) * chunk_size;
    std::vector<int> heights;
    for (double z = -chunk_size; z < size - chunk_size; ++z) {
        for (double x = -chunk_size; x < size - chunk_size; ++x) {
            heights.push_back(32 +
                              static_cast<int>(12 * std::sin(x / 23) * std::cos(z / 19) + 6 * std::sin(x / 7 + z / 11) +
                                               2 * std::sin(x / 2.3) * std::sin(z / 3.1)));
        }
    }

    return scene_by_rule("hills", scene_columns, [&](int x, int y, int z) {
        const int depth = heights[(z + chunk_size) * size + x + chunk_size] - y;
        if (depth < 0 || cave_x(x) * cave_y(y) * cave_z(z) > 0.6) {
            return air;
        }
        return depth == 0 ? grass : depth <= 3 ? dirt : stone;
    });
}

} // namespace

std::vector<MeshScene> five_scenes(const BlockRegistry& registry) {
    const StateId stone = *registry.parse("stone");
    const auto solid_where = [&](const char* name, auto is_solid) {
        return scene_by_rule(name, scene_columns, [&](int x, int y, int z) { return is_solid(x, y, z) ? stone : air; });
    };
    const Curve wave([](double n) { return 32 + std::trunc(18 * std::sin(3.14 * n / 32)); });
    const Curve cosine([](double n) { return std::cos(n / 50); });
    const Curve ramp([](double y) { return std::tanh((y - 32) / 50); });

    return {
        solid_where("flat", [](int, int y, int) { return y < 48; }),
        solid_where("sine_z", [&](int, int y, int z) { return y < wave(z); }),
        solid_where("sine_x", [&](int x, int y, int) { return y < wave(x); }),
        solid_where("cos_tanh", [&](int x, int y, int z) { return cosine(x) + ramp(y) + cosine(z) < 0; }),
        hills_scene(registry),
    };
}

MeshScene checkerboard_scene(const BlockRegistry& registry) {
    const StateId stone = *registry.parse("stone");
    return scene_by_rule("checkerboard", 2, [&](int x, int y, int z) { return ((x + y + z) & 1) != 0 ? stone : air; });
}

// Its furniture is dry, since the baselines draw no water around a model.
MeshScene town_scene(const BlockRegistry& registry) {
    constexpr int plot = 13;
    constexpr int house = 10;
    constexpr int storey = 5;
    constexpr int street_level = 4;

    std::vector<StateId> cubes;
    std::vector<StateId> furniture;
    for (size_t number = 1; number < registry.size(); ++number) {
        const auto id = static_cast<StateId>(number);
        if (registry[id].placeable && !registry[id].is_wet()) {
            (registry[id].is_opaque_cube() ? cubes : furniture).push_back(id);
        }
    }
    const StateId stone = *registry.parse("stone");
    const StateId glass = *registry.parse("glass");
    // From a sample across each list, since the baselines number a chunk's states with a byte.
    const auto pick = [](const std::vector<StateId>& states, BlockPos key) {
        constexpr size_t sample = 120;
        return states[KeyHash()(key) % sample * states.size() / sample];
    };

    return scene_by_rule("town", 4, [&](int x, int y, int z) {
        const BlockPos lot{(x + 3 * plot) / plot, 0, (z + 3 * plot) / plot};
        const BlockPos in{(x + 3 * plot) % plot, (y - street_level) % storey, (z + 3 * plot) % plot};
        const int roof = street_level + storey * static_cast<int>(2 + KeyHash()(lot) % 9);
        if (y < street_level || y > roof || in.x >= house || in.z >= house) {
            return y <= street_level ? stone : air;
        }
        if (in.x % (house - 1) == 0 || in.z % (house - 1) == 0) {
            return (in.y == 2 || in.y == 3) && (in.x + in.z) % 3 != 0 ? glass : pick(cubes, lot);
        }
        if (in.y == 0) {
            return pick(cubes, {lot.x, y, lot.z});
        }
        return in.y == 1 && KeyHash()(BlockPos{x, y, z}) % 5 == 0 ? pick(furniture, {z, x, y}) : air;
    });
}

MeshScene terrain_scene(const Generator& generator) {
    constexpr int patch_width = 3;
    constexpr int spacing_columns = 31;

    MeshScene scene{"terrain"};
    const ColumnKey spawn = column_of(generator.spawn());
    for (int n = 0; n < 25; ++n) {
        const ColumnKey corner{0, spawn.x + (n % 5 - 2) * spacing_columns, spawn.z + (n / 5 - 2) * spacing_columns};
        for (const ColumnsAround& around :
             make_patch(corner, patch_width, [&](ColumnKey key) { return generator.column(key); })) {
            for (const PlacedChunk& chunk : around.centre().chunks) {
                scene.chunks.push_back({around, chunk.y});
            }
        }
    }
    return scene;
}

std::vector<ChunkPtr> chunks_around_spawn(const Generator& generator) {
    std::vector<ChunkPtr> chunks;
    const ColumnKey spawn = column_of(generator.spawn());
    for (int n = 0; n < spawn_box::columns; ++n) {
        for (int32_t up = 0; up < spawn_box::chunks_high; ++up) {
            chunks.push_back(generator.chunk(spawn_box::column(spawn, n).chunk(spawn_box::bottom_chunk + up)));
        }
    }
    return chunks;
}

} // namespace farvox
