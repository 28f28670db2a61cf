#include "server/importing/anvil/source_files.hpp"

#include "common/base/text.hpp"
#include "common/platform/system_error.hpp"
#include "server/importing/foreign_world.hpp"
#include "server/importing/limits.hpp"

#include <zip.h>

#include <algorithm>
#include <fstream>
#include <map>
#include <mutex>

namespace farvox::server::importing {
namespace {

class DiskFiles final : public SourceFiles {
public:
    Result<std::vector<std::string>> list(const Path& folder) const override {
        std::vector<std::string> names;
        std::error_code error;
        if (!std::filesystem::is_directory(folder, error)) {
            return names;
        }
        for (std::filesystem::directory_iterator next(folder, error), end; !error && next != end;
             next.increment(error)) {
            if (names.size() == limits::import_listed_files) {
                return fail(ErrorCode::bad_input, "{} has more files than the limit of {}", describe(folder),
                            names.size());
            }
            names.push_back(next->path().filename().string());
        }
        if (error) {
            return fail(ErrorCode::io, "cannot read {}: {}", describe(folder), error.message());
        }
        std::ranges::sort(names);
        return names;
    }

    std::optional<Facts> find(const Path& file) const override {
        std::error_code error;
        const uintmax_t size = std::filesystem::file_size(file, error);
        return error ? std::nullopt : std::optional(Facts{size, signature_of(file)});
    }

    Result<Bytes> read(const Path& file, uint64_t offset, size_t count) const override {
        Bytes bytes(count);
        std::ifstream in(file, std::ios::binary);
        if (in.is_open()) {
            in.seekg(static_cast<std::streamoff>(offset));
            in.read(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes));
        }
        if (!in.is_open() || in.bad()) {
            return fail(ErrorCode::io, "cannot read {}: {}", describe(file), last_system_error());
        }
        bytes.resize(static_cast<size_t>(in.gcount()));
        return bytes;
    }

    std::string describe(const Path& path) const override { return escape_controls(path.string()); }
};

using ZipArchive = std::unique_ptr<zip_t, decltype(&zip_discard)>;

class ZipFiles final : public SourceFiles {
public:
    ZipFiles(Path path, ZipArchive archive) : path_(std::move(path)), archive_(std::move(archive)) {
        const auto count = static_cast<zip_uint64_t>(zip_get_num_entries(archive_.get(), 0));
        for (zip_uint64_t index = 0; index < count; ++index) {
            zip_stat_t stat{};
            if (zip_stat_index(archive_.get(), index, 0, &stat) != 0 || stat.name == nullptr) {
                continue;
            }
            std::string name = stat.name;
            std::ranges::replace(name, '\\', '/');
            if (const Path inside = (Path("/") / name).lexically_normal(); inside.has_filename()) {
                entries_[inside.generic_string()] = {index, {stat.size, mix_bits(stat.size) + stat.crc}};
            }
        }
    }

    Result<std::vector<std::string>> list(const Path& folder) const override {
        const std::string prefix = (folder / "").generic_string();
        std::vector<std::string> names;
        for (auto next = entries_.lower_bound(prefix); next != entries_.end() && next->first.starts_with(prefix);) {
            const size_t slash = next->first.find('/', prefix.size());
            names.push_back(next->first.substr(prefix.size(), slash - prefix.size()));
            next = slash == std::string::npos ? std::next(next)
                                              : entries_.lower_bound(prefix + names.back() + char{'/' + 1});
        }
        std::ranges::sort(names);
        return names;
    }

    std::optional<Facts> find(const Path& file) const override {
        const auto entry = entries_.find(file.generic_string());
        return entry == entries_.end() ? std::nullopt : std::optional(entry->second.facts);
    }

    // A packed entry cannot seek, so what lies before `offset` is unpacked too.
    Result<Bytes> read(const Path& file, uint64_t offset, size_t count) const override {
        const auto entry = entries_.find(file.generic_string());
        if (entry == entries_.end()) {
            return fail(ErrorCode::not_found, "{} is missing", describe(file));
        }
        const std::scoped_lock lock(mutex_);
        const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> in(
            zip_fopen_index(archive_.get(), entry->second.index, 0), &zip_fclose);
        if (!in) {
            return fail(ErrorCode::bad_input, "cannot read {}: {}", describe(file), zip_strerror(archive_.get()));
        }
        Bytes bytes(offset + count + 1); // reading past the end has the checksum checked
        size_t size = 0;
        for (zip_int64_t got = 1; got > 0 && size < bytes.size(); size += static_cast<size_t>(got)) {
            got = zip_fread(in.get(), &bytes[size], bytes.size() - size);
            if (got < 0) {
                return fail(ErrorCode::damaged, "{} is damaged: {}", describe(file), zip_file_strerror(in.get()));
            }
        }
        bytes.resize(std::min<size_t>(size, offset + count));
        bytes.erase(bytes.begin(), bytes.begin() + static_cast<ptrdiff_t>(std::min<size_t>(offset, bytes.size())));
        return bytes;
    }

    std::string describe(const Path& path) const override {
        return escape_controls(path_.string() + (path == "/" ? "" : path.generic_string()));
    }

private:
    struct Entry {
        zip_uint64_t index = 0;
        Facts facts;
    };

    Path path_;
    mutable std::mutex mutex_; // libzip lets one thread use an archive
    ZipArchive archive_;
    std::map<std::string, Entry> entries_;
};

Error explain_zip_error(const Path& file, int code) {
    if (code == ZIP_ER_NOZIP || code == ZIP_ER_INCONS) {
        const Result<Bytes> start = DiskFiles().read(file, 0, 2);
        return start && text_of(*start) == "PK"
                   ? fail(ErrorCode::damaged, "{} is cut short: the list of files at a zip's end is missing or damaged",
                          file.string())
                   : fail(ErrorCode::bad_input, "{} is not a zip", file.string());
    }
    zip_error_t error;
    zip_error_init_with_code(&error, code);
    Error explained = fail(ErrorCode::io, "cannot read {}: {}", file.string(), zip_error_strerror(&error));
    zip_error_fini(&error);
    return explained;
}

} // namespace

Result<Bytes> SourceFiles::read_whole(const Path& file, size_t max_bytes) const {
    const std::optional<Facts> facts = find(file);
    if (!facts) {
        return fail(ErrorCode::not_found, "{} is missing", describe(file));
    }
    if (facts->size > max_bytes) {
        return fail(ErrorCode::bad_input, "{} is larger than the limit of {} MiB", describe(file),
                    max_bytes / limits::mib);
    }
    return read(file, 0, facts->size);
}

SourceFilesPtr disk_files() {
    return std::make_unique<DiskFiles>();
}

Result<SourceFilesPtr> open_zip(const Path& file) {
    int code = 0;
    ZipArchive archive(zip_open(file.string().c_str(), ZIP_RDONLY, &code), &zip_discard);
    if (!archive) {
        return explain_zip_error(file, code);
    }
    if (std::cmp_greater(zip_get_num_entries(archive.get(), 0), limits::import_listed_files)) {
        return fail(ErrorCode::bad_input, "{} has more files than the limit of {}", file.string(),
                    limits::import_listed_files);
    }
    return std::make_unique<ZipFiles>(file, std::move(archive));
}

} // namespace farvox::server::importing
