#include "server/game/staff_tools.hpp"

#include "common/base/text.hpp"
#include "server/editing/lookup_tasks.hpp"
#include "server/game/game.hpp"
#include "server/rules/actions.hpp"
#include "server/rules/creatures/riding.hpp"
#include "server/rules/items/belongings.hpp"

#include <cmath>

namespace farvox::server {
namespace {

constexpr size_t inspected_changes = 10;
constexpr size_t panel_height = 12; // in rows; the change that passes it is still shown
constexpr size_t panel_row_bytes = 28;
constexpr size_t rows_per_change = 3;
constexpr size_t counted_speakers = 65'536;
constexpr Rgb staff_colour{110, 214, 255};
constexpr Rgb author_colour{255, 190, 72};

constexpr std::string_view state_name = "staff:state";
constexpr std::string_view history_name = "staff:history";

// A row of the HUD is cut where it is too long, so this breaks at spaces. A longer word is left to that.
void add_wrapped(std::vector<HudRow>& rows, std::string_view text) {
    const size_t first = rows.size();
    for (const std::string_view word : split(text, ' ')) {
        if (rows.size() > first && rows.back().text.size() + word.size() < panel_row_bytes) {
            rows.back().text.append(" ").append(word);
        } else if (rows.size() < first + rows_per_change) {
            rows.push_back({std::string(word)});
        } else {
            rows.back().text += " ...";
            return;
        }
    }
}

// What one player did at about one time stands under one heading.
std::vector<HudRow> panel_rows(std::span<const ChangeNote> notes, UnixTime now) {
    std::vector<HudRow> rows;
    HudRow heading;
    for (const ChangeNote& note : notes) {
        if (rows.size() >= panel_height) {
            rows.push_back({.text = "/history has more", .colour = staff_colour});
            break;
        }
        const HudRow own{note.who, short_duration(now - note.time) + " ago", author_colour};
        if (std::exchange(heading, own) != own) {
            rows.push_back(own);
        }
        add_wrapped(rows, note.brief);
    }
    return rows.empty() ? std::vector<HudRow>{{"No change is on record"}} : rows;
}

// Rounds up, since the feet of someone who stands on a slab are in the slab's cell.
BlockPos cell_to_return_to(const glm::dvec3& feet) {
    return block_at({feet.x, std::min<double>(std::ceil(feet.y), limits::world_top), feet.z});
}

} // namespace

StaffTools::StaffTools(Game& game) : game_(game), players_(game.play().players), previews_(players_, game.screens()) {
    EventBus& events = game.events();
    events.follow<TickEvent>([this](const TickEvent& /*event*/) { tick(); });
    events.follow<ChatEvent>([this](const ChatEvent& event) { count_line(event.player.key); });
    events.follow<JoinEvent>([this](const JoinEvent& event) {
        if (Player* player = players_.find(event.name); player != nullptr && player->is_spectating) {
            show_state(*player);
        }
    });
    events.follow<LeaveEvent>([this](const LeaveEvent& event) {
        previews_.leave(event.player);
        at_work_.erase(event.player.peer);
    });
}

void StaffTools::set_inspecting(Player& player, bool is_inspecting) {
    player.is_inspecting = is_inspecting;
    show_state(player);
}

void StaffTools::set_spectating(Player& player, bool is_spectating) {
    using enum Overrides::Setting;
    if (player.is_spectating == is_spectating) {
        return;
    }
    std::optional<Overrides::Value> way_back;
    if (is_spectating) {
        dismount(game_.play(), player);
        player.mover.get_up(game_.play().world);
        close_container(game_.play(), player);
        player.combat.use.reset();
        for (const Action& action : std::exchange(player.actions, {})) {
            if (const std::optional<RequestId> id = request_id_of(action)) {
                answer_request(game_.play(), player, *id, Outcome::cancelled);
            }
        }
        player.dig.reset();
        way_back = cell_to_return_to(player.mover.body().position);
    } else if (const std::optional<Overrides::Value> began = player.overrides.find(Overrides::by_staff, spectating)) {
        static_cast<void>(game_.teleport(player.info.name, std::get<BlockPos>(*began)));
    }
    players_.set_spectating(player, is_spectating);
    game_.overrides().set(player, Overrides::by_staff, spectating, way_back);
    game_.screens().markers.retell([&](const Marker& marker) { return marker.player == player.info.id; });
    show_state(player);
    game_.events().tell(SpectateEvent{player});
}

Result<> StaffTools::set_own_mode(std::string_view name, std::optional<GameMode> mode) {
    const std::optional<Overrides::Value> value = mode;
    const std::string character = FARVOX_TRY(players_.character_of(name));
    if (Player* player = players_.find_playing(character)) {
        game_.overrides().set(*player, Overrides::by_staff, Overrides::Setting::mode, value);
        game_.overrides().tell(*player, game_.now());
        return {};
    }
    return players_.edit_absent(name, [&](StoredPlayer& record) {
        Overrides overrides = Overrides::read(record.overrides);
        overrides.set(Overrides::by_staff, Overrides::Setting::mode, value);
        record.overrides = overrides.write();
    });
}

Result<std::optional<GameMode>> StaffTools::own_mode(std::string_view name) {
    const StoredPlayer record = FARVOX_TRY(players_.find_character(name));
    const auto value = Overrides::read(record.overrides).find(Overrides::by_staff, Overrides::Setting::mode);
    return value ? std::optional(std::get<GameMode>(*value)) : std::nullopt;
}

SampleTaker StaffTools::preview_for(std::string name, std::string title) {
    return [this, name = std::move(name), title = std::move(title)](ChangeSample sample) {
        if (const Player* player = players_.find(name)) {
            previews_.show(*player, title, std::move(sample), game_.now());
        }
    };
}

bool StaffTools::show_form(Player& player, Form form) {
    const Result<Verdict> shown =
        game_.screens().forms.show(player, {std::string(Overrides::by_staff), std::move(form)}, game_.now());
    return shown && *shown;
}

Speech StaffTools::speech_of(const PublicKey& key) const {
    const auto found = speech_.find(key);
    return found == speech_.end() ? Speech() : found->second;
}

UnixTime StaffTools::date() const {
    return game_.settings().wall_clock();
}

const HistoryReader& StaffTools::history() const {
    return game_.folder().store->history();
}

bool StaffTools::intercept(Player& player, const Action& action) {
    const std::optional<RequestId> id = request_id_of(action);
    if (!id || !(player.is_inspecting || player.is_spectating)) {
        return false;
    }
    if (const auto* use = std::get_if<message::UseBlock>(&action)) {
        inspect(player, *id, use->pos, Outcome::accepted);
    } else if (const auto* set = std::get_if<message::SetBlock>(&action)) {
        inspect(player, *id, set->pos, Outcome::not_allowed); // from a client that does not know of inspecting
    } else if (player.is_spectating) {
        answer_request(game_.play(), player, *id,
                       {Outcome::not_allowed, "a spectator only watches; /spectate ends it"});
    } else {
        return false;
    }
    return true;
}

// The game gets a panel, and any other client the lines of `history`.
void StaffTools::inspect(Player& player, RequestId id, BlockPos pos, Outcome outcome) {
    if (const bool is_in_time = player.edit_rate.take(game_.now()); !is_in_time || !in_world(pos)) {
        answer_request(game_.play(), player, id, is_in_time ? Outcome::outside_world : Outcome::too_fast);
        return;
    }
    const auto find_asker = [this, peer = player.peer, player_id = player.info.id] {
        Player* asker = players_.find(peer);
        return asker != nullptr && asker->info.id == player_id ? asker : nullptr;
    };
    const auto show = [this, find_asker, pos](std::span<const ChangeNote> notes) {
        if (const Player* asker = find_asker(); asker != nullptr && at_work_.contains(asker->peer)) {
            show_history(*asker, pos, notes);
        }
    };
    const auto answer = [this, find_asker, id, outcome](const Result<TaskReport>& report) {
        if (Player* asker = find_asker()) {
            const bool has_panel = asker->shows_forms && !asker->info.is_bot;
            asker->must_save = true; // as each accepted request must
            game_.screens().tell(*asker, game_.now());
            answer_request(game_.play(), *asker, id,
                           report ? Verdict(outcome, has_panel ? "" : report->answer)
                                  : Verdict(Outcome::failed, report.error().message));
        }
    };
    game_.editor().submit({player.info.name}, history_task(pos, inspected_changes, show), answer);
}

void StaffTools::show_history(const Player& player, BlockPos pos, std::span<const ChangeNote> notes) {
    HudElement panel{.name = std::string(history_name),
                     .area = HudArea::right,
                     .text = fmt::format("History of {} {} {}", pos.x, pos.y, pos.z),
                     .colour = staff_colour};
    panel.rows = panel_rows(notes, date());
    static_cast<void>(game_.screens().hud.set(&player, std::string(Overrides::by_staff), std::move(panel)));
    previews_.point_at(player, pos);
}

void StaffTools::show_state(Player& player) {
    Board<HudElement>& hud = game_.screens().hud;
    if (!player.is_inspecting && !player.is_spectating) {
        at_work_.erase(player.peer);
        hud.remove(&player, std::string(state_name));
        hud.remove(&player, std::string(history_name));
        previews_.point_at(player, std::nullopt);
        return;
    }
    at_work_.insert(player.peer);
    const HudElement state{.name = std::string(state_name),
                           .area = HudArea::left,
                           .text = player.is_spectating ? "Spectating unseen" : "Inspecting",
                           .colour = staff_colour,
                           .rows = {{"Dig at a block for its history"},
                                    {"Place at a gap for what was there"},
                                    {player.is_spectating ? "/spectate ends it" : "/inspect ends it"}}};
    static_cast<void>(hud.set(&player, std::string(Overrides::by_staff), state));
}

void StaffTools::count_line(const PublicKey& key) {
    if (speech_.size() == counted_speakers && !speech_.contains(key)) {
        speech_.clear();
    }
    Speech& speech = speech_[key];
    ++speech.lines;
    speech.has_flooded = speech.has_flooded || !speech.pace.take(game_.now());
}

// These tools go with the role.
void StaffTools::tick() {
    for (const PeerId peer : std::vector(at_work_.begin(), at_work_.end())) {
        if (Player* player = players_.find(peer); player != nullptr && player->role < Role::moderator) {
            set_inspecting(*player, false);
            set_spectating(*player, false);
        }
    }
    previews_.tick(game_.now());
}

} // namespace farvox::server
