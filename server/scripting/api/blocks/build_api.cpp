// Other games' builds in a mod's structures/ folder.

#include "server/game/game.hpp"
#include "server/mapping/translator.hpp"
#include "server/modding/box_edits.hpp"
#include "server/modding/mod_builds.hpp"
#include "server/scripting/binding/api.hpp"
#include "server/scripting/world_access.hpp"

namespace farvox::server {
namespace {

constexpr int degrees_per_quarter = 90;
constexpr int64_t steps_per_build_data_block = 200;

struct BuildOptions {
    int turn = 0;
    bool mirror = false;
    bool air = true;

    static constexpr RecordName lua_record{"BuildOptions", "How a build is put down. It is mirrored first."};
    static void fields(auto& field) {
        field.optional("turn", &BuildOptions::turn, "in degrees, clockwise as seen from above: a multiple of 90");
        field.optional("mirror", &BuildOptions::mirror, "east and west change places");
        field.optional("air", &BuildOptions::air, "with false, its air leaves what is there");
    }
};

// Each is read and converted when it is first used.
class ScriptBuilds {
public:
    explicit ScriptBuilds(Script& script) : script_(script) {}

    const ConvertedBuild& get(std::string_view name) {
        if (const auto found = converted_.find(name); found != converted_.end()) {
            return found->second;
        }
        const ForeignBuild build = or_throw(read_mod_build(script_.mod(), name));
        if (!translator_) {
            translator_ = or_throw(load_translator(script_.game().content()));
        }
        return converted_.emplace(name, translator_->convert(build)).first->second;
    }

private:
    Script& script_;
    TranslatorPtr translator_;
    std::map<std::string, ConvertedBuild, std::less<>> converted_;
};

BlockPos size_of_build(Script& script, std::string_view name) {
    const BoxSize size = script.state<ScriptBuilds>().get(name).size;
    return {size.x, size.y, size.z};
}

BoxWritten put_build_down(Script& script, std::string_view name, BlockPos corner,
                          const std::optional<BuildOptions>& given) {
    const BuildOptions options = given.value_or(BuildOptions());
    if (options.turn % degrees_per_quarter != 0) {
        throw_error("a turn is a multiple of 90 degrees, not {}", options.turn);
    }
    const BoxTurn turn{static_cast<uint8_t>((options.turn / degrees_per_quarter) & 3), options.mirror};
    const ConvertedBuild& build = script.state<ScriptBuilds>().get(name);
    const auto [low, high] = BoxTransform(build.size, turn, corner).target();
    script.charge(std::ssize(build.data) * steps_per_build_data_block);
    return write_into(script, box_between(low, high), [&](ModEdits& edits) {
        return place_build(edits, build, {corner, turn, options.air});
    });
}

} // namespace

void build_api(Api& api) {
    api.topic("Builds", "A build is a `.schem`, `.schematic`, `.litematic`, `.nbt`, `.mts` or `.vox` in the mod's "
                        "`structures/`, and is named as its file, such as `tower.schem`.");
    api.function("build_size(name)", "Its size in blocks, before it is turned.", size_of_build);
    api.function("place_build(name, corner, options)",
                 "Puts it down with its lowest corner at `corner`, with its signs and what its chests hold. Its water "
                 "and sand are at rest. Gives the number of cells that changed, or nil and a reason.",
                 put_build_down);
}

} // namespace farvox::server
