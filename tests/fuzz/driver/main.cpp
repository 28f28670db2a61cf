// farvox-fuzz --target=NAME [--seeds=FOLDER] [--explain=1] [libFuzzer's arguments]: libFuzzer's entry points.

#include "common/base/files.hpp"
#include "common/base/log.hpp"
#include "tests/fuzz/targets/targets.hpp"

#include <algorithm>
#include <cstdlib>

namespace {

using namespace farvox;

std::unique_ptr<fuzz::Target> chosen;

// libFuzzer leaves alone the flags that start with two dashes.
std::string_view value_of(std::span<char*> arguments, std::string_view flag) {
    const auto found = std::ranges::find_if(arguments, [&](std::string_view word) { return word.starts_with(flag); });
    return found == arguments.end() ? "" : std::string_view(*found).substr(flag.size());
}

} // namespace

extern "C" int LLVMFuzzerInitialize(int* count, char*** words) { // NOLINT(readability-identifier-naming)
    const std::span<char*> arguments(*words, static_cast<size_t>(*count));
    log::set_level(value_of(arguments, "--explain=") == "1" ? log::Level::debug : log::Level::error);
    chosen = fuzz::make_target(value_of(arguments, "--target="));
    if (!chosen) {
        for (const std::string_view name : fuzz::target_names()) {
            fmt::print("{}\n", name);
        }
        std::exit(2);
    }
    if (const Path folder = value_of(arguments, "--seeds="); !folder.empty()) {
        for (const Bytes& seed : chosen->seeds()) {
            const Path file = folder / fmt::format("seed-{:016x}", hash_bytes(seed));
            FARVOX_ASSERT(write_file(file, text_of(seed), Durability::cached));
        }
    }

    // Before the statics and thread-locals that the target uses are gone.
    std::atexit([] { chosen.reset(); });
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* bytes, size_t size) { // NOLINT(readability-identifier-naming)
    chosen->run({bytes, size});
    return 0;
}
