// The client's cache, on files that hold anything and that change while it has them open.

#include "client/core/piece_cache.hpp"
#include "common/base/temporary_folder.hpp"
#include "tests/fuzz/targets/script.hpp"
#include "tests/fuzz/targets/targets.hpp"

#include <fstream>

namespace farvox::fuzz {

using namespace client;

namespace {

// The first two overwrite a file in place. For `put` and `get`, the first byte chooses the piece.
enum class CacheVerb : uint8_t { newer_file, older_file, put, get, reopen, count };

constexpr size_t max_cache_steps = 24;
constexpr uint64_t cached_world = 1;
constexpr size_t small_cache_bytes = 600;

StampedPiece piece_numbered(uint8_t number) {
    return {{{0, number % 4, 0}}, number / 4U};
}

// Each piece has one true content, so anything else that the cache gives is a fault.
Bytes content_of(uint8_t number) {
    Bytes content(1 + number % 97, number);
    return content;
}

std::string pack_path(const TemporaryFolder& folder, CacheVerb which) {
    return folder.file(fmt::format("{:016x}.{}", cached_world, which == CacheVerb::newer_file ? "newer" : "older"));
}

class CacheTarget final : public Target {
public:
    std::vector<Bytes> seeds() override {
        using enum CacheVerb;
        const TemporaryFolder folder;
        PieceCache cache(folder.path(), cached_world);
        cache.put(piece_numbered(5), content_of(5));
        cache.put(piece_numbered(9), content_of(9));
        const Bytes pack = copy_of(*read_file(pack_path(folder, newer_file), small_cache_bytes));
        return {write_script<CacheVerb>({{newer_file, pack}, {reopen}, {get, {5}}, {put, {90}}, {get, {90}}}),
                write_script<CacheVerb>({{older_file, pack}, {reopen}, {get, {9}}, {reopen}, {get, {9}}}),
                write_script<CacheVerb>({{put, {90}}, {put, {91}}, {put, {92}}, {get, {90}}, {get, {92}}})};
    }

    bool run(ByteView input) override {
        const TemporaryFolder folder;
        std::optional<PieceCache> cache(std::in_place, folder.path(), cached_world, small_cache_bytes);
        bool all_found = true;
        for (const Step<CacheVerb>& step : read_script<CacheVerb>(input, max_cache_steps)) {
            const uint8_t number = step.bytes.empty() ? 0 : step.bytes[0];
            if (step.verb == CacheVerb::put) {
                cache->put(piece_numbered(number), content_of(number));
            } else if (step.verb == CacheVerb::get) {
                const std::optional<Bytes> found = cache->get(piece_numbered(number));
                FARVOX_ASSERT(!found || *found == content_of(number));
                all_found = all_found && found;
            } else if (step.verb == CacheVerb::reopen) {
                cache.emplace(folder.path(), cached_world, small_cache_bytes);
            } else {
                std::ofstream(pack_path(folder, step.verb), std::ios::binary) << text_of(step.bytes);
            }
        }
        return all_found;
    }
};

} // namespace

std::unique_ptr<Target> make_cache_target() {
    return std::make_unique<CacheTarget>();
}

} // namespace farvox::fuzz
