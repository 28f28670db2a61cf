#include "server/content/assets.hpp"

#include "common/asset/limits.hpp"
#include "common/textures/texture_files.hpp"

namespace farvox::server {

Result<std::vector<Asset>> load_assets() {
    const std::vector<std::string> textures = FARVOX_TRY(list_texture_files());
    if (textures.size() > limits::listed_assets) {
        return fail("assets/textures has {} textures, and may have at most {}", textures.size(), limits::listed_assets);
    }
    std::vector<Asset> assets;
    for (const std::string& name : textures) {
        const SharedBytes pixels = share(encode_pixels(FARVOX_TRY(load_texture_file(name))));
        assets.push_back({{AssetKind::texture, name, AssetId::of(*pixels)}, pixels});
    }
    return assets;
}

} // namespace farvox::server
