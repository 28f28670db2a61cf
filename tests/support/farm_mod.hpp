// The mod in farm/, which has a model of each format, sounds and particles. make_farm.py wrote its models and sounds.
#pragma once

#include "tests/support/mod_writer.hpp"

namespace farvox {

inline ModTexts farm_files() {
    constexpr size_t any_size = size_t{1} << 20U;
    ModTexts files;
    for (const auto& file : std::filesystem::recursive_directory_iterator(FARVOX_FARM_MOD)) {
        if (file.is_regular_file()) {
            files[file.path().lexically_relative(FARVOX_FARM_MOD).generic_string()] = *read_file(file.path(), any_size);
        }
    }
    return files;
}

} // namespace farvox
