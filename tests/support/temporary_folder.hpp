// A fresh folder that is removed, with all that it holds, when the object goes.
#pragma once

#include "common/base/files.hpp"

#include <cstdlib>

namespace farvox {

class TemporaryFolder {
public:
    TemporaryFolder() : path_(std::filesystem::temp_directory_path() / "farvox-XXXXXX") {
        FARVOX_ASSERT(mkdtemp(path_.data()) != nullptr);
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
