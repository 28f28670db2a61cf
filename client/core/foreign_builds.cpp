#include "client/core/foreign_builds.hpp"

#include "common/building/limits.hpp"
#include "common/formats/build_files.hpp"

namespace farvox::client {
namespace {

// A build that is larger still is refused by its reader, before any room is made for it.
constexpr int64_t measured_build_cells = 8 * limits::fill_blocks;

} // namespace

Result<ForeignBuild> read_build_to_paste(const Path& file) {
    ForeignBuild build = FARVOX_TRY(read_build_file(file, measured_build_cells));
    if (std::ssize(build.cells) > limits::fill_blocks) {
        return fail(ErrorCode::bad_input,
                    "the build in {} is {} by {} by {} blocks, and a paste takes {} at most; import it as a world of "
                    "its own, or with `farvox-server import`",
                    file.filename().string(), build.size.x, build.size.y, build.size.z, limits::fill_blocks);
    }
    return build;
}

Result<bool> NameLookup::advance(Client& client) {
    if (std::optional<message::Translations> answer = open_ ? client.take_translations(*open_) : std::nullopt) {
        const message::WantTranslation asked = next_request();
        if (!answer->refusal.empty()) {
            return Error{answer->refusal};
        }
        if (answer->blocks.size() != asked.blocks.size() || answer->items.size() != asked.items.size()) {
            return fail("the server translated other names than it was asked for");
        }
        std::ranges::move(answer->blocks, std::back_inserter(translated_.blocks));
        std::ranges::copy(answer->items, std::back_inserter(translated_.items));
        open_.reset();
    }
    if (translated_.blocks.size() == names_.blocks.size() && translated_.items.size() == names_.items.size()) {
        return true;
    }
    if (client.commands()->empty()) { // It would never answer.
        return fail("the server cannot translate other games' blocks; it needs a newer Farvox");
    }
    if (!open_) {
        open_ = client.translate(next_request());
    }
    return false;
}

message::WantTranslation NameLookup::next_request() const {
    message::WantTranslation want{.data_version = names_.data_version};
    size_t bytes = 0;
    const auto fill = [&](std::vector<std::string>& asked, std::span<const std::string> names) {
        for (const std::string& name : names) {
            bytes += std::min(name.size(), limits::translated_text_bytes);
            if (bytes > limits::translated_name_bytes ||
                want.blocks.size() + want.items.size() == limits::translated_names) {
                return;
            }
            asked.push_back(name.substr(0, limits::translated_text_bytes));
        }
    };
    fill(want.blocks, std::span(names_.blocks).subspan(translated_.blocks.size()));
    fill(want.items, std::span(names_.items).subspan(translated_.items.size()));
    return want;
}

Result<ImportedBlueprint> import_blueprint(const ForeignBuild& build, const TranslatedNames& translated,
                                           const Catalogue& catalogue) {
    ConvertedBuild ours = FARVOX_TRY(convert_build(build, translated, *catalogue.blocks, *catalogue.items));
    Blueprint blueprint{
        .size = ours.size, .cells = std::move(ours.cells), .data = std::move(ours.data), .at_rest = true};
    std::vector<std::optional<uint16_t>> entries(size_t{untouched_cell} + 1);
    for (uint16_t& cell : blueprint.cells) {
        std::optional<uint16_t>& entry = entries[cell];
        if (!entry) {
            entry = static_cast<uint16_t>(blueprint.palette.size());
            blueprint.palette.emplace_back(cell == untouched_cell ? Blueprint::gap : (*catalogue.blocks)[cell].text);
        }
        cell = *entry;
    }
    Bytes encoded = FARVOX_TRY(encode_blueprint(blueprint));
    return ImportedBlueprint{std::move(blueprint), std::move(encoded), std::move(ours.report)};
}

} // namespace farvox::client
