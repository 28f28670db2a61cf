#include "server/app/cli/mod_sounds.hpp"

#include "common/base/byte_io.hpp"
#include "common/synth/recipe_synthesis.hpp"
#include "server/content/assets.hpp"
#include "server/content/content.hpp"
#include "server/content/mods/mod_folders.hpp"

namespace farvox::server {
namespace {

Bytes encode_wav(const SoundTake& take) {
    constexpr uint32_t format_bytes = 16;
    constexpr uint16_t sample_bytes = sizeof(int16_t);
    const auto data_bytes = static_cast<uint32_t>(take.samples.size() * sample_bytes);
    Bytes file;
    const auto chunk = [&](std::string_view tag, uint32_t size) {
        std::ranges::copy(tag, std::back_inserter(file));
        append(file, size);
    };
    chunk("RIFF", 20 + format_bytes + data_bytes);
    chunk("WAVEfmt ", format_bytes);
    append<uint16_t>(file, 1); // PCM
    append<uint16_t>(file, 1); // channels
    append<uint32_t>(file, take.rate_hz);
    append<uint32_t>(file, take.rate_hz * sample_bytes);
    append<uint16_t>(file, sample_bytes);
    append<uint16_t>(file, 8 * sample_bytes);
    chunk("data", data_bytes);
    for (const int16_t sample : take.samples) {
        append(file, sample);
    }
    return file;
}

Result<> write_sound(const Asset& asset, const Path& out_folder) {
    const SoundRecipes recipes = FARVOX_TRY(decode_sound_recipes(*asset.bytes));
    const SoundTake take = synthesise(recipes.at(asset.entry.name), 0);
    const Path path = out_folder / fmt::format("{}.wav", without_mod(asset.entry.name));
    FARVOX_TRY(write_file(path, text_of(encode_wav(take)), Durability::cached));
    fmt::print("{}: {:.2f} s\n", path.string(), take.seconds());
    return {};
}

} // namespace

Result<> write_mod_sounds(const ModToolOptions& options) {
    ModSet mods = FARVOX_TRY(find_mod_with_dependencies(options.folder, options.dependencies));
    const Content content = FARVOX_TRY(load_content(std::move(mods)));
    const Mod& mod = *content.mods.loaded.back();
    std::vector<Asset> recipes = content.assets;
    std::erase_if(recipes, [](const Asset& asset) { return asset.entry.kind != AssetKind::sound_recipes; });

    std::vector<const Asset*> chosen;
    for (const std::string& typed : options.sounds) {
        const std::string name = FARVOX_TRY(resolve_asset(recipes, AssetKind::sound_recipes, mod.name, typed));
        chosen.push_back(find_asset(recipes, AssetKind::sound_recipes, name));
    }
    for (const Asset& recipe : recipes) {
        if (options.sounds.empty() && mod_of_name(recipe.entry.name) == mod.name) {
            chosen.push_back(&recipe);
        }
    }
    if (chosen.empty()) {
        return fail(ErrorCode::not_found, "{} has no [[sound]] in sounds/*.toml", mod.name);
    }
    for (const Asset* recipe : chosen) {
        FARVOX_TRY(write_sound(*recipe, options.sound_folder));
    }
    return {};
}

} // namespace farvox::server
