#include "client/core/shared_catalogues.hpp"

#include <map>
#include <memory>
#include <mutex>
#include <utility>

namespace farvox::client {
namespace {

class SharedCatalogues {
public:
    Result<Catalogue> decode(ByteView encoded, ByteView installed) {
        const Source source(hash_asset(encoded), hash_asset(installed));
        const std::scoped_lock lock(mutex_);
        std::erase_if(decoded_, [](const auto& entry) { return entry.second.expired(); });

        std::shared_ptr<const Catalogue> whole = decoded_[source].lock();
        if (!whole) {
            whole = std::make_shared<const Catalogue>(FARVOX_TRY(decode_catalogue(encoded, installed)));
            decoded_[source] = whole;
        }
        Catalogue copy = *whole;
        copy.blocks = RegistryPtr(whole, whole->blocks.get()); // whoever holds the blocks keeps the entry alive
        return copy;
    }

private:
    using Source = std::pair<AssetHash, AssetHash>;

    std::mutex mutex_;
    std::map<Source, std::weak_ptr<const Catalogue>> decoded_;
};

} // namespace

Result<Catalogue> decode_shared_catalogue(ByteView encoded, ByteView installed) {
    static auto* const all = new SharedCatalogues(); // never destroyed, since a client's thread may outlast main
    return all->decode(encoded, installed);
}

} // namespace farvox::client
