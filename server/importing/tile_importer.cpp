#include "server/importing/tile_importer.hpp"

#include "common/voxel/column_codec.hpp"
#include "server/importing/players_work.hpp"
#include "server/terrain/far/far_lines.hpp"
#include "server/terrain/sources/sea_source.hpp"

namespace farvox::server::importing {

TileImporter::TileImporter(const ImportPlan& plan) : plan_(plan), coarsener_(plan.blocks()), assembler_(plan) {}

Result<> TileImporter::import_tile(ColumnKey tile) {
    tile_ = tile;
    write_ = {};
    report_ = {};
    pieces_.clear();

    // Sources are quickest to read row by row.
    constexpr int32_t width = 1 << tile_level;
    for (int32_t index = 0; index < width * width; ++index) {
        piece({0, tile.x * width + index % width, tile.z * width + index / width});
    }
    FARVOX_TRY(outcome_);
    FARVOX_TRY(build(tile));

    assembler_.flush(report_);
    write_.done = {tile, report_.encode()};
    return plan_.world.store->save_imported(write_);
}

Result<> TileImporter::build_far_column(ColumnKey key, std::span<const ColumnKey> children) {
    write_ = {};
    std::optional<FarLines> lines;
    for (const ColumnKey child : children) {
        if (const std::optional<Bytes> row = FARVOX_TRY(plan_.world.store->imported().column(child))) {
            coarsener_.add(plan_.terrain.column(child, {}), lines ? *lines : lines.emplace());
        }
    }
    if (!lines) {
        return {};
    }
    finish_far(key, *lines);
    return plan_.world.store->save_imported(write_);
}

Result<std::optional<Column>> TileImporter::build(ColumnKey key) {
    if (key.level == 0) {
        return build_near(key);
    }
    std::optional<FarLines> lines;
    for (const ColumnKey child : key.children()) {
        if (const std::optional<Column> built = FARVOX_TRY(build(child))) {
            coarsener_.add(*built, lines ? *lines : lines.emplace());
        }
    }
    return lines ? std::optional(finish_far(key, *lines)) : std::nullopt;
}

// The children that this import leaves alone stay as the surroundings or an earlier import have them.
Column TileImporter::finish_far(ColumnKey key, const FarLines& lines) {
    Column made = with_lines(plan_.terrain.column(key, {}), lines, plan_.blocks());
    write_.columns.push_back({key, encode_column(made)});
    return made;
}

Result<std::optional<Column>> TileImporter::build_near(ColumnKey key) {
    if (!in_world(key) || !plan_.touches(key)) {
        return std::nullopt;
    }
    const Piece& own = piece(key);
    AssembledColumn made = own.assembled;
    complete(made);
    const bool has_shore = plan_.has_sea && lay_shore(made);
    FARVOX_TRY(outcome_);
    if (!has_shore && made.reach.bottom > made.reach.top) {
        return std::nullopt;
    }

    const uint64_t kept = FARVOX_TRY(merge_players_work(plan_, own.base, made, write_));
    report_.kept += kept;
    write_.columns.push_back({key, encode_imported_column(made.column)});
    return plan_.terrain.seen_from_the_sky(made.column);
}

// Another tile's column may or may not be written yet, so the surroundings are its base.
TileImporter::Piece& TileImporter::piece(ColumnKey key) const {
    const auto [entry, is_new] = pieces_.try_emplace(key);
    Piece& found = entry->second;
    if (is_new) {
        const bool is_own = key.ancestor(tile_level) == tile_;
        std::optional<Column> stored = is_own ? plan_.terrain.stored(key) : std::nullopt;
        found.base = stored ? *std::move(stored) : plan_.terrain.surroundings().column(key, {});
        Result<AssembledColumn> assembled = assembler_.assemble(found.base, is_own ? &report_ : nullptr);
        if (!assembled) {
            outcome_ = assembled.error();
        }
        found.assembled = assembled ? *std::move(assembled) : AssembledColumn{.column = found.base};
    }
    return found;
}

std::optional<StateId> TileImporter::block(BlockPos pos) const {
    if (!in_world(pos)) {
        return std::nullopt;
    }
    const Column& column = piece(column_of(pos)).assembled.column;
    return column.at(chunk_of(pos).y, local_of(pos)).value_or(plan_.terrain.deep()->palette()[0]);
}

void TileImporter::complete(AssembledColumn& made) const {
    std::map<int32_t, std::vector<CellEdit>> edits;
    for (const auto& [pos, omissions] : made.unfinished) {
        if (const StateId state = completed(*this, pos, omissions); state != block(pos)) {
            edits[chunk_of(pos).y].push_back({static_cast<uint16_t>(local_of(pos).index()), state});
        }
    }
    for (const auto& [y, changed] : edits) {
        made.column.edit(y, changed);
    }
}

bool TileImporter::lay_shore(AssembledColumn& made) const {
    if (made.known_at_sea_level.all()) {
        return false;
    }
    std::array<const WaterDepths*, 9> around{};
    for (int index = 0; index < std::ssize(around); ++index) {
        const ColumnKey key = made.column.key;
        Piece& near = piece({0, key.x + index % 3 - 1, key.z + index / 3 - 1});
        around[index] = near.depths ? &*near.depths : &near.depths.emplace(water_depths(near.assembled, registry()));
    }
    const TerrainData& data = plan_.world.generator->data();
    const std::vector<CellEdit> edits = shore_edits(around, made.column, data.water, SeaSource::bed_of(data));
    made.column.edit(-1, edits);
    return !edits.empty();
}

} // namespace farvox::server::importing
