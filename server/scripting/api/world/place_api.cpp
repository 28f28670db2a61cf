// Generated places: finding them, their spots and residents, who enters them, and their loot tables.

#include "common/base/text.hpp"
#include "common/sim/exact_math.hpp"
#include "server/content/data_files.hpp"
#include "server/content/loot_tables.hpp"
#include "server/content/mods/mod_names.hpp"
#include "server/scripting/state/listeners.hpp"
#include "server/scripting/types/entity_handle.hpp"
#include "server/scripting/types/lua_stacks.hpp"
#include "server/scripting/types/player_handle.hpp"
#include "server/wildlife/residents.hpp"
#include "server/world/limits.hpp"
#include "server/world/place_queries.hpp"

#include <cmath>

namespace farvox::server {

// A Place as an argument: only what finds it again is read, so a mod may add keys of its own.
struct PlaceArgument {
    std::string id;
    std::string kind;
    BlockPos from;
};

template <>
struct LuaType<PlaceArgument> {
    static PlaceArgument read(lua_State* lua, int index) {
        if (!lua_istable(lua, index)) {
            throw_mismatch(lua, index, "a Place");
        }
        const TableLevel level(lua);
        const auto field = [&]<typename T>(const char* key, T& value) {
            lua_pushstring(lua, key);
            lua_rawget(lua, index);
            value = pop_value<T>(lua, [&] { return fmt::format(".{}", key); });
        };
        PlaceArgument place;
        field("id", place.id);
        field("kind", place.kind);
        field("from", place.from);
        return place;
    }
    static std::string name(TypeBook& /*book*/) { return "Place"; }
};

namespace {

// Whether a square has been laid out lately depends on the workers, and a seeded run must repeat. So each costs alike.
constexpr int64_t cells_per_place_square = 500;
constexpr int64_t steps_per_place_look = 1500;
constexpr int64_t steps_per_place_table = 400;
constexpr int64_t steps_per_loot_roll = 4000;
constexpr uint32_t ticks_between_place_looks = 10;

using TagSet = std::map<std::string, bool>;
using KindOrTag = std::optional<std::string>;

struct PlaceKindRecord {
    std::string name;
    std::string title;
    TagSet tags;
    bool guarded = false;

    static constexpr RecordName lua_record{"PlaceKind", "A `[[place]]` that this world has."};
    static void fields(auto& field) {
        field("name", &PlaceKindRecord::name, "");
        field("title", &PlaceKindRecord::title, "for players");
        field("tags", &PlaceKindRecord::tags, "`true` for each that it has");
        field("guarded", &PlaceKindRecord::guarded, "no player can change its pieces");
    }
};

struct PlaceRecord {
    std::string id;
    std::string kind;
    std::string title;
    TagSet tags;
    std::string style;
    std::string biome;
    BlockPos origin;
    BlockPos from;
    BlockPos to;

    static constexpr RecordName lua_record{"Place", "One that the seed has laid out. It is a copy, and can be stored."};
    static void fields(auto& field) {
        field("id", &PlaceRecord::id, "the same for good");
        field("kind", &PlaceRecord::kind, "");
        field("title", &PlaceRecord::title, "its kind's, for players");
        field("tags", &PlaceRecord::tags, "`true` for each that its kind has");
        field("style", &PlaceRecord::style, "empty if it has none");
        field("biome", &PlaceRecord::biome, "at its origin");
        field("origin", &PlaceRecord::origin, "the cell 0, 0, 0 of its first piece");
        field("from", &PlaceRecord::from, "the lowest corner of the box around its pieces");
        field("to", &PlaceRecord::to, "the highest");
    }
};

struct SpotRecord {
    using Datum = std::variant<bool, int64_t, double, std::string>;

    std::string name;
    BlockPos pos;
    std::string_view facing;
    size_t piece = 0;
    size_t index = 0;
    std::optional<std::string> loot;
    std::optional<std::string> creature;
    std::map<std::string, Datum> data;

    static constexpr RecordName lua_record{"Spot", "A cell that a piece of a place marks."};
    static void fields(auto& field) {
        field("name", &SpotRecord::name, "");
        field("pos", &SpotRecord::pos, "");
        field("facing", &SpotRecord::facing, "such as `north`");
        field("piece", &SpotRecord::piece, "the number of its piece within the place, from 1");
        field("index", &SpotRecord::index, "its own number within the place, from 1");
        field("loot", &SpotRecord::loot, "as the piece names it");
        field("creature", &SpotRecord::creature, "likewise");
        field("data", &SpotRecord::data, "");
    }
};

struct PlaceEventRecord {
    PlayerHandle player;
    PlaceRecord place;

