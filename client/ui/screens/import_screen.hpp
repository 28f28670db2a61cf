// The screens of an import: choosing what to bring, naming the new world, the progress, and the report.
#pragma once

#include "client/lobby/foreign_saves.hpp"
#include "protocol/wire/server_messages.hpp"

#include <cstdint>
#include <span>

namespace farvox::client::ui {

enum class ImportChoice : uint8_t { none, next, back };

struct ImportForm {
    std::string source; // as typed
    std::string world;
    message::WorldRules rules{.difficulty = Difficulty::normal};
    std::string problem;
};

ImportChoice import_source_screen(std::span<const ForeignSave> saves, ImportForm& form);
ImportChoice import_naming_screen(ImportForm& form);

// Its only choice is to go back.
ImportChoice import_progress_screen(std::string_view world, float fraction);

// The next step is to play.
ImportChoice import_report_screen(std::string_view report);

ImportChoice import_failure_screen(std::string_view reason);

} // namespace farvox::client::ui
