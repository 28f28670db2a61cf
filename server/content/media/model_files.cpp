#include "server/content/media/model_files.hpp"
#include "common/base/text.hpp"

namespace farvox::server {

std::optional<ModelFile> read_model_file(const DataValue& name) {
    const Mod* mod = name.mod();
    const std::string typed = name.text();
    std::vector<std::string> paths;
    for (const std::string_view extension : {"", ".gltf", ".glb"}) {
        std::string path = fmt::format("models/{}{}", typed, extension);
        if (mod != nullptr && mod->file(path) != nullptr) {
            paths.push_back(std::move(path));
        }
    }
    if (mod == nullptr || paths.size() != 1) {
        const std::string stem = escape_controls(typed);
        name.reject(paths.empty() ? fmt::format("this mod has no models/{0}.gltf or models/{0}.glb", stem)
                                  : fmt::format("this mod has both models/{0}.gltf and models/{0}.glb", stem));
        return std::nullopt;
    }

    // The mod's files are in memory, by their paths within it, so one that leads out of it finds nothing.
    const Path folder = Path(paths.front()).parent_path();
    const auto linked = [&](const std::string& path) {
        return mod->file((folder / path).lexically_normal().generic_string());
    };
    Result<GltfScene> scene = read_gltf(*mod->file(paths.front()), linked);
    if (!scene) {
        name.reject(fmt::format("{}: {}", paths.front(), scene.error().message));
        return std::nullopt;
    }
    return ModelFile{paths.front(), *std::move(scene)};
}

} // namespace farvox::server
