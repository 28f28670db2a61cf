#include "server/rules/ownership.hpp"

namespace farvox::server {

const std::string& name_of_owner(const PlayParts& play, const Entity& entity) {
    const Owner& owner = entity.creature->owner;
    const Player* playing = owner.name.empty() ? nullptr : play.players.find_playing(owner.character);
    return playing != nullptr ? playing->info.name : owner.name;
}

Verdict may_handle(const PlayParts& play, const Player& player, const Entity& entity) {
    const Owner& owner = entity.creature->owner;
    const bool is_free = owner.name.empty() ? !play.entities.kinds()[entity.kind].traits.is_protected
                                            : owner.character == *player.character;
    return is_free ? Verdict() : play.events.ask(AccessEvent{player, block_at(entity.body.position)});
}

} // namespace farvox::server
