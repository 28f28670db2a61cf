// The fuzz targets: each feeds any bytes to a family of our parsers, and uses what they accept.
#pragma once

#include "common/base/bytes.hpp"

namespace farvox::fuzz {

class Target {
public:
    virtual ~Target() = default;

    // Valid inputs, made by the game's own encoders and from its own files.
    virtual std::vector<Bytes> seeds() = 0;

    // True if the input was accepted. A fault ends the process.
    virtual bool run(ByteView input) = 0;
};

std::vector<std::string_view> target_names();

// Null for an unknown name.
std::unique_ptr<Target> make_target(std::string_view name);

std::unique_ptr<Target> make_handshake_target();
std::unique_ptr<Target> make_messages_target();
std::unique_ptr<Target> make_to_server_target();
std::unique_ptr<Target> make_to_client_target();
std::unique_ptr<Target> make_codec_target();
std::unique_ptr<Target> make_assets_target();
std::unique_ptr<Target> make_plain_media_target();
std::unique_ptr<Target> make_commands_target();
std::unique_ptr<Target> make_texts_target();
std::unique_ptr<Target> make_data_files_target();
std::unique_ptr<Target> make_terrain_target();
std::unique_ptr<Target> make_media_files_target();
std::unique_ptr<Target> make_lua_target();
std::unique_ptr<Target> make_stored_values_target();
std::unique_ptr<Target> make_world_rows_target();
std::unique_ptr<Target> make_own_files_target();
std::unique_ptr<Target> make_cache_target(); // a part of that
std::unique_ptr<Target> make_blueprint_target();
std::unique_ptr<Target> make_schem_target();
std::unique_ptr<Target> make_nbt_builds_target();
std::unique_ptr<Target> make_mts_target();
std::unique_ptr<Target> make_vox_target();
std::unique_ptr<Target> make_region_target();
std::unique_ptr<Target> make_anvil_chunk_target();
std::unique_ptr<Target> make_map_block_target();

} // namespace farvox::fuzz
