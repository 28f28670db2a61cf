// Other games' build files: the targets differ in their seeds and in how they get past a checksum.

#include "common/base/text.hpp"
#include "common/formats/build_files.hpp"
#include "tests/fuzz/targets/targets.hpp"
#include "tests/support/sample_builds.hpp"

namespace farvox::fuzz {
namespace {

constexpr int64_t fuzzed_cells = 1 << 16; // a larger box would only be slower

bool use_build(ByteView file) {
    const Result<ForeignBuild> build = read_build(file, fuzzed_cells);
    if (!build) {
        FARVOX_ASSERT(is_plain_text(build.error().message));
        return false;
    }
    const BoxSize size = build->size;
    FARVOX_ASSERT(std::ssize(build->cells) == int64_t{size.x} * size.y * size.z);
    FARVOX_ASSERT(std::ranges::all_of(build->cells, [&](uint16_t cell) {
        return cell == ForeignBuild::leave_alone || cell < build->palette.size();
    }));
    FARVOX_ASSERT(std::ranges::count(count_cells(*build), 0) == 0 &&
                  std::ranges::all_of(build->palette, is_plain_text));
    for (const auto& [index, data] : build->data) {
        FARVOX_ASSERT(build->cells.at(index) != ForeignBuild::leave_alone && check_sign_text(fit_sign(data).text));
    }
    return true;
}

// Mends the hash that guards our own tag, so that what is inside is read.
Bytes with_own_tag_trusted(ByteView input) {
    Bytes mended(input.begin(), input.end());
    NbtDocument document;
    if (const Result<Nbt> root = document.parse(input); root && (*root)["Farvox"]["Check"].type() == NbtType::int64) {
        const Nbt own = (*root)["Farvox"];
        const uint64_t check = swap_bytes(hash_bytes(input.first(own.offset())));
        std::memcpy(&mended[own["Check"].offset()], &check, sizeof(check));
    }
    return mended;
}

// The first byte says how long the head is, and the body after it is not compressed yet.
Bytes with_mts_body_packed(ByteView input) {
    ByteReader in(input);
    const ByteView head = in.take(in.read<uint8_t>());
    return samples::joined({Bytes(head.begin(), head.end()), deflate_bytes(in.rest(), DeflateWrapper::zlib)});
}

class BuildTarget final : public Target {
public:
    explicit BuildTarget(std::vector<Bytes> seeds, Bytes (*mend)(ByteView) = nullptr)
        : seeds_(std::move(seeds)), mend_(mend) {}

    std::vector<Bytes> seeds() override { return seeds_; }

    bool run(ByteView input) override {
        const bool is_accepted = use_build(input);
        return (mend_ != nullptr && use_build(mend_(input))) || is_accepted;
    }

private:
    std::vector<Bytes> seeds_;
    Bytes (*mend_)(ByteView);
};

} // namespace

std::unique_ptr<Target> make_schem_target() {
    const ForeignBuild own{.game = SourceGame::farvox,
                           .size = {2, 2, 3},
                           .palette = {"farvox:sign[facing=east]"},
                           .cells = std::vector<uint16_t>(12),
                           .data = {{1, {.fields = {{"text", "one\ntwo"}}}}}};
    const Bytes ours = *write_schem(*read_build(samples::sponge(2)), &own);
    Inflater inflater;
    const ByteView unpacked = inflater.inflate(ours, limits::mib)->bytes;
    return std::make_unique<BuildTarget>(std::vector{samples::sponge(1), samples::sponge(2), samples::sponge(3), ours,
                                                     Bytes(unpacked.begin(), unpacked.end())},
                                         with_own_tag_trusted);
}

std::unique_ptr<Target> make_nbt_builds_target() {
    return std::make_unique<BuildTarget>(std::vector{samples::mcedit("WEOffsetX"), samples::mcedit("SchematicaMapping"),
                                                     samples::litematic(), samples::structure()});
}

std::unique_ptr<Target> make_mts_target() {
    std::vector<Bytes> seeds;
    for (uint8_t version = 1; version <= 4; ++version) {
        const Bytes head = samples::mts_head(version);
        seeds.push_back(samples::mts(head));
        seeds.push_back(samples::joined({{static_cast<uint8_t>(head.size())}, head, samples::mts_body()}));
    }
    return std::make_unique<BuildTarget>(std::move(seeds), with_mts_body_packed);
}

std::unique_ptr<Target> make_vox_target() {
    const Bytes palette = samples::vox_chunk("RGBA", Bytes(limits::kib, 7));
    return std::make_unique<BuildTarget>(
        std::vector{samples::vox_scene(), samples::vox({samples::vox_bar(), palette})});
}

} // namespace farvox::fuzz
