#include "server/scripting/types/entity_handle.hpp"

#include "server/game/game.hpp"
#include "server/scripting/script.hpp"

namespace farvox::server {
namespace {

// A kind keeps its number for the whole run.
struct KnownKinds {
    std::map<std::string, KindId, std::less<>> by_name;
};

} // namespace

Entity* EntityHandle::find(const Script& script) const {
    Entity* entity = script.game().entities().find(id);
    return entity != nullptr && entity->layer != Layer::players ? entity : nullptr;
}

Entity& EntityHandle::get(const Script& script) const {
    Entity* entity = find(script);
    if (entity == nullptr) {
        throw_error("entity {} is gone, or not loaded; `entity.exists` tells", id);
    }
    return *entity;
}

Entity& EntityHandle::get_creature(const Script& script) const {
    Entity& entity = get(script);
    if (!entity.creature) {
        throw_error("entity {} is a drop, and this is for creatures", id);
    }
    return entity;
}

KindId kind_for(Script& script, std::string_view typed) {
    const Entities& entities = script.game().entities();
    auto& known = script.state<KnownKinds>().by_name;
    if (const auto found = known.find(typed); found != known.end()) {
        return found->second;
    }
    script.charge(std::ssize(entities.kinds().all()));
    const Result<KindId> kind = resolve_kind(entities.kinds(), script.name(), typed);
    if (!kind) {
        script.charge(std::ssize(entities.kinds().all()) * limits::data_name_bytes);
        throw ScriptError{kind.error().message};
    }
    if (*kind == entities.player_kind()) {
        throw_error("a player is no entity to a mod; farvox.players_near finds them");
    }
    known.emplace(typed, *kind);
    return *kind;
}

const glm::dvec3& checked_place(const glm::dvec3& pos) {
    if (!is_in_world(pos)) {
        throw_error("{} {} {} is outside the world", pos.x, pos.y, pos.z);
    }
    return pos;
}

} // namespace farvox::server
