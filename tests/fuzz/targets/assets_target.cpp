// A server's list of assets, the parts that it sends of them, their pixels, and the bundles that messages come in.

#include "client/assets/asset_loader.hpp"
#include "common/asset/pixels.hpp"
#include "protocol/net/bundle.hpp"
#include "protocol/wire/asset_list.hpp"
#include "tests/fuzz/targets/script.hpp"
#include "tests/fuzz/targets/targets.hpp"

namespace farvox::fuzz {

using namespace client;

namespace {

// A `list` starts a loader, as if it had been downloaded. An `asset` is sent under its own hash.
enum class AssetVerb : uint8_t { list, asset, bundle, count };

constexpr size_t max_asset_steps = 8;

class AssetsTarget final : public Target {
public:
    std::vector<Bytes> seeds() override {
        const Bytes pixels = encode_pixels(Image::filled(2, 3, {1, 2, 3, 4}));
        const std::vector<AssetEntry> entries{{AssetKind::texture, "stone", AssetId::of(pixels)},
                                              {AssetKind::texture, "rock", AssetId::of(pixels)}};
        BundleWriter bundle;
        bundle.add(bytes_of("one"));
        bundle.add(bytes_of("another"));
        return {write_script<AssetVerb>({{AssetVerb::list, encode_asset_list(entries)}, {AssetVerb::asset, pixels}}),
                write_script<AssetVerb>({{AssetVerb::bundle, {bundle.bytes().begin(), bundle.bytes().end()}}})};
    }

    bool run(ByteView input) override {
        loader_.reset();
        downloads_ = {};
        bool accepted = true;
        for (const Step<AssetVerb>& step : read_script<AssetVerb>(input, max_asset_steps)) {
            if (step.verb == AssetVerb::list) {
                loader_.emplace(AssetId::of(step.bytes), std::nullopt, [](const AssetEntry&) { return true; });
                accepted = advance() && accepted;
            }
            accepted = (step.verb == AssetVerb::bundle ? unbundle(step.bytes) : hear(step.bytes)) && accepted;
        }
        return accepted;
    }

private:
    bool hear(ByteView bytes) {
        if (const Result<Image> image = decode_pixels(bytes)) {
            FARVOX_ASSERT(std::ranges::equal(encode_pixels(*image), bytes));
        }
        const AssetHash hash = hash_asset(bytes);
        return loader_ && downloads_.receive({hash, bytes.first(bytes.size() / 2)}) &&
               downloads_.receive({hash, bytes.subspan(bytes.size() / 2)}) && advance();
    }

    bool advance() {
        const Result<AssetLoader::Progress> progress = loader_ ? loader_->advance(downloads_.take()) : fail("no list");
        if (!progress) {
            return false;
        }
        for (const AssetId& wanted : progress->wanted) {
            downloads_.expect(wanted);
        }
        for (const Asset& asset : progress->ready) {
            FARVOX_ASSERT(hash_asset(*asset.bytes) == asset.entry.id.hash);
        }
        return true;
    }

    static bool unbundle(ByteView bytes) {
        for (BundleReader bundle(bytes); !bundle.at_end();) {
            const std::optional<ByteView> message = bundle.next();
            if (!message) {
                return false;
            }
            const auto start = static_cast<size_t>(message->data() - bytes.data());
            FARVOX_ASSERT(start % 8 == 0 && start + message->size() <= bytes.size());
        }
        return true;
    }

    std::optional<AssetLoader> loader_;
    AssetDownloads downloads_;
};

} // namespace

std::unique_ptr<Target> make_assets_target() {
    return std::make_unique<AssetsTarget>();
}

} // namespace farvox::fuzz
