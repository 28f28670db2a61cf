#include "common/building/mix.hpp"

#include "common/base/bytes.hpp"
#include "common/building/limits.hpp"

namespace farvox {

Result<> check_mix(const Mix& mix, const BlockRegistry& blocks) {
    if (mix.empty() || mix.size() > limits::mix_blocks) {
        return fail("a mix has from 1 to {} blocks, not {}", limits::mix_blocks, mix.size());
    }
    for (const MixPart& part : mix) {
        if (part.state >= blocks.size()) {
            return fail("there is no block state {}", part.state);
        }
        if (part.weight == 0) {
            return fail("the weight of {} is 0; leave it out", blocks[part.state].name);
        }
    }
    return {};
}

StateId pick_from(const Mix& mix, BlockPos pos, uint32_t seed) {
    FARVOX_ASSERT(!mix.empty());
    if (mix.size() == 1) {
        return mix.front().state;
    }
    uint64_t total = 0;
    for (const MixPart& part : mix) {
        total += part.weight;
    }
    uint64_t roll = hash_of_cell(pos, seed) % std::max<uint64_t>(total, 1);
    for (const MixPart& part : mix) {
        if (roll < part.weight) {
            return part.state;
        }
        roll -= part.weight;
    }
    return mix.back().state;
}

std::string mix_text(const Mix& mix, const BlockRegistry& blocks) {
    std::string text;
    for (const MixPart& part : mix) {
        text += fmt::format("{}{}{}", text.empty() ? "" : ",", mix.size() > 1 ? fmt::format("{}%", part.weight) : "",
                            blocks[part.state].text);
    }
    return text;
}

uint64_t hash_of_cell(BlockPos pos, uint32_t seed) {
    const auto paired = [](uint32_t high, uint32_t low) { return uint64_t{high} << 32U | low; };
    return mix_bits(mix_bits(paired(pos.x, pos.z) + 1) + paired(pos.y, seed));
}

} // namespace farvox
