// Showing, updating and closing forms.

#include "server/scripting/binding/api.hpp"
#include "server/scripting/state/shown_by_script.hpp"
#include "server/scripting/types/lua_forms.hpp"
#include "server/scripting/types/replies.hpp"

namespace farvox::server {
namespace {

// Without the mod's prefix; nothing unless the open form is this mod's.
std::optional<std::string> own_open_form(Script& script, const PlayerHandle& handle) {
    const Player* player = handle.find(script);
    const Form* form = player != nullptr ? script.game().screens().forms.open_form(*player) : nullptr;
    const std::string prefix = script.name() + ":";
    return form != nullptr && form->name.starts_with(prefix) ? std::optional(form->name.substr(prefix.size()))
                                                             : std::nullopt;
}

Result<YesOrWhyNot> show_lua_form(Script& script, const PlayerHandle& handle, const LuaForm& form) {
    const auto offer = std::make_shared<FormOffer>(make_offer(script, form));
    const auto verdict = std::make_shared<Verdict>();
    const auto show = [&script, handle, offer, verdict](PlayerScreens& screens) -> Result<> {
        Player* player = handle.find(script);
        if (player == nullptr) {
            *verdict = {Outcome::failed, handle.name + " is not in the world"};
            return {};
        }
        *verdict = FARVOX_TRY(screens.forms.show(*player, std::move(*offer), script.game().now()));
        return {};
    };
    FARVOX_TRY(show_when_started(script, show));
    return yes_or_why_not(*verdict);
}

Result<YesOrWhyNot> update_lua_form(Script& script, const PlayerHandle& handle, const LuaForm& form) {
    if (own_open_form(script, handle) != (form.name.empty() ? form.title : form.name) ||
        script.game().screens().forms.container_of(handle.get(script)) != form.container) {
        return YesOrWhyNot(false, "that form is not open");
    }
    return show_lua_form(script, handle, form);
}

} // namespace

void form_api(Api& api) {
    api.topic(
        "Forms",
        "A player has one form open at most. `on_press` and `on_change` get the value of every input under its id, "
        "already checked. They may return a text to show, or `false` and a reason. [forms.md](forms.md) is the guide.");
    api.method(
        "show_form(form)",
        "Opens it, or updates it if it is open under the same name. Gives `true`, or `false` and why: they have left, "
        "their game is too old, or they may not open the container.",
        show_lua_form);
    api.method("update_form(form)",
               "As `show_form`, but only if it is still open; for timers, and for others who look at the same thing.",
               update_lua_form);
    api.method("close_form()", "Closes their form, if it is this mod's.",
               [](Script& script, const PlayerHandle& player) {
                   if (script.has_started() && own_open_form(script, player)) {
                       script.game().screens().forms.close(player.get(script), FormEnd::closed);
                   }
               });
    api.property("form", "The name of this mod's form that they have open.", own_open_form);
    api.property("shows_forms", "False for a game or a bot of release 1.0, which shows no form, HUD or marker.",
                 [](Script& script, const PlayerHandle& player) { return player.get(script).shows_forms; });
}

} // namespace farvox::server
