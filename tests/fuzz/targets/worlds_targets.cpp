// Other games' worlds: Minecraft's region files and chunks, and Luanti's map blocks.

#include "common/base/temporary_folder.hpp"
#include "server/importing/anvil/anvil_chunk.hpp"
#include "server/importing/anvil/region_file.hpp"
#include "server/importing/foreign_world.hpp"
#include "server/importing/luanti/map_block.hpp"
#include "server/store/sql/database.hpp"
#include "tests/fuzz/targets/family.hpp"
#include "tests/support/foreign_worlds.hpp"

namespace farvox::fuzz {
namespace {

using server::importing::NameTable;
using server::importing::SourceColumn;
using server::importing::SourceSection;

// What the importer relies on.
void check_source_column(const SourceColumn& column, const NameTable& names) {
    for (const SourceSection* section : column.sections()) {
        FARVOX_ASSERT(section->is_uniform() || highest_place(*section) < section->palette.size());
        for (const server::importing::NameId name : section->palette) {
            FARVOX_ASSERT(name < names.size() && is_plain_text(names[name].text));
        }
    }
    for (const auto& [pos, data] : column.data) {
        FARVOX_ASSERT(pos.x >= 0 && pos.x < 16 && pos.z >= 0 && pos.z < 16 && column.at(pos) < names.size());
    }
}

std::vector<Bytes> sample_anvil_chunks() {
    const auto sign = [](NbtWriter& out) {
        out.compound().int32("x", 1).int32("y", 48).int32("z", 2).string("Text1", R"({"text":"one"})").close();
    };
    std::vector<Bytes> chunks;
    for (const int32_t version : {foreign::minecraft_1_12, foreign::minecraft_1_15, foreign::minecraft_1_21}) {
        const bool is_numeric = version == foreign::minecraft_1_12;
        const auto blocks = [&](int x, int y, int /*z*/) {
            return x == y % 16 ? (is_numeric ? "17:4" : "oak_log[axis=x]") : (is_numeric ? "0:0" : "air");
        };
        chunks.push_back(foreign::chunk_nbt({.version = version, .blocks = blocks, .top = 3, .block_entities = sign}));
    }
    return chunks;
}

class AnvilChunkTarget : public Target {
public:
    std::vector<Bytes> seeds() override { return sample_anvil_chunks(); }

    bool run(ByteView input) override {
        NameTable names;
        column_.clear();
        const Result<Nbt> root = document_.parse(input);
        if (!root || !decoder_.decode(*root, names, column_)) {
            return false;
        }
        check_source_column(column_, names);
        return true;
    }

private:
    NbtDocument document_;
    server::importing::AnvilChunkDecoder decoder_;
    SourceColumn column_;
};

class RegionTarget final : public AnvilChunkTarget {
public:
    std::vector<Bytes> seeds() override {
        const Bytes chunk = sample_anvil_chunks().back();
        std::vector<Bytes> regions;
        for (uint8_t compression = 1; compression <= 4; ++compression) {
            regions.push_back(foreign::region_file({{compression, foreign::packed(chunk, compression)}}));
        }
        return regions;
    }

    // The chunks are read also where the table is refused, since a file may change once it is listed.
    bool run(ByteView input) override {
        const auto read_at = [&](uint64_t offset, size_t count) -> Result<Bytes> {
            const ByteView rest = input.subspan(std::min<size_t>(offset, input.size()));
            return Bytes(rest.begin(), rest.begin() + static_cast<ptrdiff_t>(std::min(count, rest.size())));
        };
        bool is_sound = static_cast<bool>(server::importing::list_region(input, input.size(), read_at));
        for (int slot = 0; slot < tried_slots; ++slot) {
            const auto packed = server::importing::packed_chunk(input, slot);
            if (packed && *packed) {
                const Result<ByteView> plain = unpacker_.unpack(**packed);
                is_sound = plain && AnvilChunkTarget::run(*plain) && is_sound;
            }
        }
        return is_sound;
    }

private:
    static constexpr int tried_slots = 8;

