#include "tests/fuzz/targets/family.hpp"

#include "common/base/compression.hpp"
#include "common/base/log.hpp"
#include "tests/fuzz/rig/samples.hpp"
#include "tests/fuzz/targets/script.hpp"

#include <algorithm>

namespace farvox::fuzz {
namespace {

class Family final : public Target {
public:
    explicit Family(std::vector<Parser> parsers) : parsers_(std::move(parsers)) {}

    std::vector<Bytes> seeds() override {
        std::vector<Bytes> inputs;
        for (size_t place = 0; place < parsers_.size(); ++place) {
            FARVOX_ASSERT(!parsers_[place].seeds.empty());
            for (const Bytes& seed : parsers_[place].seeds) {
                std::ranges::copy(seed, std::back_inserter(inputs.emplace_back(1, static_cast<uint8_t>(place))));
            }
        }
        return inputs;
    }

    // The copy is aligned, as a message must be.
    bool run(ByteView input) override {
        return !input.empty() && parsers_[input[0] % parsers_.size()].run(Bytes(input.begin() + 1, input.end()));
    }

private:
    std::vector<Parser> parsers_;
};

} // namespace

Parser text_parser(const std::vector<std::string>& seeds, std::function<bool(std::string_view)> run) {
    Parser parser{.run = [run = std::move(run)](ByteView input) { return run(text_of(input)); }};
    std::ranges::transform(seeds, std::back_inserter(parser.seeds), copy_of);
    return parser;
}

Parser packed_parser(const std::vector<Bytes>& frames, std::function<bool(ByteView)> run) {
    Parser parser{.run = [run = std::move(run)](ByteView input) { return run(compress({input})); }};
    std::ranges::transform(frames, std::back_inserter(parser.seeds), unpacked);
    return parser;
}

Parser parser_of(std::shared_ptr<Target> target) {
    std::vector<Bytes> seeds = target->seeds();
    return {std::move(seeds), [target = std::move(target)](ByteView input) { return target->run(input); }};
}

bool explained(const Result<>& outcome) {
    log::debug("{}", outcome ? "accepted" : outcome.error().message);
    return static_cast<bool>(outcome);
}

std::unique_ptr<Target> make_family(std::vector<Parser> parsers) {
    return std::make_unique<Family>(std::move(parsers));
}

} // namespace farvox::fuzz
