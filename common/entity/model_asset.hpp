// A textured model, and the plain form in which it travels.
#pragma once

#include "common/asset/pixels.hpp"
#include "common/entity/entity_model.hpp"

#include <memory>

namespace farvox {

struct ModelAsset {
    EntityModel model; // with no boxes and no channels
    Image texture;     // a texel is a hole where its alpha is under one half

    bool operator==(const ModelAsset&) const = default;
};

using ModelAssetPtr = std::shared_ptr<const ModelAsset>;

Bytes encode_model(const ModelAsset& asset);

// Safe on any input, and pose_model is safe on what it gives.
Result<ModelAsset> decode_model(ByteView bytes);

} // namespace farvox
