// A fresh folder that is removed, with all that it holds, when the object goes.
#pragma once

#include "common/base/files.hpp"

#include <random>

namespace farvox {

class TemporaryFolder {
public:
    // If it cannot be made, whatever is then written there fails with the cause.
    TemporaryFolder() {
        std::error_code ignored;
        std::random_device random;
        path_ = (std::filesystem::temp_directory_path(ignored) / fmt::format("farvox-{:x}{:x}", random(), random()))
                    .string();
        std::filesystem::create_directory(path_, ignored);
        std::filesystem::permissions(path_, std::filesystem::perms::owner_all, ignored);
    }

    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;

    ~TemporaryFolder() {
        std::error_code ignored;
        std::filesystem::remove_all(path_, ignored);
    }

    const std::string& path() const { return path_; }
    std::string file(std::string_view name) const { return path_ + "/" + std::string(name); }

private:
    std::string path_;
};

} // namespace farvox
