// An asset is plain data that only a client's picture or sound needs. It travels, and is kept, under its hash.
#pragma once

#include "common/base/bytes.hpp"

#include <array>
#include <string>

namespace farvox {

// BLAKE2b. Unlike hash_bytes, it holds against a server that looks for two assets with one hash.
using AssetHash = std::array<uint8_t, 32>;

AssetHash hash_asset(ByteView bytes);

// Each kind has one plain form, whatever file it was read from. The values travel, so new ones go last, and a client
// passes over a kind that it does not know.
enum class AssetKind : uint8_t {
    texture,   // pixels.hpp
    model,     // common/entity/model_asset.hpp; it has the name of its kind of entity
    sound,     // recording.hpp
    particles, // particle_effect.hpp

    // common/synth/sound_recipe.hpp. A server keeps one for each name, and lists them all as one, named "sounds".
    sound_recipes,
};

struct AssetId {
    AssetHash hash{};
    uint32_t size = 0;

    static AssetId of(ByteView bytes) { return {hash_asset(bytes), static_cast<uint32_t>(bytes.size())}; }

    bool operator==(const AssetId&) const = default;
};

// What the catalogue calls an asset, and what stands behind that name on one server.
struct AssetEntry {
    AssetKind kind = AssetKind::texture;
    std::string name;
    AssetId id;

    bool operator==(const AssetEntry&) const = default;
};

struct Asset {
    AssetEntry entry;
    SharedBytes bytes;
};

} // namespace farvox
