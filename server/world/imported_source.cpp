#include "server/world/imported_source.hpp"

#include "common/base/log.hpp"
#include "common/voxel/row_masks.hpp"
#include "server/terrain/sources/sea_source.hpp"
#include "server/terrain/sources/void_source.hpp"

#include <algorithm>
#include <utility>

namespace farvox::server {
namespace {

// A roof may cover a whole column, so nothing counts as buried down to the chunk under the sea's surface.
constexpr int32_t highest_imported_floor = -1;

// Finds a column's sky heights in its chunks, which it is shown from the top down.
class SkyScan {
public:
    SkyScan(const Column& column, ByteView blocks_sky)
        : blocks_sky_(blocks_sky), record_(std::make_shared<ColumnRecord>(*column.record)) {
        record_->sky_height.fill(limits::world_bottom - 1);
    }

    void add(int32_t y, const Chunk& chunk) {
        flags_.assign(chunk.palette(), blocks_sky_.data());
        for (int slice = chunk_size - 1; slice >= 0 && !is_done() && flags_.of_any() != 0; --slice) {
            SliceBits blocking{};
            read_masks(chunk, 1U << slice, {}, flags_,
                       {.wanted = 1, .slice_stride = 0, .first_rows = {blocking.data()}});
            for (int z = 0; z < chunk_size; ++z) {
                for_each_bit(blocking[z] & ~found_[z], [&](int x) {
                    record_->sky_height[LocalPos{x, 0, z}.column_index()] =
                        static_cast<int16_t>(y * chunk_size + slice);
                    --open_;
                });
                found_[z] |= blocking[z];
            }
        }
    }

    bool is_done() const { return open_ == 0; }
    RecordPtr record() const { return record_; }

private:
    ByteView blocks_sky_;
    std::shared_ptr<ColumnRecord> record_;
    PaletteFlags flags_;
    SliceBits found_{};
    int open_ = chunk_area;
};

} // namespace

ImportedSource::ImportedSource(const ImportedReader& reader, bool has_sea, const TerrainData& data,
                               RegistryPtr registry)
    : reader_(reader), registry_(std::move(registry)), vocabulary_{registry_->size(), data.biomes.size()},
      deep_(share(Chunk(has_sea ? data.underground.rock : air))) {
    for (const BlockState& state : registry_->states()) {
        blocks_sky_.push_back(state.blocks_sky ? 1 : 0);
    }
    if (has_sea) {
        surroundings_ = std::make_unique<SeaSource>(data, *registry_);
    } else {
        surroundings_ = std::make_unique<VoidSource>();
    }
}

template <typename T>
std::optional<T> ImportedSource::read(ColumnKey key, const std::function<Result<T>(Bytes)>& decode) const {
    Result<std::optional<Bytes>> row = reader_.column(key);
    if (row && !*row) {
        return std::nullopt;
    }
    Result<T> decoded = row ? decode(**std::move(row)) : row.error();
    if (!decoded) {
        if (const std::scoped_lock lock(mutex_); unreadable_.insert(key).second) {
            log::error("{}", unreadable_import(key, decoded.error()).message);
        }
        return std::nullopt;
    }
    return *std::move(decoded);
}

Column ImportedSource::column(ColumnKey key, ChunkRange buried) const {
    const auto near = [&](Bytes row) -> Result<Column> {
        const ImportedColumn imported = FARVOX_TRY(ImportedColumn::parse(key, std::move(row), vocabulary_));
        Column upper = FARVOX_TRY(imported.column(highest_floor(imported.floor())));
        return uncover(std::move(upper), std::bind_front(&ImportedColumn::chunk, &imported), buried);
    };
    const auto far = [&](const Bytes& row) -> Result<Column> {
        Column decoded = FARVOX_TRY(decode_column(key, row, vocabulary_));
        for (int32_t y = buried.bottom; y <= std::min(buried.top, decoded.floor - 1); ++y) {
            decoded.put(y, deep_);
        }
        return decoded;
    };
    std::optional<Column> found = key.level == 0 ? read<Column>(key, near) : read<Column>(key, far);
    return found ? *std::move(found) : surroundings_->column(key, buried);
}

ChunkPtr ImportedSource::chunk(ChunkKey key) const {
    const auto near = [&](Bytes row) -> Result<ChunkPtr> {
        const ImportedColumn imported = FARVOX_TRY(ImportedColumn::parse(key.column(), std::move(row), vocabulary_));
        return key.y < imported.floor() ? deep_ : imported.chunk(key.y);
    };
    const ChunkPtr found = key.level == 0 ? read<ChunkPtr>(key.column(), near).value_or(surroundings_->chunk(key))
                                          : column(key.column(), {key.y, key.y}).find(key.y);
    return found ? found : share(Chunk(air));
}

bool ImportedSource::was_unreadable(ColumnKey key) const {
    const std::scoped_lock lock(mutex_);
    return unreadable_.contains(key);
}

std::optional<Column> ImportedSource::stored(ColumnKey key) const {
    return read<Column>(key, [&](Bytes row) -> Result<Column> {
        const ImportedColumn imported = FARVOX_TRY(ImportedColumn::parse(key, std::move(row), vocabulary_));
        return imported.column();
    });
}

Column ImportedSource::seen_from_the_sky(const Column& stored) const {
    Column upper = stored;
    std::erase_if(upper.chunks, [&](const PlacedChunk& placed) { return placed.y < highest_floor(stored.floor); });
    return *uncover(std::move(upper), [&](int32_t y) { return stored.find(y); }, {});
}

// In the void nothing is buried, since a buried chunk is drawn as stone and land may float there.
int32_t ImportedSource::highest_floor(int32_t stored_floor) const {
    return deep_->is_air() ? lowest_chunk(0) : std::max(highest_imported_floor, stored_floor);
}

// `column` comes with its stored floor, and the chunks from highest_floor() up. The floor sinks with the daylight.
Result<Column> ImportedSource::uncover(Column column, const ChunkLookup& lookup, ChunkRange buried) const {
    const int32_t stored_floor = std::exchange(column.floor, highest_floor(column.floor));
    const auto chunk_at = [&](int32_t y) { return y < stored_floor ? deep_ : lookup(y); };

    SkyScan sky(column, blocks_sky_);
    std::for_each(column.chunks.rbegin(), column.chunks.rend(),
                  [&](const PlacedChunk& placed) { sky.add(placed.y, *placed.chunk); });
    while (!sky.is_done() && column.floor > lowest_chunk(0)) {
        if (const ChunkPtr below = FARVOX_TRY(chunk_at(--column.floor))) {
            sky.add(column.floor, *below);
            column.put(column.floor, below);
        }
    }
    column.record = sky.record();

    for (int32_t y = buried.bottom; y <= std::min(buried.top, column.floor - 1); ++y) {
        const ChunkPtr below = FARVOX_TRY(chunk_at(y));
        column.put(y, below ? below : share(Chunk(air)));
    }
    return column;
}

Result<std::optional<ImportedTerrain>> load_imported_terrain(const ImportedReader& reader) {
    const std::optional<ImportedWorld> world = FARVOX_TRY(reader.world());
    if (!world) {
        return std::nullopt;
    }
    const auto make = [&reader, has_sea = world->has_sea](const TerrainData& data, const RegistryPtr& registry) {
        return std::make_unique<const ImportedSource>(reader, has_sea, data, registry);
    };
    return ImportedTerrain{world->revision, world->has_sea, world->unfinished == 0, make};
}

} // namespace farvox::server
