#include "client/play/building/blueprint_library.hpp"

#include "client/play/building/limits.hpp"
#include "common/base/text.hpp"
#include "common/formats/file_kinds.hpp"

#include <algorithm>

namespace farvox::client {
namespace {

constexpr std::string_view blueprint_extension = ".blueprint";
constexpr size_t name_file_bytes = limits::kib;

Path name_file_of(Path file) {
    return file.extension() == blueprint_extension ? file.replace_extension(".name") : file.concat(".name");
}

std::string name_in(const Path& file) {
    const Result<std::string> text = read_text_file(name_file_of(file), name_file_bytes);
    const std::string_view name = text ? trim(*text) : "";
    return escape_controls(name.empty() ? (has_build_extension(file) ? file.filename() : file.stem()).string()
                                        : std::string(name));
}

Result<> check_blueprint_name(std::string_view name) {
    size_t characters = 0;
    for (std::string_view rest = name; !rest.empty(); take_character(rest)) {
        ++characters;
    }
    if (characters == 0 || characters > limits::blueprint_name_characters || !is_plain_text(name)) {
        return fail("a blueprint's name is one line of 1 to {} characters", limits::blueprint_name_characters);
    }
    return {};
}

} // namespace

Result<LoadedBlueprint> LoadedBlueprint::decode(std::string name, SharedBytes encoded) {
    Blueprint blocks = FARVOX_TRY(decode_blueprint(*encoded));
    return LoadedBlueprint{std::move(name), std::move(encoded), std::make_shared<const Blueprint>(std::move(blocks))};
}

bool SavedBlueprint::is_foreign() const {
    return file.extension() != blueprint_extension;
}

Result<LoadedBlueprint> SavedBlueprint::load() const {
    const std::string bytes = FARVOX_TRY(read_file(file, limits::blueprint_bytes));
    Result<LoadedBlueprint> loaded = LoadedBlueprint::decode(name, share(Bytes(bytes.begin(), bytes.end())));
    if (!loaded) {
        return fail("cannot read {}: {}", escape_controls(file.filename().string()), loaded.error().message);
    }
    loaded->source = escape_controls(file.stem().string());
    return loaded;
}

Result<> BlueprintLibrary::refresh() {
    entries_.clear();
    std::error_code error;
    std::vector<Path> files;
    for (std::filesystem::directory_iterator each(folder_, error), end; !error && each != end; each.increment(error)) {
        if (std::error_code ignored;
            (each->path().extension() == blueprint_extension || has_build_extension(each->path())) &&
            each->is_regular_file(ignored)) {
            files.push_back(each->path());
        }
    }
    std::ranges::sort(files);
    for (const Path& file : std::span(files).first(std::min(files.size(), limits::library_blueprints))) {
        entries_.push_back({name_in(file), file});
    }
    std::ranges::stable_sort(entries_, {}, [](const SavedBlueprint& entry) { return fold_case(entry.name); });

    if (error && error != std::errc::no_such_file_or_directory) {
        return fail("cannot read {}: {}", folder_.string(), error.message());
    }
    if (files.size() > entries_.size()) {
        return fail("the library shows {} of the {} blueprints in {}", entries_.size(), files.size(), folder_.string());
    }
    return {};
}

Result<std::string> BlueprintLibrary::free_name(std::string_view wanted, const Path& own_file) const {
    FARVOX_TRY(check_blueprint_name(trim(wanted)));
    std::string name(trim(wanted));
    const auto has_it = [&](const SavedBlueprint& entry) { return entry.name == name && entry.file != own_file; };
    for (int number = 2; std::ranges::any_of(entries_, has_it); ++number) {
        name = fmt::format("{} {}", trim(wanted), number);
    }
    return name;
}

// The name is written first, so that a crash between the two files leaves nothing that shows.
Result<std::string> BlueprintLibrary::save(std::string_view name, ByteView encoded) {
    FARVOX_TRY(refresh());
    if (entries_.size() == limits::library_blueprints) {
        return fail("the library holds at most {} blueprints; delete one first", limits::library_blueprints);
    }
    const std::string given = FARVOX_TRY(free_name(name, {}));
    Path file;
    const auto is_taken = [&] { return std::ranges::count(entries_, file, &SavedBlueprint::file) > 0; };
    for (uint64_t attempt = 0; file.empty() || is_taken(); ++attempt) {
        file = folder_ / fmt::format("{:016x}{}", hash_bytes(encoded, attempt), blueprint_extension);
    }
    FARVOX_TRY(write_file(name_file_of(file), given + "\n"));
    FARVOX_TRY(write_file(file, text_of(encoded)));
    FARVOX_TRY(refresh());
    return given;
}

Result<> BlueprintLibrary::rename(const Path& file, std::string_view name) {
    const std::string given = FARVOX_TRY(free_name(name, file));
    FARVOX_TRY(write_file(name_file_of(file), given + "\n"));
    return refresh();
}

Result<> BlueprintLibrary::remove(const Path& file) {
    std::error_code error;
    if (std::filesystem::remove(file, error); error) {
        return fail("cannot delete {}: {}", file.string(), error.message());
    }
    std::filesystem::remove(name_file_of(file), error);
    return refresh();
}

} // namespace farvox::client
