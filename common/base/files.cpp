#include "common/base/files.hpp"

#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <memory>

namespace farvox {
namespace {

struct FileCloser {
    void operator()(std::FILE* file) const { std::fclose(file); }
};

using File = std::unique_ptr<std::FILE, FileCloser>;

Error system_failure(std::string_view verb, const Path& path) {
    return fail("cannot {} {}: {}", verb, path.string(), std::generic_category().message(errno));
}

bool write_whole(const Path& path, std::string_view contents, Durability durability) {
    const File file(std::fopen(path.c_str(), "wbe"));
    return file && std::fwrite(contents.data(), 1, contents.size(), file.get()) == contents.size() &&
           std::fflush(file.get()) == 0 && (durability == Durability::cached || fsync(fileno(file.get())) == 0);
}

} // namespace

Path program_folder() {
    std::error_code ignored;
    return std::filesystem::read_symlink("/proc/self/exe", ignored).parent_path();
}

Path shared_path(std::string_view relative) {
    const char* chosen = std::getenv("FARVOX_SHARE");
    return (chosen != nullptr ? Path(chosen) : program_folder().parent_path() / "share/farvox") / relative;
}

Result<std::string> read_file(const Path& path, size_t max_bytes) {
    const File file(std::fopen(path.c_str(), "rbe"));
    if (!file) {
        return system_failure("read", path);
    }

    std::string contents;
    std::array<char, 16384> block; // NOLINT(*-member-init): fread fills it
    while (const size_t count = std::fread(block.data(), 1, block.size(), file.get())) {
        if (contents.size() + count > max_bytes) {
            return fail("{} is larger than the limit of {} bytes", path.string(), max_bytes);
        }
        contents.append(block.data(), count);
    }
    if (std::ferror(file.get()) != 0) {
        return system_failure("read", path);
    }
    return contents;
}

Result<> write_file(const Path& path, std::string_view contents, Durability durability) {
    std::error_code ignored; // a missing folder is reported by the write
    std::filesystem::create_directories(path.parent_path(), ignored);

    const Path draft = fmt::format("{}.{}.tmp", path.string(), gettid());
    if (!write_whole(draft, contents, durability) || std::rename(draft.c_str(), path.c_str()) != 0) {
        Error error = system_failure("write", path);
        std::filesystem::remove(draft, ignored);
        return error;
    }
    return {};
}

} // namespace farvox
