#include "server/importing/luanti/luanti_world.hpp"

#include "common/base/text.hpp"
#include "common/platform/disk.hpp"
#include "server/importing/limits.hpp"
#include "server/importing/luanti/map_block.hpp"
#include "server/importing/luanti/map_database.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace farvox::server::importing {
namespace {

constexpr int32_t usual_water_level = 1; // the top node of water
constexpr double map_limit = 32768;
constexpr size_t kept_rows = 4; // of strips, for two squares side by side

// Luanti's Z runs north, and ours south. It serves for nodes and for blocks, and both ways.
constexpr int32_t mirrored(int32_t z) {
    return -1 - z;
}

std::optional<std::string> setting_of_file(const Path& file, std::string_view key) {
    if (std::error_code ignored; !std::filesystem::is_regular_file(file, ignored)) {
        return std::nullopt;
    }
    const Result<std::string> text = read_file(file, limits::import_settings_bytes);
    return text ? setting_in(*text, key) : std::nullopt;
}

// The whole numbers nearest to those in "1" or "(10, 2.5, -30)".
std::vector<int32_t> numbers_in(std::string text) {
    std::ranges::replace_if(
        text, [](char each) { return each == '(' || each == ')' || each == ','; }, ' ');
    std::vector<int32_t> numbers;
    for (const std::string_view word : split(text, ' ')) {
        double number = 0;
        if (std::from_chars(word.data(), word.data() + word.size(), number).ec == std::errc() &&
            std::abs(number) < map_limit) {
            numbers.push_back(static_cast<int32_t>(std::lround(number)));
        }
    }
    return numbers;
}

// The spawn is a setting of the game rather than of a world, which lies in worlds/ beside those.
std::optional<BlockPos> static_spawn(const Path& folder) {
    const Path game = folder.parent_path().parent_path();
    for (const Path& file : {folder / "world.mt", folder / "minetest.conf", game / "minetest.conf"}) {
        const std::vector<int32_t> numbers = numbers_in(setting_of_file(file, "static_spawnpoint").value_or(""));
        if (numbers.size() == 3) {
            return BlockPos{numbers[0], numbers[1], mirrored(numbers[2])};
        }
    }
    return std::nullopt;
}

class LuantiWorld final : public ForeignWorld {
public:
    explicit LuantiWorld(std::unique_ptr<MapDatabase> map) : map_(std::move(map)) {}

    const WorldFacts& facts() const override { return facts_; }
    std::unique_ptr<ColumnReader> make_reader() const override;

    Result<> read_facts(const Path& file) {
        const std::vector<int32_t> water =
            numbers_in(setting_of_file(file.parent_path() / "map_meta.txt", "water_level").value_or(""));
        facts_.format = "Luanti world";
        facts_.sea_level = (water.empty() ? usual_water_level : water.front()) + 1;
        facts_.spawn = static_spawn(file.parent_path());
        facts_.signature =
            hash_bytes(bytes_of(file.string()), signature_of(file) + signature_of(file.string() + "-wal"));
        return map_->list([&](BlockPos block) {
            const SourcePos column{block.x, mirrored(block.z)};
            facts_.coverage.add(column);
            std::vector<int32_t>& heights = heights_[Coverage::square_of(column)];
            if (const auto place = std::ranges::lower_bound(heights, block.y);
                place == heights.end() || *place != block.y) {
                heights.insert(place, block.y);
            }
        });
    }

    // `first` starts a row of its square.
    Result<> read_strip(SourcePos first, const MapDatabase::BlockVisitor& visit) const {
        return map_->read_strip(first.x, mirrored(first.z), heights_.at(Coverage::square_of(first)), visit);
    }

private:
    std::unique_ptr<MapDatabase> map_;
    WorldFacts facts_;
    std::map<SourcePos, std::vector<int32_t>> heights_; // by square: the y of its blocks, in order
};

// The packed blocks of a row of columns, which one transaction reads.
struct Strip {
    struct Block {
        int32_t y = 0;
        size_t offset = 0;
        size_t size = 0; // 0 for one that is past a limit
    };

