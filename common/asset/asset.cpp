#include "common/asset/asset.hpp"

#include <sodium.h>

namespace farvox {

AssetHash hash_asset(ByteView bytes) {
    AssetHash hash{};
    crypto_generichash(hash.data(), hash.size(), bytes.data(), bytes.size(), nullptr, 0);
    return hash;
}

} // namespace farvox
