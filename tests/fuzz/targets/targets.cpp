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
    {"to_server", make_to_server_target},
    {"to_client", make_to_client_target},
    {"codec", make_codec_target},
    {"commands", make_commands_target},
    {"data_files", make_data_files_target},
    {"region", make_region_target},
    {"anvil_chunk", make_anvil_chunk_target},
    {"map_block", make_map_block_target},
    {"cache", make_cache_target},
    {"assets", make_assets_target},
    {"plain_media", make_plain_media_target},
    {"media_files", make_media_files_target},
    {"blueprint", make_blueprint_target},
    {"schem", make_schem_target},
    {"schematic", make_schematic_target},
    {"litematic", make_litematic_target},
    {"structure", make_structure_target},
    {"mts", make_mts_target},
    {"vox", make_vox_target},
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
