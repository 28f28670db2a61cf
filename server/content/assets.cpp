#include "server/content/assets.hpp"

#include "common/asset/limits.hpp"
#include "common/asset/recording.hpp"
#include "common/base/text.hpp"
#include "common/textures/texture_files.hpp"
#include "server/content/media/sound_files.hpp"
#include "server/content/mods/mod_names.hpp"

#include <algorithm>

namespace farvox::server {
namespace {

std::pair<AssetKind, std::string_view> key_of_asset(const Asset& asset) {
    return {asset.entry.kind, asset.entry.name};
}

// Whether an asset of kind `has` may be named where one of kind `wanted` is asked for.
bool serves_as(AssetKind has, AssetKind wanted) {
    return has == wanted || (has == AssetKind::sound_recipes && wanted == AssetKind::sound);
}

bool has_asset(std::span<const Asset> assets, AssetKind kind, std::string_view name) {
    return find_asset(assets, kind, name) != nullptr ||
           (kind == AssetKind::sound && find_asset(assets, AssetKind::sound_recipes, name) != nullptr);
}

Result<std::vector<Asset>> load_textures(const Mod& mod) {
    std::vector<Asset> assets;
    size_t bytes = 0;
    for (const std::string& path : mod.files_in("textures", ".png")) {
        std::string name = asset_name(mod, path);
        if (name.empty()) {
            continue;
        }
        const Image image = FARVOX_TRY(decode_png(mod.path_of(path), *mod.file(path)));
        const Asset& texture =
            assets.emplace_back(make_asset(AssetKind::texture, std::move(name), encode_pixels(image)));
        const bool replaces_tile = !mod.is_base() && mod_of_name(texture.entry.name) == base_mod_name;
        if (const Result<> fits = replaces_tile ? check_tile_size(texture) : Result<>(); !fits) {
            return fail("{}: {}", mod.path_of(path), fits.error().message);
        }
        FARVOX_TRY(count_asset_bytes(bytes, texture, mod.path_of(path)));
    }
    return assets;
}

} // namespace

std::string asset_name(const Mod& mod, std::string_view path) {
    const std::vector<std::string_view> parts = split(path.substr(0, path.rfind('.')), '/');
    const std::string_view owner = parts.size() == 3 ? parts[1] : std::string_view(mod.name);
    const bool is_named = parts.size() <= 3 && is_bare_name(parts.back()) && mod.may_name(owner);
    return is_named ? own_name(owner, parts.back()) : "";
}

Result<std::vector<Asset>> load_assets(const Mod& mod) {
    std::vector<Asset> assets = FARVOX_TRY(load_textures(mod));
    const std::vector<Asset> sounds = FARVOX_TRY(load_sounds(mod));
    assets.insert(assets.end(), sounds.begin(), sounds.end());
    return assets;
}

Asset make_asset(AssetKind kind, std::string name, Bytes bytes) {
    FARVOX_ASSERT(bytes.size() <= limits::asset_bytes);
    const SharedBytes shared = share(std::move(bytes));
    return {{kind, std::move(name), AssetId::of(*shared)}, shared};
}

Result<> count_asset_bytes(size_t& bytes, const Asset& asset, std::string_view source) {
    bytes += asset.bytes->size();
    if (bytes > limits::server_asset_bytes) {
        return fail("{}: with it the textures, models and sounds unpack to more than {} MiB, which is the most", source,
                    limits::server_asset_bytes / limits::mib);
    }
    return {};
}

Result<> add_assets(std::vector<Asset>& assets, std::span<const Asset> more, std::string_view source) {
    assets.insert(assets.begin(), more.rbegin(), more.rend());
    std::ranges::stable_sort(assets, {}, key_of_asset);
    assets.erase(std::ranges::unique(assets, {}, key_of_asset).begin(), assets.end());
    if (assets.size() > limits::listed_assets) {
        return fail("{}: with it there are {} textures, models and sounds, and a server has at most {}", source,
                    assets.size(), limits::listed_assets);
    }
    size_t bytes = 0;
    for (const Asset& asset : assets) {
        FARVOX_TRY(count_asset_bytes(bytes, asset, source));
    }
    return {};
}

const Asset* find_asset(std::span<const Asset> assets, AssetKind kind, std::string_view name) {
    const auto found = std::ranges::lower_bound(assets, std::pair(kind, name), {}, key_of_asset);
    return found != assets.end() && key_of_asset(*found) == std::pair(kind, name) ? &*found : nullptr;
}

Result<std::string> resolve_asset(std::span<const Asset> assets, AssetKind kind, std::string_view mod,
                                  std::string_view typed) {
    const auto exists = [&](std::string_view full) {
        return has_asset(assets, kind, full) ||
               (kind == AssetKind::sound && std::ranges::count(built_in_sounds, full) > 0);
    };
    if (std::string name = resolve_name(mod, typed, exists); exists(name)) {
        return name;
    }
    std::vector<std::string_view> names;
    for (const Asset& asset : assets) {
        if (serves_as(asset.entry.kind, kind)) {
            const std::string_view name = asset.entry.name;
            names.push_back(mod_of_name(name) == mod ? without_mod(name) : name);
        }
    }
    const std::string shown = escape_controls(typed.substr(0, limits::asset_name_bytes));
    const std::string advice = did_you_mean(shown, names);
    if (kind == AssetKind::particles) {
        return fail("no [[particle]] in particles.toml is named '{}'{}", shown, advice);
    }
    if (kind == AssetKind::sound_recipes) {
        return fail("no [[sound]] in sounds/*.toml is named '{}'{}", shown, advice);
    }
    return kind == AssetKind::sound
               ? fail("there is no sound '{0}': no sounds/{0}.ogg and no [[sound]]{1}", shown, advice)
               : fail("there is no texture '{0}': no textures/{0}.png{1}", shown, advice);
}

std::string read_asset_name(std::span<const Asset> assets, AssetKind kind, const DataValue& name) {
    const std::string full = name.reference([&](std::string_view own) { return has_asset(assets, kind, own); });
    if (const auto found = resolve_asset(assets, kind, name.mod_name(), name.text()); !found && !assets.empty()) {
        name.reject(found.error().message);
    }
    return full;
}

Result<> check_tile_size(const Asset& texture) {
    const Image image = FARVOX_TRY(decode_pixels(*texture.bytes));
    if (image.width != image.height || tile_side % image.width != 0) {
        return fail(
            "the texture {} is {}x{}; that of a block, an item or a particle must be 16x16 or 32x32, or a smaller "
            "power of two",
            texture.entry.name, image.width, image.height);
    }
    return {};
}

} // namespace farvox::server
