#include "common/base/files.hpp"

#include "common/base/system_failure.hpp"
#include "common/base/text.hpp"
#include "common/platform/disk.hpp"
#include "common/platform/process.hpp"
#include "common/platform/user.hpp"

#include <array>
#include <cstdlib>

namespace farvox {
namespace {

bool write_whole(const Path& path, std::string_view contents, Durability durability) {
    remove_file(path); // left by a crash
    const FileHandle file = create_new_file(path, Readers::anyone);
    return file && write_all(file, contents) && (durability == Durability::cached || sync_to_disk(file));
}

Path& shared_folder() {
    static Path folder = installed_data_folder();
    return folder;
}

} // namespace

Path program_folder() {
    return program_file().parent_path();
}

Path shared_path(std::string_view relative) {
    const char* chosen = std::getenv("FARVOX_SHARE");
    return (chosen != nullptr ? Path(chosen) : shared_folder()) / relative;
}

void set_shared_folder(Path folder) {
    shared_folder() = std::move(folder);
}

Result<std::string> read_file(const Path& path, size_t max_bytes) {
    const FileHandle file = open_to_read(path);
    if (!file) {
        return system_failure("read", path);
    }

    std::string contents;
    std::array<char, 16384> block; // NOLINT(*-member-init): reading fills it
    while (const std::optional<size_t> count = read_some(file.get(), block)) {
        if (*count == 0) {
            return contents;
        }
        if (contents.size() + *count > max_bytes) {
            return fail(ErrorCode::bad_input, "{} is larger than the limit of {} bytes", path.string(), max_bytes);
        }
        contents.append(block.data(), *count);
    }
    return system_failure("read", path);
}

Result<std::string_view> as_utf8_text(std::string_view file_name, std::string_view bytes) {
    size_t line = 1;
    for (std::string_view rest = bytes; !rest.empty();) {
        const char32_t character = take_character(rest).value_or(0); // UTF-16 is full of zeros
        if (character == 0) {
            return fail(ErrorCode::bad_input, "{}:{}: this is not UTF-8 text; save the file as UTF-8", file_name, line);
        }
        line += character == U'\n' ? 1 : 0;
    }
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    return bytes.substr(bytes.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
}

Result<std::string> read_text_file(const Path& path, size_t max_bytes) {
    const std::string bytes = FARVOX_TRY(read_file(path, max_bytes));
    std::string text(FARVOX_TRY(as_utf8_text(path.string(), bytes)));
    for (size_t at = text.find('\r'); at != std::string::npos; at = text.find('\r', at + 1)) {
        text[at] = text[at + 1] == '\n' ? '\r' : '\n'; // a lone CR ends a line too
    }
    return text;
}

Result<> write_file(const Path& path, std::string_view contents, Durability durability) {
    std::error_code ignored; // a missing folder is reported by the write
    std::filesystem::create_directories(path.parent_path(), ignored);

    const Path draft = fmt::format("{}.{}.tmp", path.string(), thread_number());
    if (!write_whole(draft, contents, durability) || !replace_file(draft, path)) {
        Error error = system_failure("write", path);
        std::filesystem::remove(draft, ignored);
        return error;
    }
    return {};
}

} // namespace farvox
