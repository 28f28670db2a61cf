#include "server/content/assets.hpp"

#include "common/base/text.hpp"
#include "common/textures/texture_files.hpp"
#include "server/content/mods/mod_names.hpp"

namespace farvox::server {

std::string asset_name(const Mod& mod, std::string_view path) {
    const std::vector<std::string_view> parts = split(path.substr(0, path.rfind('.')), '/');
    const std::string_view owner = parts.size() == 3 ? parts[1] : std::string_view(mod.name);
    const bool is_named = parts.size() <= 3 && is_bare_name(parts.back()) && mod.may_name(owner);
    return is_named ? own_name(owner, parts.back()) : "";
}

Result<std::vector<Asset>> load_assets(const Mod& mod) {
    std::vector<Asset> assets;
    for (const std::string& path : mod.files_in("textures", ".png")) {
        if (std::string name = asset_name(mod, path); !name.empty()) {
            const Image image = FARVOX_TRY(decode_png(mod.path_of(path), *mod.file(path)));
            const SharedBytes pixels = share(encode_pixels(image));
            assets.push_back({{AssetKind::texture, std::move(name), AssetId::of(*pixels)}, pixels});
        }
    }
    return assets;
}

} // namespace farvox::server
