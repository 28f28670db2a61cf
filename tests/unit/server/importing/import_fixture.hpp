// A folder for a source, another for the world, and ways to look at the outcome.
#pragma once

#include "common/base/temporary_folder.hpp"
#include "server/importing/world_import.hpp"
#include "server/world/world_folder.hpp"
#include "tests/support/foreign_worlds.hpp"

#include <gmock/gmock.h>

namespace farvox::server {

using testing::HasSubstr;
using testing::StartsWith;

class WorldImport : public testing::Test {
protected:
    void write(std::string_view name, ByteView bytes) const {
        ASSERT_TRUE(write_file(source / name, text_of(bytes), Durability::cached));
    }

    Result<WorldImportReport> import(const Path& from) {
        world.reset();
        options.source = from;
        return import_world(options);
    }

    Result<WorldImportReport> import() { return import(source); }

    // Of a source that must change nothing.
    std::string refusal(const Path& from) {
        const Result<WorldImportReport> report = import(from);
        EXPECT_FALSE(std::filesystem::exists(options.folder));
        return report ? "accepted" : report.error().message;
    }

    WorldFolder& opened() {
        if (!world) {
            world = *WorldFolder::open(options.folder, std::nullopt, TerrainType::empty, {.decodes_assets = false});
        }
        return *world;
    }

    std::string block(BlockPos pos, int level = 0) {
        Column column = opened().source->column(column_of(pos, level))->column;
        world->source->unbury(column, chunk_of(pos, level).y);
        return (*world->blocks)[*column.at(chunk_of(pos, level).y, local_of(pos, level))].text;
    }

    std::string biome(BlockPos pos, int level = 0) {
        const RecordPtr record = opened().source->column(column_of(pos, level))->column.record;
        return world->generator->biomes()[record->biome[local_of(pos, level).column_index()]].name;
    }

    std::string field(BlockPos pos, std::string_view name) {
        const std::vector<PlacedBlockData> rows = *opened().store->load_block_data(chunk_of(pos));
        const auto row = std::ranges::find(rows, pos, &PlacedBlockData::position);
        return row == rows.end() ? "" : std::string(row->data.field(name));
    }

    // The names and the contents of all the source's files.
    std::map<Path, std::string> source_files() const {
        std::map<Path, std::string> files;
        for (const auto& entry : std::filesystem::recursive_directory_iterator(source)) {
            files[entry.path()] = entry.is_directory() ? "" : *read_file(entry.path(), limits::mib);
        }
        return files;
    }

    TemporaryFolder folder;
    Path source = folder.file("source");
    WorldImportOptions options{.folder = folder.file("world"), .workers = 2};
    std::unique_ptr<WorldFolder> world;
};

} // namespace farvox::server
