#include "server/content/media/sound_files.hpp"

#include "common/asset/limits.hpp"
#include "server/content/assets.hpp"
#include "server/media/ogg_file.hpp"

namespace farvox::server {
namespace {

constexpr std::string_view sound_extension = ".ogg";

std::string without_take_number(std::string_view path) {
    const std::string_view stem = path.substr(0, path.size() - sound_extension.size());
    const size_t mark = stem.find_last_not_of("0123456789");
    return fmt::format("{}{}", stem[mark] == '.' ? stem.substr(0, mark) : stem, sound_extension);
}

Result<Recording> read_takes(const Mod& mod, std::span<const std::string> paths) {
    Recording recording;
    for (const std::string& path : paths) {
        Result<SoundTake> take = decode_ogg(*mod.file(path));
        if (!take) {
            return fail("{}: {}", mod.path_of(path), take.error().message);
        }
        recording.takes.push_back(*std::move(take));
        if (recording.takes.size() > limits::sound_takes || recording.seconds() > limits::sound_seconds) {
            return fail("{}: a sound has at most {} takes, which last at most {} s together", mod.path_of(path),
                        limits::sound_takes, limits::sound_seconds);
        }
    }
    return recording;
}

} // namespace

Result<std::vector<Asset>> load_sounds(const Mod& mod) {
    std::map<std::string, std::vector<std::string>> paths_by_name;
    for (const std::string& path : mod.files_in("sounds", sound_extension)) {
        if (const std::string name = asset_name(mod, without_take_number(path)); !name.empty()) {
            paths_by_name[name].push_back(path);
        }
    }
    std::vector<Asset> assets;
    size_t bytes = 0;
    for (const auto& [name, paths] : paths_by_name) {
        const Recording recording = FARVOX_TRY(read_takes(mod, paths));
        assets.push_back(make_asset(AssetKind::sound, name, encode_recording(recording)));
        FARVOX_TRY(count_asset_bytes(bytes, assets.back(), mod.path_of(paths.front())));
    }
    return assets;
}

} // namespace farvox::server
