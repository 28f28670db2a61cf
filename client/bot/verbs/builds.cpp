// Reading other games' builds.

#include "client/bot/conversions.hpp"
#include "client/bot/driver.hpp"
#include "client/core/foreign_builds.hpp"
#include "common/base/text.hpp"

namespace farvox::bot {
namespace {

// For the longest palette at the server's pace, on top of the bot's time-out.
constexpr Seconds longest_translation{60};

ForeignBuild read_or_throw(const std::string& file) {
    Result<ForeignBuild> build = read_build_to_paste(file);
    if (!build) {
        throw std::invalid_argument(escape_controls(build.error().message));
    }
    return *std::move(build);
}

Cell size_as_cell(BoxSize size) {
    return {size.x, size.y, size.z};
}

} // namespace

Cell build_size(const std::string& file) {
    return size_as_cell(read_or_throw(file).size);
}

Build Bot::read_build(const std::string& file) {
    const ForeignBuild foreign = read_or_throw(file);
    const std::string what = "translate " + escape_controls(file);
    NameLookup lookup(names_in(foreign));
    Deadline deadline = driver_->deadline({}, "the server to " + what);
    deadline.allowed += longest_translation;
    Result<bool> is_translated = false;
    driver_->require(
        [&](Client& client) {
            is_translated = lookup.advance(client);
            return !is_translated || *is_translated;
        },
        deadline);

    const Catalogue catalogue = driver_->with_client([](Client& client) { return client.world().catalogue(); });
    Result<ImportedBlueprint> ours =
        is_translated ? import_blueprint(foreign, lookup.translated(), catalogue) : is_translated.error();
    if (!ours) {
        throw refusal(Outcome::failed, what, ours.error().message);
    }
    std::ranges::replace(ours->blocks.palette, std::string(farvox::Blueprint::gap), std::string());
    return {size_as_cell(foreign.size), std::move(ours->blocks.palette), std::move(ours->blocks.cells),
            std::move(ours->encoded), ours->report.text()};
}

} // namespace farvox::bot