    static constexpr RecordName lua_record{"PlaceVisitEvent", ""};
    static void fields(auto& field) {
        field("player", &PlaceEventRecord::player, "");
        field("place", &PlaceEventRecord::place, "");
    }
};

TagSet tag_set(const PlaceKind& kind) {
    TagSet tags;
    for (const std::string& tag : kind.tags) {
        tags[tag] = true;
    }
    return tags;
}

PlaceRecord place_record(const Place& place) {
    return {std::to_string(place.id),
            place.kind.name,
            place.kind.title,
            tag_set(place.kind),
            place.style,
            place.biome,
            place.origin,
            place.box.low,
            place.box.high};
}

std::optional<PlaceRecord> place_record(const PlacePtr& place) {
    return place ? std::optional(place_record(*place)) : std::nullopt;
}

SpotRecord spot_record(const Place& place, size_t index) {
    const Spot& spot = place.spots[index];
    const auto unless_empty = [](const std::string& text) { return text.empty() ? std::nullopt : std::optional(text); };
    SpotRecord record{spot.name,
                      spot.pos,
                      name_of(spot.facing),
                      spot.piece + 1,
                      index + 1,
                      unless_empty(spot.loot),
                      unless_empty(spot.creature)};
    for (const auto& [key, value] : spot.data) {
        constexpr double exact_integers = 0x1p53;
        const double* number = std::get_if<double>(&value);
        const bool is_whole = number != nullptr && std::abs(*number) < exact_integers && std::floor(*number) == *number;
        record.data[key] = is_whole ? SpotRecord::Datum(static_cast<int64_t>(*number))
                                    : std::visit([](const auto& plain) { return SpotRecord::Datum(plain); }, value);
    }
    return record;
}

const Places& places_for(Script& script) {
    script.charge(steps_per_place_look);
    return script.game().play().world.places();
}

// As Places takes it. A bare name is the mod's own kind if it has one.
std::string place_filter(Script& script, const KindOrTag& typed) {
    const Places& places = script.game().play().world.places();
    return typed ? resolve_name(script.name(), *typed, [&](std::string_view name) { return places.has(name); }) : "";
}

// The kinds and tags of every mod's files. This world may lack them, since it keeps the places that it was made with.
struct DeclaredPlaces {
    explicit DeclaredPlaces(Script& script) {
        DataFiles files;
        for (const ModPtr& mod : script.game().mods().loaded) {
            for (const std::string& path : mod->files_in("places", ".toml")) {
                files.add(*mod, path);
            }
        }
        for (const Definition& place : read_definitions(files, "place", limits::data_list_items)) {
            names.push_back(place.name);
            std::ranges::transform(place.table["tags"].items(), std::back_inserter(names), &DataValue::text);
        }
    }

