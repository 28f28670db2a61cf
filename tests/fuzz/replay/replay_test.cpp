// Runs each fuzz target on its seeds, and on the inputs in tests/fuzz/inputs, each of which once found a fault.

#include "common/base/files.hpp"
#include "common/base/limits.hpp"
#include "common/base/log.hpp"
#include "tests/fuzz/targets/targets.hpp"

#include <gtest/gtest.h>

namespace farvox {
namespace {

class FuzzTarget : public testing::TestWithParam<std::string_view> {
protected:
    void SetUp() override { log::set_level(log::Level::error); }

    std::unique_ptr<fuzz::Target> target = fuzz::make_target(GetParam());
};

// A seed that is refused would leave the fuzzer at the door.
TEST_P(FuzzTarget, accepts_its_seeds_and_survives_what_once_broke_it) {
    const std::vector<Bytes> seeds = target->seeds();
    ASSERT_FALSE(seeds.empty());
    for (size_t n = 0; n < seeds.size(); ++n) {
        EXPECT_TRUE(target->run(seeds[n])) << "seed " << n;
    }

    std::error_code no_folder;
    for (const auto& file : std::filesystem::directory_iterator(Path(FARVOX_FUZZ_INPUTS) / GetParam(), no_folder)) {
        const Result<std::string> input = read_file(file.path(), limits::mib);
        ASSERT_TRUE(input) << file.path();
        target->run(bytes_of(*input));
    }
}

INSTANTIATE_TEST_SUITE_P(Each, FuzzTarget, testing::ValuesIn(fuzz::target_names()),
                         [](const auto& each) { return std::string(each.param); });

} // namespace
} // namespace farvox