    server::importing::ChunkUnpacker unpacker_;
};

// An input is tried as it is, and as the contents of a sound frame, since mutations seldom get past compression.
class MapBlockTarget final : public Target {
public:
    std::vector<Bytes> seeds() override {
        foreign::MapBlock block{
            .nodes = [](int x, int y, int z) { return x != y   ? "air"
                                                      : z == 2 ? "default:chest 3"
                                                               : "ignore"; },
            .metadata = {{1, 1, 2, "one\ntwo", "List main 2\nEmpty\nItem default:stick 3\nEndInventoryList\n"}}};
        std::vector<Bytes> blocks{foreign::map_block(block), foreign::map_block(block, true)};
        block.version = 28;
        block.id_step = 300;
        blocks.push_back(foreign::map_block(block));
        return blocks;
    }

    bool run(ByteView input) override {
        Bytes wrapped{29};
        std::ranges::copy(compress({input}), std::back_inserter(wrapped));
        return use(input) || use(wrapped);
    }

private:
    bool use(ByteView blob) {
        if (!names_.check()) {
            decoder_ = {};
            names_ = {};
        }
        column_.clear();
        const bool is_sound = static_cast<bool>(decoder_.decode(blob, -1, names_, column_));
        FARVOX_ASSERT(column_.sections().size() == (is_sound ? 1U : 0U));
        check_source_column(column_, names_);
        return is_sound;
    }

    NameTable names_;
    server::importing::MapBlockDecoder decoder_;
    SourceColumn column_;
};

// The small files that lie beside a world's terrain, in a folder that has a little of both games'.
class SaveFolders {
public:
    SaveFolders() {
        const Bytes region = foreign::region_file({{0, foreign::packed(sample_anvil_chunks().back())}});
        FARVOX_ASSERT(write_file(folder_.file("anvil/world/region/r.0.0.mca"), text_of(region), Durability::cached));
        FARVOX_ASSERT(write_file(folder_.file("luanti/world.mt"), "", Durability::cached));
        auto map = *server::sql::Database::open(folder_.file("luanti/map.sqlite"), server::sql::Access::write);
        FARVOX_ASSERT(map.run_script("CREATE TABLE blocks (pos INT PRIMARY KEY, data BLOB);"
                                     "INSERT INTO blocks VALUES (0, x'1d')"));
    }

    bool open_with(const Path& file, std::string_view bytes) const {
        const Path path = folder_.path() / file;
        FARVOX_ASSERT(write_file(path, bytes, Durability::cached));
        const auto world = server::importing::open_foreign_world(folder_.path() / *file.begin());
        std::filesystem::remove(path);
        const std::optional<BlockPos> spawn = world ? (*world)->facts().spawn : std::nullopt;
        FARVOX_ASSERT(!spawn || in_world(BlockPos{spawn->x, 0, spawn->z}));
        return static_cast<bool>(world);
    }

private:
    TemporaryFolder folder_;
};

} // namespace

std::unique_ptr<Target> make_anvil_chunk_target() {
    return std::make_unique<AnvilChunkTarget>();
}

std::unique_ptr<Target> make_region_target() {
    const auto saves = std::make_shared<const SaveFolders>();
    const auto as_file = [&](const char* file) { return std::bind_front(&SaveFolders::open_with, saves, file); };
    const Bytes old_level =
        NbtWriter().compound("Data").int32("SpawnX", 1).int32("SpawnY", 2).int32("SpawnZ", 3).finish();
    const Bytes new_level = NbtWriter()
                                .compound("Data")
                                .compound("spawn")
                                .int32s("pos", {1, 2, 3})
                                .string("dimension", "overworld")
                                .finish();
    return make_family({
        parser_of(std::make_shared<RegionTarget>()),
        {{old_level, new_level},
         [saves](ByteView nbt) {
             return saves->open_with("anvil/world/level.dat", text_of(deflate_bytes(nbt, DeflateWrapper::gzip)));
         }},
        text_parser({"# Minecraft\r\nlevel-name=world\r\n"}, as_file("anvil/server.properties")),
        text_parser({"backend = sqlite3\nstatic_spawnpoint = (10, 2.5, -30)\n"}, as_file("luanti/world.mt")),
        text_parser({"water_level = 4\n[end_of_params]\n"}, as_file("luanti/map_meta.txt")),
    });
}

std::unique_ptr<Target> make_map_block_target() {
    return std::make_unique<MapBlockTarget>();
}

} // namespace farvox::fuzz