    std::vector<std::string> names;
};

// As place_filter, but a name that no mod knows is a mistake. The base game's are held by its tests, and reading the
// files for them would slow the start of every world without places.
std::string checked_place_filter(Script& script, const KindOrTag& typed) {
    std::string filter = place_filter(script, typed);
    if (!typed || script.mod().is_base() || script.game().play().world.places().has(filter)) {
        return filter;
    }
    const std::vector<std::string>& declared = script.state<DeclaredPlaces>().names;
    const auto is_declared = [&](std::string_view name) { return std::ranges::count(declared, name) > 0; };
    script.charge(std::ssize(declared));
    if (!is_declared(resolve_name(script.name(), *typed, is_declared))) {
        const std::string shown = typed->substr(0, 2 * limits::data_name_bytes);
        script.charge(std::ssize(declared) * limits::data_name_bytes);
        const std::optional<std::string_view> meant = nearest_word(shown, {declared.begin(), declared.end()});
        throw_error("no kind of place or tag is named '{}'{}", shown,
                    meant ? fmt::format("; did you mean '{}'?", *meant) : "");
    }
    return filter;
}

// The search goes no further than `radius`, nor than `most_squares` of each kind's grid.
void charge_place_search(Script& script, const Places& places, const std::string& filter, double radius,
                         double most_squares = limits::place_search_blocks) {
    for (const PlaceKind& kind : places.kinds()) {
        if (filter.empty() || kind.is(filter)) {
            const auto across = static_cast<int64_t>(2 * std::min(radius / kind.spacing, most_squares)) + 1;
            script.charge_cells(across * across * cells_per_place_square);
        }
    }
}

int32_t checked_search_radius(double radius) {
    if (radius < 0 || radius > limits::place_search_blocks) {
        throw_error("a search for places reaches from 0 to {} blocks", limits::place_search_blocks);
    }
    return static_cast<int32_t>(radius);
}

double distance_to_origin(BlockPos pos, const Place& place) {
    return exact::hypot(place.origin.x - pos.x, place.origin.z - pos.z);
}

std::vector<PlaceKindRecord> list_place_kinds(Script& script) {
    std::vector<PlaceKindRecord> kinds;
    for (const PlaceKind& kind : places_for(script).kinds()) {
        script.charge(steps_per_place_table);
        kinds.push_back({kind.name, kind.title, tag_set(kind), kind.is_guarded});
    }
    return kinds;
}

std::vector<PlaceRecord> places_near(Script& script, BlockPos pos, double radius, const KindOrTag& kind) {
    const Places& places = places_for(script);
    const std::string filter = checked_place_filter(script, kind);
    Cuboid box = Cuboid{pos, pos}.grown(checked_search_radius(radius)).clipped_to_world();
    box.low.y = limits::world_bottom;
    box.high.y = limits::world_top;
    charge_place_search(script, places, filter, radius);

    std::vector<PlacePtr> found = places.in(box, filter);
    std::erase_if(found, [&](const PlacePtr& place) { return distance_to_origin(pos, *place) > radius; });
    std::ranges::sort(found, {},
                      [&](const PlacePtr& place) { return std::pair(distance_to_origin(pos, *place), place->id); });
    script.charge(std::ssize(found) * steps_per_place_table);
    std::vector<PlaceRecord> records(found.size());
    std::ranges::transform(found, records.begin(), [](const PlacePtr& place) { return place_record(*place); });
    return records;
}

// How far it has to look is known only afterwards. Places::nearest bounds that work.
std::optional<PlaceRecord> nearest_place(Script& script, BlockPos pos, const std::string& kind,
                                         std::optional<double> radius) {
    constexpr int32_t most_squares = 24;
    const Places& places = places_for(script);
    const std::string filter = checked_place_filter(script, kind);
    const int32_t reach = checked_search_radius(radius.value_or(limits::place_search_blocks));
    const PlacePtr place = places.nearest(filter, pos, reach, {});
    charge_place_search(script, places, filter, place ? distance_to_origin(pos, *place) : reach, most_squares);
    return place_record(place);
}

std::optional<PlaceRecord> place_holding(Script& script, BlockPos pos, const KindOrTag& kind) {
    const std::vector<PlacePtr> found = places_for(script).in({pos, pos}, checked_place_filter(script, kind));
    const auto smallest = std::ranges::min_element(
        found, {}, [](const PlacePtr& place) { return std::pair(place->box.volume(), place->id); });
    return place_record(smallest != found.end() ? *smallest : nullptr);
}

std::vector<SpotRecord> spots_of_place(Script& script, const PlaceArgument& wanted,
                                       const std::optional<std::string>& name) {
    for (const PlacePtr& place : places_for(script).in({wanted.from, wanted.from}, wanted.kind)) {
        if (std::to_string(place->id) != wanted.id) {
            continue;
        }
        std::vector<SpotRecord> spots;
        for (size_t index = 0; index < place->spots.size(); ++index) {
            if (!name || place->spots[index].name == *name) {
                script.charge(steps_per_place_table);
                spots.push_back(spot_record(*place, index));
            }
        }
        return spots;
    }
    throw_error("this world has no such place; pass one as `farvox.places` gave it");
}

std::tuple<std::optional<PlaceRecord>, std::optional<SpotRecord>> place_of_resident(Script& script,
                                                                                    const EntityHandle& entity) {
    script.charge(steps_per_place_look);
    const std::optional<Residence> home = residence_of(script.game().play().world, entity.get(script));
    if (!home) {
        return {};
    }
    return {place_record(home->place), spot_record(*home->place, home->spot)};
}

struct UnseededRolls {
    uint64_t count = 0;
};

std::vector<LuaStack> roll_loot_table(Script& script, std::string_view typed, std::optional<int64_t> seed) {
    script.charge(steps_per_loot_roll);
    const LootTables& tables = *script.game().content().loot;
    const std::string table =
        resolve_name(script.name(), typed, [&](std::string_view name) { return tables.has(name); });
    if (!tables.has(table)) {
        throw_error("no loot table is named '{}'", typed);
    }
    const auto moment = static_cast<uint64_t>(script.game().now().time_since_epoch().count());
    const uint64_t luck =
        seed ? static_cast<uint64_t>(*seed) : mix_bits(moment) + ++script.state<UnseededRolls>().count;
    std::vector<LuaStack> stacks;
    for (const ItemStack& stack : tables.roll(table, luck)) {
        stacks.push_back(to_lua(script, stack));
    }
    return stacks;
}

// Knows which places' boxes each player is in.
class PlaceWatch {
public:
    explicit PlaceWatch(ScriptHost& host) : host_(host) {}

