// Leads the player from another game's world, or a build's file, to a local world of their own.
#pragma once

#include "client/lobby/local_worlds.hpp"
#include "client/lobby/world_import.hpp"
#include "client/ui/screens/import_screen.hpp"

namespace farvox::client {

class ImportScreens {
public:
    enum class Exit : uint8_t { none, to_worlds, to_play };

    // It starts by asking what to import.
    explicit ImportScreens(LocalWorlds worlds);

    // These skip that question.
    void offer(const Path& source);
    void resume(const std::string& world);

    Exit draw();

    // As its button that goes back.
    void go_back() { wants_back_ = true; }

    bool is_busy() const { return step_ == Step::progress; }
    const std::string& world() const { return form_.world; }

private:
    enum class Step : uint8_t { source, naming, progress, report, failure };

    ui::ImportChoice draw_step();
    void take_typed_source();
    void create();
    void start();
    Exit follow_import();

    LocalWorlds worlds_;
    std::vector<ForeignSave> saves_;
    Step step_ = Step::source;
    ui::ImportForm form_;
    std::unique_ptr<WorldImport> import_;
    bool wants_back_ = false;
};

} // namespace farvox::client
