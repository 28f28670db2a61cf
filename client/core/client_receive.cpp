// What the client does with each message that is not an answer.

#include "client/core/client.hpp"
#include "client/core/shared_catalogues.hpp"

#include <algorithm>
#include <utility>

namespace farvox::client {

Result<> Client::receive(ByteView bytes) {
    const Result<const ServerMessage*> message = reader_.read(bytes);
    FARVOX_TRY(message);
    if (!game_ && !std::holds_alternative<message::Welcome>(**message)) {
        return {}; // a snapshot can overtake the welcome
    }
    if (options_.on_message) {
        options_.on_message(**message);
    }
    return std::visit([this](const auto& body) { return handle(body); }, **message);
}

Result<> Client::handle(std::monostate /*unknown*/) {
    return {};
}

Result<> Client::handle(const message::Welcome& welcome) {
    if (game_ || !server_key_) {
        return fail("a second welcome");
    }
    const std::optional<Bytes> kept = std::exchange(kept_catalogue_, std::nullopt);
    const Bytes installed = std::exchange(options_.installed_catalogue, {});
    const bool is_kept = kept && welcome.catalogue.empty();
    Catalogue catalogue = FARVOX_TRY(decode_shared_catalogue(is_kept ? *kept : welcome.catalogue, installed));
    if (asset_cache_ && !is_kept) {
        asset_cache_->put_catalogue(welcome.catalogue);
    }

    game_.emplace(welcome, std::move(catalogue), options_, now_);
    if (options_.start_flying) {
        game_->self.set_input({.gaze = welcome.gaze, .fly = true});
    }
    if (!options_.cache_folder.empty()) {
        game_->cache.emplace(options_.cache_folder, hash_with_key(*server_key_, welcome.terrain));
    }
    send_inputs();
    return {};
}

Result<> Client::handle(const message::NewContent& news) {
    if (news.serial <= game_->content_serial) {
        return {};
    }
    game_->content_serial = news.serial;
    game_->welcome.assets = news.assets;
    if (std::exchange(game_->welcome.terrain, news.terrain) != news.terrain) {
        game_->cache.reset(); // for good, since the other channel may yet bring pieces of the old terrain
    }
    if (news.catalogue.empty()) {
        return {};
    }
    Catalogue catalogue = FARVOX_TRY(decode_shared_catalogue(news.catalogue));
    FARVOX_TRY(game_->world.change_catalogue(std::move(catalogue)));
    game_->entities.set_catalogue(world().catalogue().entity_kinds, items().items().size());
    if (asset_cache_) {
        asset_cache_->put_catalogue(news.catalogue);
    }
    return {};
}

Result<> Client::handle(const message::Time& time) {
    if (time.is_paused != is_paused()) {
        world_time_.set_paused(time.is_paused, real_now_);
    }
    game_->clock = time.clock;
    game_->clock_read_at = now_;
    return {};
}

Result<> Client::handle(const message::ViewMoved& moved) {
    game_->view = moved.view;
    game_->view_granted = true;
    return {};
}

Result<> Client::handle(const message::Offer& offer) {
    message::Want want;
    for (const StampedPiece& piece : offer.pieces) {
        if (!piece.key.is_column() && !game_->world.column(piece.key.column)) {
            continue; // the column is wanted, and the server offers its chunks again after sending it
        }
        const std::optional<Bytes> cached = game_->cache ? game_->cache->get(piece) : std::nullopt;
        if (cached && game_->world.load(piece.key, *cached)) {
            ++pieces_this_service_;
        } else {
            want.pieces.push_back(piece.key);
        }
    }
    if (!want.pieces.empty()) {
        send(Channel::world, want);
    }
    return {};
}

Result<> Client::handle(const message::Piece& piece) {
    Bytes& partial = game_->partial_piece[piece.key.column.level == 0 ? 0 : 1];
    if (partial.size() + piece.data.size() > limits::piece_bytes) {
        return fail("a piece is larger than {} bytes", limits::piece_bytes);
    }
    partial.insert(partial.end(), piece.data.begin(), piece.data.end());
    if (piece.more) {
        return {};
    }

    const Bytes whole = std::exchange(partial, {});
    ++pieces_this_service_;
    FARVOX_TRY(game_->world.load(piece.key, whole));
    if (game_->cache) {
        game_->cache->put({piece.key, piece.stamp}, whole);
    }
    return {};
}

Result<> Client::handle(const message::AssetPart& part) {
    return game_->downloads.receive(part);
}

Result<> Client::handle(const message::Unload& unload) {
    for (const PieceKey& key : unload.pieces) {
        game_->world.unload(key);
    }
    return {};
}

Result<> Client::handle(const message::MapTile& tile) {
    if (game_->open_map_tiles.erase(tile.column) > 0) {
        game_->map_tiles.push_back(tile);
    }
    return {};
}

Result<> Client::handle(const message::BlocksChanged& changed) {
    return game_->world.apply(changed, [this](BlockPos pos, StateId before, StateId after) {
        if (options_.block_events) {
            push_event(event::BlockChanged{pos, before, after});
        }
    });
}

Result<> Client::handle(const message::Signs& signs) {
    for (const Sign& sign : signs.signs) {
        game_->world.apply(sign, game_->view.centre);
    }
    return {};
}

Result<> Client::handle(const message::Entities& changes) {
    return game_->entities.apply(changes);
}

Result<> Client::handle(const message::EntityMoves& moves) {
    game_->entities.apply(moves);
    return {};
}

Result<> Client::handle(const message::PlaySound& sound) {
    if (options_.effect_events) {
        push_event(sound);
    }
    return {};
}

Result<> Client::handle(const message::EmitParticles& burst) {
    if (options_.effect_events) {
        push_event(burst);
    }
    return {};
}

Result<> Client::handle(const message::Snapshot& snapshot) {
    if (std::ranges::any_of(snapshot.players,
                            [&](const PlayerPose& pose) { return pose.held >= items().items().size(); })) {
        return {}; // it has overtaken the NewContent that brings the item
    }
    game_->self.reconcile(snapshot, game_->world);
    game_->others.observe(snapshot, now_);
    return {};
}

Result<> Client::handle(const message::PlayersJoined& joined) {
    for (const PlayerInfo& player : joined.players) {
        if (std::ranges::max(player.armour) >= items().items().size()) {
            return fail("a player wears an unknown item");
        }
        FARVOX_TRY(game_->others.add(player));
        if (!joined.were_here) {
            push_event(event::Joined{player});
        }
    }
    return {};
}

Result<> Client::handle(const message::PlayerLeft& left) {
    if (std::optional<PlayerInfo> player = game_->others.remove(left.player)) {
        push_event(event::Left{*std::move(player)});
    }
    return {};
}

Result<> Client::handle(const message::Chat& chat) {
    push_event(chat);
    return {};
}

Result<> Client::handle(const message::Vitals& vitals) {
    game_->vitals = vitals;
    if (vitals.died) {
        game_->self.note_death();
        game_->item_in_use.reset();
    }
    if (!vitals.harm.empty()) {
        push_event(
            event::Hurt{vitals.harm, vitals.health, vitals.died, vitals.attacker, vitals.death_text, vitals.origin});
    }
    return {};
}

Result<> Client::handle(const message::Slots& slots) {
    const auto is_unknown = [&](const ItemStack& stack) { return stack.item >= items().items().size(); };
    if (std::ranges::any_of(slots.stacks, is_unknown) || std::ranges::any_of(slots.armour, is_unknown)) {
        return fail("a slot holds an unknown item");
    }
    if (slots.container) {
        game_->container =
            slots.stacks.empty() ? std::nullopt : std::optional(OpenContainer{*slots.container, slots.stacks});
        return {};
    }

    const std::vector<ItemStack> before = std::exchange(game_->inventory, slots.stacks);
    const ArmourStacks worn = std::exchange(game_->armour, slots.armour);
    std::set<ItemId> seen;
    for (const ItemStack& stack : slots.stacks) {
        const int gain = count_of(slots.stacks, stack.item) + count_of(slots.armour, stack.item) -
                         count_of(before, stack.item) - count_of(worn, stack.item);
        if (game_->inventory_known && gain > 0 && seen.insert(stack.item).second) {
            push_event(event::Gained{{stack.item, static_cast<uint16_t>(gain)}});
        }
    }
    game_->inventory_known = true;
    return {};
}

Result<> Client::handle(const message::Rights& rights) {
    game_->welcome.is_admin = rights.is_admin;
    return {};
}

Result<> Client::handle(const Form& form) {
    const bool is_new = FARVOX_TRY(game_->screens.apply(form, items()));
    if (is_new) {
        push_event(event::FormOpened{form.name});
    }
    return {};
}

Result<> Client::handle(const message::FormClosed& closed) {
    game_->screens.close_form(closed.form);
    return {};
}

Result<> Client::handle(const message::Beams& changes) {
    game_->screens.apply(changes);
    return {};
}

Result<> Client::handle(const message::Borders& changes) {
    game_->screens.apply(changes);
    std::vector<Cuboid> barriers;
    for (const Border& border : *game_->screens.borders()) {
        if (border.is_barrier()) {
            barriers.push_back(border.box);
        }
    }
    game_->world.set_barriers(std::move(barriers));
    return {};
}

Result<> Client::handle(const message::Preview& preview) {
    return game_->screens.apply(preview, world().registry());
}

Result<> Client::handle(const message::Hud& changes) {
    return game_->screens.apply(changes, items());
}

Result<> Client::handle(const message::Markers& changes) {
    game_->screens.apply(changes);
    return {};
}

Result<> Client::handle(const message::Mode& mode) {
    if (mode.glider >= items().items().size()) {
        return fail("the glider is an unknown item");
    }
    game_->welcome.mode = mode.mode;
    game_->welcome.abilities = mode.abilities(items());
    game_->may_fight = mode.may_fight;
    game_->is_inspecting = mode.is_inspecting;
    game_->self.set_mode(mode, game_->welcome.abilities);
    return {};
}

Result<> Client::handle(const message::WorldRules& rules) {
    game_->rules = rules;
    return {};
}

Result<> Client::handle(const message::Ride& ride) {
    game_->self.set_ride(ride);
    return {};
}

Result<> Client::handle(const message::Turn& turn) {
    Input input = game_->self.input();
    input.gaze = turn.gaze;
    game_->self.set_input(input);
    push_event(turn);
    return {};
}

Result<> Client::handle(const message::Commands& list) {
    game_->commands = std::make_shared<const std::vector<CommandSyntax>>(list.commands);
    return {};
}

} // namespace farvox::client
