// The texture unit of each sampler and the slot of each uniform block. They are the same in every shader.
#pragma once

#include <array>
#include <cstdint>

namespace farvox::client::gl {

enum class Unit : uint8_t {
    source, // a post-processing pass's input, and the UI's images: bound before each use
    quads,
    pages,
    materials,
    tints,
    model_faces,
    block_textures,
    sign_atlas,
    noise,
    albedo,
    light,
    depth,
    shadow_maps,
    occlusion,
    lit,
    history,
    stains,
    exits,
};

// By Unit.
inline constexpr std::array sampler_names{
    "u_source",         "u_quads",      "u_pages", "u_materials", "u_tints",  "u_model_faces",
    "u_block_textures", "u_sign_atlas", "u_noise", "u_albedo",    "u_light",  "u_depth",
    "u_shadow_maps",    "u_occlusion",  "u_lit",   "u_history",   "u_stains", "u_exits"};

enum class Block : uint8_t { frame, cascades };

// By Block.
inline constexpr std::array block_names{"Frame", "Cascades"};

} // namespace farvox::client::gl