    void tick(size_t enter, size_t leave) {
        enter_ = enter;
        leave_ = leave;
        const PlayParts& play = host_.game().play();
        if (play.world.places().kinds().empty()) {
            return;
        }
        ++ticks_;
        for (const auto& [peer, player] : play.players.all()) {
            if ((ticks_ + player.info.id) % ticks_between_place_looks == 0 && player.has_place) {
                const BlockPos feet = block_at(player.mover.body().position);
                move(player, player.is_spectating ? std::vector<PlacePtr>() : play.world.places().in({feet, feet}, ""));
            }
        }
    }

    void leave_game(const Player& player) {
        move(player, {});
        inside_.erase(player.info.id);
    }

private:
    void move(const Player& player, const std::vector<PlacePtr>& now) {
        const std::vector<PlacePtr> before = std::exchange(inside_[player.info.id], now);
        raise_for_each(leave_, player, before, now);
        raise_for_each(enter_, player, now, before);
    }

    void raise_for_each(size_t event, const Player& player, std::span<const PlacePtr> places,
                        std::span<const PlacePtr> but) {
        for (const PlacePtr& place : places) {
            if (std::ranges::none_of(but, [&](const PlacePtr& other) { return other->id == place->id; })) {
                const PlaceEventRecord record{player, place_record(*place)};
                const auto push = [&](lua_State* lua) { push_value(lua, record); };
                tell_scripts(host_, {event, player.info.name, push});
            }
        }
    }

    ScriptHost& host_;
    size_t enter_ = 0;
    size_t leave_ = 0;
    uint32_t ticks_ = 0;
    std::map<PlayerId, std::vector<PlacePtr>> inside_;
};

void add_place_events(Api& api) {
    const std::string type = LuaType<PlaceEventRecord>::name(api.types);
    const size_t enter =
        api.event({"enter_place", "A player has come into the box of a generated place, or has joined there.",
                   Heard::after, type});
    const size_t leave =
        api.event({"leave_place", "They have gone out of it, or are leaving the game there.", Heard::after, type});
    api.on_start([=](ScriptHost& host) {
        EventBus& bus = host.game().events();
        bus.follow<TickEvent>([=, &host](const TickEvent& /*tick*/) { host.shared<PlaceWatch>().tick(enter, leave); });
        bus.follow<LeaveEvent>(
            [&host](const LeaveEvent& event) { host.shared<PlaceWatch>().leave_game(event.player); });
    });
}

} // namespace

void place_api(Api& api) {
    api.topic("Places", "None of these loads a column. `kind` is a kind's name or a tag, and distances are over the "
                        "ground. [place-life.md](place-life.md) is the guide.");
    api.function("places.kinds()", "Those of this world; none in a flat or void one, or in one from release 1.0.",
                 list_place_kinds);
    api.function(
        "places.has(kind)", "Whether this world has such places. Only here may `kind` be one that no mod has.",
        [](Script& script, const std::string& kind) { return places_for(script).has(place_filter(script, kind)); });
    api.function("places.near(pos, radius, kind)", "Those whose origin is within `radius`, nearest first.",
                 places_near);
    api.function("places.nearest(pos, kind, radius)",
                 "The one whose origin is nearest, by default within 32,768 blocks.", nearest_place);
    api.function("places.at(pos, kind)", "The smallest whose box holds that cell.", place_holding);
    api.function("places.spots(place, name)", "Its spots, or those of one name, in a fixed order.", spots_of_place);
    api.function("places.of(entity)", "A resident's place and spot; nil for any other entity.", place_of_resident);
    api.function("places.is_guarded(pos)", "Whether that cell is in a piece of a guarded place.",
                 [](Script& script, BlockPos pos) { return guarded_place_at(places_for(script), pos) != nullptr; });
    api.function("roll_loot(table, seed)",
                 "What a `[[loot_table]]` gives: the same for one seed, and without one anew.", roll_loot_table);
    add_place_events(api);
}

} // namespace farvox::server
