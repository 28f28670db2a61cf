#include "client/app/import_screens.hpp"

#include "client/play/wording.hpp"
#include "client/ui/limits.hpp"
#include "common/base/log.hpp"
#include "common/base/text.hpp"
#include "common/platform/disk.hpp"
#include "common/platform/user.hpp"

#include <algorithm>
#include <utility>

namespace farvox::client {
namespace {

constexpr size_t room_for_number = 3;

std::string unused_world_name(const LocalWorlds& worlds, std::string_view wanted) {
    std::string_view cut_off = wanted;
    for (size_t kept = 0; kept < limits::world_name_characters - room_for_number && !cut_off.empty(); ++kept) {
        take_character(cut_off);
    }
    wanted = trim(wanted.substr(0, wanted.size() - cut_off.size()));
    const std::string stem(check_world_name(wanted) ? wanted : "Imported world");
    std::string name = stem;
    for (int number = 2; file_exists(worlds.folder_of(name)); ++number) {
        name = fmt::format("{} {}", stem, number);
    }
    return name;
}

// File managers and shells put quotes around a path that is copied.
Path path_as_typed(std::string_view typed) {
    typed = trim(typed);
    if (typed.size() > 1 && typed.front() == typed.back() && (typed.front() == '"' || typed.front() == '\'')) {
        typed = typed.substr(1, typed.size() - 2);
    }
    return typed.starts_with("~/") ? home_folder().value_or(".") / typed.substr(2) : Path(typed);
}

} // namespace

ImportScreens::ImportScreens(LocalWorlds worlds)
    : worlds_(std::move(worlds)), saves_(find_foreign_saves(home_folder().value_or("."))) {}

void ImportScreens::offer(const Path& source) {
    form_ = {.source = source.string(), .world = unused_world_name(worlds_, name_of_source(source))};
    step_ = Step::naming;
}

void ImportScreens::resume(const std::string& world) {
    form_ = {.source = unfinished_import_of(worlds_.folder_of(world)).string(), .world = world};
    start();
}

ImportScreens::Exit ImportScreens::draw() {
    const Exit exit = step_ == Step::progress ? follow_import() : Exit::none;
    const ui::ImportChoice choice = draw_step();
    if (std::exchange(wants_back_, false) || choice == ui::ImportChoice::back) {
        if (step_ != Step::progress) {
            return Exit::to_worlds;
        }
        import_->stop();
    } else if (choice == ui::ImportChoice::next && step_ == Step::report) {
        return Exit::to_play;
    } else if (choice == ui::ImportChoice::next) {
        step_ == Step::source ? take_typed_source() : create();
    }
    return exit;
}

ui::ImportChoice ImportScreens::draw_step() {
    switch (step_) {
    case Step::source:
        return ui::import_source_screen(saves_, form_);
    case Step::naming:
        return ui::import_naming_screen(form_);
    case Step::progress:
        return ui::import_progress_screen(form_.world, static_cast<float>(import_->progress()));
    case Step::report:
        return ui::import_report_screen(import_->text());
    case Step::failure:
        break;
    }
    return ui::import_failure_screen(form_.problem);
}

void ImportScreens::take_typed_source() {
    if (const Path source = path_as_typed(form_.source); source.empty()) {
        form_.problem = "Choose a world, drop one here, or type its path first.";
    } else if (!file_exists(source)) {
        form_.problem = fmt::format("There is nothing at {}.", escape_controls(source.string()));
    } else {
        offer(source);
    }
}

void ImportScreens::create() {
    form_.world = std::string(trim(form_.world));
    if (const Result<> made = worlds_.create(form_.world, {.rules = form_.rules, .terrain = TerrainChoice::imported})) {
        start();
    } else {
        form_.problem = as_sentence(made.error().message);
    }
}

void ImportScreens::start() {
    if (Result<std::unique_ptr<WorldImport>> started =
            WorldImport::start(worlds_.files_of(form_.world), form_.source)) {
        import_ = *std::move(started);
        step_ = Step::progress;
    } else {
        form_.problem = as_sentence(started.error().message);
        step_ = Step::failure;
    }
}

ImportScreens::Exit ImportScreens::follow_import() {
    const WorldImport::State state = import_->update();
    if (state == WorldImport::State::done) {
        log::info("imported {}", form_.source);
        step_ = Step::report;
    } else if (state == WorldImport::State::failed) {
        log::warn("could not import {}: {}", form_.source, import_->text());
        form_.problem = as_sentence(import_->text());
        step_ = Step::failure;
    }
    return state == WorldImport::State::stopped ? Exit::to_worlds : Exit::none;
}

} // namespace farvox::client
