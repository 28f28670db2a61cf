#include "tests/fuzz/targets/targets.hpp"

#include <algorithm>
#include <array>

namespace farvox::fuzz {
namespace {

struct NamedTarget {
    std::string_view name;
    std::unique_ptr<Target> (*make)();
};

constexpr auto all_targets = std::to_array<NamedTarget>({
    {"handshake", make_handshake_target},
    {"messages", make_messages_target},
    {"to_server", make_to_server_target},
    {"to_client", make_to_client_target},
    {"codec", make_codec_target},
    {"assets", make_assets_target},
    {"plain_media", make_plain_media_target},
    {"commands", make_commands_target},
    {"texts", make_texts_target},
    {"data_files", make_data_files_target},
    {"terrain", make_terrain_target},
    {"media_files", make_media_files_target},
    {"lua", make_lua_target},
    {"stored_values", make_stored_values_target},
    {"world_rows", make_world_rows_target},
    {"own_files", make_own_files_target},
    {"blueprint", make_blueprint_target},
    {"schem", make_schem_target},
    {"nbt_builds", make_nbt_builds_target},
    {"mts", make_mts_target},
    {"vox", make_vox_target},
    {"region", make_region_target},
    {"anvil_chunk", make_anvil_chunk_target},
    {"map_block", make_map_block_target},
});

} // namespace

std::vector<std::string_view> target_names() {
    std::vector<std::string_view> names(all_targets.size());
    std::ranges::transform(all_targets, names.begin(), &NamedTarget::name);
    return names;
}

std::unique_ptr<Target> make_target(std::string_view name) {
    const auto* found = std::ranges::find(all_targets, name, &NamedTarget::name);
    return found == all_targets.end() ? nullptr : found->make();
}

} // namespace farvox::fuzz
