// The files that people edit. An input is a byte that says which file, and then its text.

#include "client/mesh/mesh_tables.hpp"
#include "common/base/temporary_folder.hpp"
#include "protocol/net/invitation.hpp"
#include "protocol/net/ip_range.hpp"
#include "protocol/net/known_servers.hpp"
#include "server/app/settings_file.hpp"
#include "server/content/blocks.hpp"
#include "server/content/data_files.hpp"
#include "server/content/item_files.hpp"
#include "server/nature/nature_rules.hpp"
#include "server/terrain/generator.hpp"
#include "tests/fuzz/targets/samples.hpp"
#include "tests/fuzz/targets/script.hpp"
#include "tests/fuzz/targets/targets.hpp"

namespace farvox::fuzz {

using namespace client;
using namespace server;

namespace {

// The terrain's files follow, in the order of their names.
enum class FileKind : uint8_t { blocks, items, recipes, nature, settings, known_servers, key, terrain };

std::string asset_text(std::string_view name) {
    return *read_file(shared_path("assets") / name, limits::data_file_bytes);
}

class DataFilesTarget final : public Target {
public:
    std::vector<Bytes> seeds() override {
        std::vector<Bytes> inputs;
        const auto add = [&](auto kind, std::string_view text) {
            inputs.push_back(copy_of(static_cast<char>(kind) + std::string(text)));
        };
        add(FileKind::blocks, sample_blocks_text);
        add(FileKind::blocks, asset_text("blocks.toml"));
        add(FileKind::blocks, R"(block = [{ name = "clay" }]
            family = [{ name = "red", templates = ["dyed"], except = ["red_clay"] }]
            template = [{ name = "dyed", family = [{ name = "pale_{name}", templates = ["baked"] }], block = [{ name = "{name}_clay" }] },
                        { name = "baked", defaults = { top = "{family}" }, block = [{ name = "{name}", top = "{top}" }] }])");
        add(FileKind::items, items_);
        add(FileKind::recipes, recipes_);
        add(FileKind::nature, asset_text("nature.toml"));
        for (const Setting& setting : all_settings()) {
            add(FileKind::settings, setting.default_text.empty()
                                        ? fmt::format("{} = {}\r\n", setting.name, setting.example)
                                        : fmt::format("{} = \"{}\"\n", setting.name, setting.default_text));
        }
        add(FileKind::known_servers, "farvox://[2001:db8::1]:5/" + format_key({1}) + "/token");
        add(FileKind::known_servers, "localhost:27450 " + format_key({1}) + "\n");
        add(FileKind::key, "farvox-secret-key " + format_key({1}) + "\n");
        auto kind = static_cast<size_t>(FileKind::terrain);
        for (const auto& [name, text] : terrain_) {
            add(kind++, text);
        }
        return inputs;
    }

    bool run(ByteView input) override {
        if (input.empty()) {
            return false;
        }
        const size_t kind = input[0] % (static_cast<size_t>(FileKind::terrain) + terrain_.size());
        return static_cast<bool>(read(kind, text_of(input.subspan(1))));
    }

private:
    Result<> read(size_t kind, std::string_view text) {
        switch (static_cast<FileKind>(kind)) {
        case FileKind::blocks:
            return read_blocks(text);
        case FileKind::items:
            return read_items(blocks_, text, recipes_);
        case FileKind::recipes:
            return read_items(blocks_, items_, text);
        case FileKind::nature:
            return read_nature(text);
        case FileKind::settings:
            return read_settings(text);
        case FileKind::known_servers:
            static_cast<void>(parse_invitation(text));
            static_cast<void>(without_secret(text));
            static_cast<void>(parse_ip_range(text));
            FARVOX_TRY(find_pinned_key(write("known_servers", text), {"localhost"}));
            return {};
        case FileKind::key:
            FARVOX_TRY(Identity::load_or_create(write("player.key", text)));
            return {};
        default:
            return read_terrain(kind - static_cast<size_t>(FileKind::terrain), text);
        }
    }

    std::string write(std::string_view name, std::string_view text) const {
        FARVOX_ASSERT(write_file(folder_.file(name), text, Durability::cached));
        return folder_.file(name);
    }

    static Result<> read_blocks(std::string_view text) {
        const Result<std::vector<BlockState>> states = parse_blocks("blocks.toml", text);
        FARVOX_TRY(states);
        const auto blocks = make_registry(*states);
        FARVOX_TRY(blocks);
        const MeshTables tables(*blocks, std::vector<Biome>(1));
        return read_items(*blocks, "", "recipe = []");
    }

    // What a server accepts, its clients must.
    static Result<> read_items(const RegistryPtr& blocks, std::string_view items, std::string_view recipes) {
        const Result<ItemBookPtr> book = parse_items(*blocks, items, recipes);
        FARVOX_TRY(book);
        FARVOX_ASSERT(decode_catalogue(encode_catalogue({blocks, std::vector<Biome>(1), *book})));
        return {};
    }

    Result<> read_nature(std::string_view text) const {
        DataFiles files;
        files.add("nature.toml", text);
        FARVOX_TRY(read_nature_rules(std::move(files), *blocks_));
        return {};
    }

    Result<> read_settings(std::string_view text) const {
        write("server.toml", text);
        const Result<SettingValues> values = read_settings_file(folder_.path());
        FARVOX_TRY(values);
        FARVOX_TRY(combine_settings({*values}));
        return {};
    }

    Result<> read_terrain(size_t place, std::string_view text) const {
        TerrainRecipe recipe{.seed = 1, .files = terrain_};
        std::next(recipe.files.begin(), static_cast<ptrdiff_t>(place))->second = text;
        const auto generator = Generator::create(recipe, blocks_);
        FARVOX_TRY(generator);
        const uint64_t dice = hash_bytes(bytes_of(text));
        const ColumnKey key{static_cast<int>(dice % 3), static_cast<int>(dice >> 56U), static_cast<int>(dice % 251)};
        (*generator)->column(key, {-1, -1});
        return {};
    }

    TemporaryFolder folder_;
    RegistryPtr blocks_ = *load_registry();
    std::string items_ = asset_text("items.toml");
    std::string recipes_ = asset_text("recipes.toml");
    TerrainFiles terrain_ = *load_terrain_files();
};

} // namespace

std::unique_ptr<Target> make_data_files_target() {
    return std::make_unique<DataFilesTarget>();
}

} // namespace farvox::fuzz
