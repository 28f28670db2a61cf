// The screen on which local worlds are played, made, imported, renamed and deleted.
#pragma once

#include "client/lobby/local_worlds.hpp"
#include "client/render/ui_pass.hpp"

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <utility>

namespace farvox::client::ui {

struct WorldRequest {
    enum class Kind : uint8_t { none, back, play, mods, create, create_for_mods, rename, erase, import, resume_import };

    Kind kind = Kind::none;
    std::string world;
    std::string new_name; // for rename
    NewWorld made_as;     // for create
};

class WorldList {
public:
    WorldRequest draw(std::span<const WorldSummary> worlds);

    // What became of the last request. An empty `problem` closes its form.
    void answer(std::string problem);

    // False if none was open.
    bool close_form() { return std::exchange(form_, {}).kind != WorldRequest::Kind::none; }

    // They are read again by the next draw().
    void forget_pictures() { pictures_are_old_ = true; }

private:
    void draw_world(const WorldSummary& world, WorldRequest& request);
    const UiTexture& picture_of(const WorldSummary& world);
    WorldRequest draw_list(std::span<const WorldSummary> worlds);
    WorldRequest draw_form();
    bool draw_new_world_fields();
    void open_form(WorldRequest::Kind kind, const std::string& world);

    WorldRequest form_; // none while the list shows
    std::string problem_;
    std::map<std::string, UiTexture> pictures_; // of the worlds that have been in sight
    bool pictures_are_old_ = false;
};

} // namespace farvox::client::ui
