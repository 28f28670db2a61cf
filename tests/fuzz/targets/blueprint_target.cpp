// A blueprint, as a file or a client brings it.

#include "common/base/compression.hpp"
#include "common/building/blueprint.hpp"
#include "common/building/limits.hpp"
#include "tests/fuzz/targets/targets.hpp"

namespace farvox::fuzz {
namespace {

// An input is tried as it is, and as the contents of a sound frame, since mutations seldom get past a checksum.
class BlueprintTarget final : public Target {
public:
    std::vector<Bytes> seeds() override {
        Bytes contents;
        FARVOX_ASSERT(static_cast<bool>(
            decompress(ByteView(sample_).subspan(header_bytes), limits::blueprint_unpacked_bytes, contents)));
        return {sample_, contents};
    }

    bool run(ByteView input) override {
        Bytes wrapped(sample_.begin(), sample_.begin() + header_bytes);
        std::ranges::copy(compress({input}), std::back_inserter(wrapped));
        return use(input) || use(wrapped);
    }

private:
    static constexpr size_t header_bytes = 8;

    bool use(ByteView bytes) const {
        const Result<Blueprint> blueprint = decode_blueprint(bytes);
        if (blueprint) {
            FARVOX_ASSERT(resolve_palette(*blueprint, blocks_).size() == blueprint->palette.size());
            FARVOX_ASSERT(*decode_blueprint(*encode_blueprint(*blueprint)) == *blueprint);
        }
        return static_cast<bool>(blueprint);
    }

    BlockRegistry blocks_{{{.name = "air", .text = "air"},
                           {.name = "sign", .text = "sign[facing=north]"},
                           {.name = "sign", .text = "sign[facing=east]", .is_default = false}}};
    Bytes sample_ = *encode_blueprint({.size = {2, 1, 2},
                                       .palette = {"air", "sign[facing=east]", "chest"},
                                       .cells = {0, 1, 2, 0},
                                       .data = {{1, {{"text", "one\ntwo"}}}, {2, {{"items", "0 stick 3\n"}}}}});
};

} // namespace

std::unique_ptr<Target> make_blueprint_target() {
    return std::make_unique<BlueprintTarget>();
}

} // namespace farvox::fuzz
