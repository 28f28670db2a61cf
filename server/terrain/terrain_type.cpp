#include "server/terrain/terrain_type.hpp"

#include "server/content/data_file.hpp"

namespace farvox::server {
namespace {

constexpr const char* source_file = "source.toml";

} // namespace

void store_terrain_type(TerrainType type, TerrainFiles& files) {
    if (type != TerrainType::noise) {
        std::erase_if(files, [](const auto& file) { return is_place_file(file.first); });
        files[source_file] = fmt::format("source = \"{}\"\n", terrain_name(type));
    }
}

Result<TerrainType> stored_terrain_type(const TerrainFiles& files) {
    const auto text = files.find(source_file);
    if (text == files.end()) {
        return TerrainType::noise;
    }
    DataFile file(fmt::format("terrain/{}", source_file), text->second);
    const size_t index = file["source"].choice({terrain_type_names.begin(), terrain_type_names.end()});
    FARVOX_TRY(file.check());
    return static_cast<TerrainType>(index);
}

} // namespace farvox::server