    std::optional<SourcePos> first;
    std::array<std::vector<Block>, MapDatabase::strip_length> columns;
    Bytes blobs;
    std::optional<Error> damage;
};

class LuantiReader final : public ColumnReader {
public:
    explicit LuantiReader(const LuantiWorld& world) : world_(world) {}

    Result<> read(SourcePos pos, NameTable& names, SourceColumn& column) override {
        const SourcePos first{pos.x & -MapDatabase::strip_length, pos.z};
        Strip& strip = strips_[static_cast<uint32_t>(pos.z) % kept_rows][Coverage::square_of(pos).x & 1];
        if (strip.first != first) {
            FARVOX_TRY(load(first, strip));
        }
        const int32_t x = pos.x * section_size;
        const int32_t z = mirrored(pos.z) * section_size;
        if (strip.damage) {
            column.damage.push_back(
                fmt::format("some map blocks near x = {} and z = {}: {}", x, z, strip.damage->message));
        }

        column.omissions = Omissions::luanti;
        for (const Strip::Block& block : strip.columns[pos.x - first.x]) {
            const Result<> decoded =
                block.size == 0
                    ? fail("it is empty, or larger than the limit")
                    : decoder_.decode(ByteView(strip.blobs).subspan(block.offset, block.size), block.y, names, column);
            if (!decoded) {
                column.damage.push_back(fmt::format("map block {}, {}, {}, at x = {}, y = {} and z = {}: {}", pos.x,
                                                    block.y, mirrored(pos.z), x, block.y * section_size, z,
                                                    decoded.error().message));
            }
        }
        return {};
    }

private:
    Result<> load(SourcePos first, Strip& strip) const {
        strip.first.reset();
        strip.blobs.clear();
        std::ranges::for_each(strip.columns, [](std::vector<Strip::Block>& blocks) { blocks.clear(); });
        Result<> read = world_.read_strip(first, [&](BlockPos block, ByteView blob) {
            const bool fits = strip.blobs.size() + blob.size() <= limits::map_strip_bytes;
            std::vector<Strip::Block>& blocks = strip.columns[block.x & (MapDatabase::strip_length - 1)];
            if (blocks.empty() || blocks.back().y != block.y) {
                blocks.push_back({block.y, strip.blobs.size(), fits ? blob.size() : 0});
                strip.blobs.insert(strip.blobs.end(), blob.begin(), fits ? blob.end() : blob.begin());
            }
        });
        if (!read && read.error().code != ErrorCode::damaged) {
            return read;
        }
        strip.first = first;
        strip.damage = read ? std::nullopt : std::optional(read.error());
        return {};
    }

    const LuantiWorld& world_;
    std::array<std::array<Strip, 2>, kept_rows> strips_;
    MapBlockDecoder decoder_;
};

std::unique_ptr<ColumnReader> LuantiWorld::make_reader() const {
    return std::make_unique<LuantiReader>(*this);
}

} // namespace

Result<ForeignWorldPtr> open_luanti_folder(const Path& folder) {
    const std::string backend = setting_of_file(folder / "world.mt", "backend").value_or("sqlite3");
    if (backend != "sqlite3") {
        return fail(ErrorCode::bad_input,
                    "the map of {} is kept in {}, and only SQLite can be read; have Luanti convert a copy of the world "
                    "with --migrate sqlite3",
                    folder.string(), escape_controls(backend));
    }
    if (std::error_code ignored; !std::filesystem::is_regular_file(folder / "map.sqlite", ignored)) {
        return fail(ErrorCode::not_found, "{} has no map.sqlite, which Luanti makes once the world is played",
                    folder.string());
    }
    return open_luanti_map(folder / "map.sqlite");
}

Result<ForeignWorldPtr> open_luanti_map(const Path& file) {
    std::unique_ptr<MapDatabase> map = FARVOX_TRY(MapDatabase::open(file));
    auto world = std::make_unique<LuantiWorld>(std::move(map));
    FARVOX_TRY(world->read_facts(file));
    return world;
}

} // namespace farvox::server::importing
