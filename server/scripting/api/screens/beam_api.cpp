// Beams: shafts of light that show across the whole view.

#include "server/scripting/binding/api.hpp"
#include "server/scripting/state/shown_by_script.hpp"
#include "server/scripting/types/lua_colour.hpp"

#include <glm/common.hpp>

namespace farvox::server {
namespace {

constexpr int64_t steps_per_beam = 300;
constexpr int64_t steps_per_beam_viewer = 20;
constexpr Rgb usual_beam_colour{255, 176, 48};

struct LuaBeam {
    glm::dvec3 pos{0};
    std::optional<LuaColour> colour;
    double height = 1000;
    double width = 1;
    bool rises = false;

    static constexpr RecordName lua_record{"Beam", "An upright shaft of light."};
    static void fields(auto& field) {
        field("pos", &LuaBeam::pos, "of its foot; whole numbers stand for the middle of that cell");
        field("colour", &LuaBeam::colour, "amber unless given");
        field.optional("height", &LuaBeam::height,
                       "up to 4,096 blocks, of which the last third fades; 1,000 unless given");
        field.optional("width", &LuaBeam::width,
                       "up to 64 blocks; 1 unless given. From afar it stays two pixels wide.");
        field.optional("rises", &LuaBeam::rises, "if it is new, those who are there see it climb from its foot");
    }
};

Beam beam_of(std::string name, const LuaBeam& given) {
    const auto narrowed = [](double blocks) { return static_cast<float>(std::clamp(blocks, -1e9, 1e9)); };
    return {.name = std::move(name),
            .foot = given.pos + (given.pos == glm::floor(given.pos) ? 0.5 : 0.0),
            .colour = rgb_of(given.colour).value_or(usual_beam_colour),
            .height = narrowed(given.height),
            .width = narrowed(given.width)};
}

Result<> set_lua_beam(Script& script, std::string_view id, const std::optional<LuaBeam>& given) {
    script.charge(steps_per_beam + std::ssize(script.game().players()) * steps_per_beam_viewer);
    FARVOX_TRY(check_line("the id", id));
    const std::string name = fmt::format("{}:{}", script.name(), id);
    if (!given) {
        return show_when_started(script, [name](PlayerScreens& screens) -> Result<> {
            screens.beams.remove(name);
            return {};
        });
    }
    const Beam beam = beam_of(name, *given);
    FARVOX_TRY(check_shown(beam));
    return show_when_started(script, [&script, beam, rises = given->rises](PlayerScreens& screens) {
        return screens.beams.set(script.name(), beam, rises, script.game().now());
    });
}

} // namespace

void beam_api(Api& api) {
    api.topic("Beams", "A beam shows to the edge of the view, by day and night, and hills hide it. All go when the mod "
                       "reloads or the server stops, so set them again from storage as the mod loads.");
    api.function("set_beam(id, beam)",
                 "Shows or replaces a beam; `nil` removes it. It is for everyone, also those who join later.",
                 set_lua_beam);
}

} // namespace farvox::server
