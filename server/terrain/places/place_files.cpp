#include "server/terrain/places/place_files.hpp"

#include "server/content/data_files.hpp"
#include "server/terrain/places/limits.hpp"
#include "server/terrain/places/piece_reader.hpp"

#include <bit>
#include <set>

namespace farvox::server::placing {
namespace {

// A view of 8,192 blocks ends at this level on the lowest preset.
constexpr int last_level_with_places = 6;
constexpr int last_level_under_water = 3;

// A place with lamps in so many kinds of piece is a settlement, and is seen by its lights long after its houses.
constexpr int least_lit_pieces = 10;

// The last level whose cells are not much larger than the piece. It takes two large sides to fill a cell.
int last_level_of(const Piece& piece) {
    if (piece.fit == Fit::buried) {
        return 0;
    }
    const BoxSize size = piece.box.size();
    std::array sides{size.x, size.y, size.z};
    std::ranges::sort(sides);
    const int level = static_cast<int>(std::bit_width(static_cast<unsigned>(sides[1] + sides[1] / 4))) - 1;
    return std::clamp(level, 1, last_level_with_places);
}

class BookReader {
public:
    BookReader(const TerrainMods& mods, const BlockRegistry& blocks, std::span<const BiomeData> biomes)
        : mods_(mods), blocks_(blocks) {
        for (size_t index = 0; index < biomes.size(); ++index) {
            biomes_.emplace(biomes[index].look.name, static_cast<uint8_t>(index));
        }
    }

    Result<PlaceBook> read() {
        std::vector<DataValue> roots;
        for (const ModPtr& mod : mods_.mods) {
            for (const std::string& path : mod->files_in("places", ".toml")) {
                roots.push_back(files_.add(*mod, path).root());
            }
        }
        read_styles();
        paints_.emplace(mods_, blocks_, book_);
        pieces_.emplace(*paints_, book_);
        for (const DataValue& root : roots) {
            const Palette palette = paints_->extend({}, root["palette"]);
            for (const DataValue& table : root["piece"].items()) {
                pieces_->read(table, paints_->extend(palette, table["palette"]));
                FARVOX_TRY(files_.check_values());
            }
        }
        const std::vector<Definition> places = read_definitions(files_, "place", limits::place_kinds);
        for (const Definition& place : places) {
            read_kind(place);
        }

        // What follows would only echo a misspelt key.
        FARVOX_TRY(files_.check());
        for (PoolId pool = 1; pool < book_.pools.size(); ++pool) {
            if (book_.pools[pool].pieces.size() == 1) {
                pieces_->pool_in_style(pool, 0);
            }
        }
        FARVOX_TRY(files_.check_values());
        for (size_t kind = 0; kind < places.size(); ++kind) {
            complete_kind(kind, places[kind].table);
        }
        FARVOX_TRY(files_.check_values());
        std::ranges::stable_sort(book_.grids, std::greater(),
                                 [](const Grid& grid) { return std::pair(grid.has_landmark, grid.spacing); });
        return std::move(book_);
    }

private:
    std::vector<uint8_t> read_biomes(const DataValue& list) const {
        std::vector<uint8_t> found;
        for (const DataValue& name : short_list(list)) {
            if (const auto biome = find_named(name, biomes_, "biome"); biome != biomes_.end()) {
                found.push_back(biome->second);
            }
        }
        return found;
    }

    void read_styles() {
        book_.styles.emplace_back();
        for (const auto& [name, table, changes] : read_definitions(files_, "style", limits::place_styles)) {
            Style style{name, table["weight"].number_or(1, 0, limits::place_weight), read_biomes(table["biomes"])};
            if (const auto like = table["like"] ? find_named(table["like"], styles_, "earlier style") : styles_.end();
                like != styles_.end()) {
                style.words = book_.styles[like->second].words;
            }
            const DataValue words = table["words"];
            for (const std::string& key : words ? words.keys() : std::vector<std::string>()) {
                style.words[key] = read_weighted_list(words[key]);
            }
            if (style.words.size() > limits::place_list_items) {
                words.reject(fmt::format("a style has at most {}", limits::place_list_items));
            }
            styles_.emplace(name, book_.styles.size());
            book_.styles.push_back(std::move(style));
        }
    }

    void read_kind(const Definition& place) {
        const DataValue& table = place.table;
        PlaceKind kind{.name = place.name,
                       .title = std::string(without_mod(place.name)),
                       .is_landmark = table["landmark"].flag_or(false),
                       .is_guarded = table["guarded"].flag_or(false)};
        std::ranges::replace(kind.title, '_', ' ');
        if (const DataValue title = table["title"]) {
            kind.title = title.text();
            if (kind.title.size() > limits::data_name_bytes || !is_plain_text(kind.title)) {
                title.reject(fmt::format("must be one line of at most {} bytes", limits::data_name_bytes));
            }
        }
        std::ranges::transform(short_list(table["tags"]), std::back_inserter(kind.tags), &DataValue::name);

        KindRules rules = read_site_rules(table);
        const DataValue start = table["start"] ? table["start"] : table["name"];
        rules.start = paints_->mention_pool({start, start.text()});
        rules.turns = table["turns"].flag_or(true);
        rules.depth = table["depth"].integer_or(8, 0, limits::place_pieces);
        rules.pieces = read_bounds(table["pieces"], {1, 64}, 1, limits::place_pieces);
        rules.reach = table["reach"].integer_or(0, 1, limits::place_reach);
        for (const DataValue& name : short_list(table["styles"])) {
            if (const auto style = find_named(name, styles_, "style"); style != styles_.end()) {
                rules.styles.push_back(style->second);
            }
        }
        if (rules.styles.empty()) {
            rules.styles.push_back(0);
        }
        for (const DataValue& need : short_list(table["needs"])) {
            const WeightedText text = read_weighted(need);
            rules.needs.push_back({paints_->mention_pool({need, text.text}), static_cast<int>(text.weight)});
        }
        join_grid(place);
        book_.kinds.push_back(std::move(kind));
        book_.rules.push_back(std::move(rules));
    }

    KindRules read_site_rules(const DataValue& table) const {
        constexpr int max_lift = 1024;
        constexpr int max_spawn_distance = 8192;

        KindRules rules{.weight = table["weight"].number_or(1, 0, limits::place_weight),
                        .lift = read_bounds(table["lift"], {}, -max_lift, max_lift),
                        .ground = read_bounds(table["ground"], {limits::world_bottom, limits::world_top},
                                              limits::world_bottom, limits::world_top),
                        .biomes = read_biomes(table["biomes"]),
                        .max_slope = table["max_slope"].number_or(0.35F, 0, 10),
                        .min_distance = table["min_distance"].integer_or(0, 0, max_spawn_distance)};
        if (const DataValue on = table["on"]) {
            rules.on = static_cast<Setting>(on.choice({"land", "sea_bed", "water", "sky"}));
            if (rules.on == Setting::sky && rules.lift.least <= 0) {
                on.reject("a place in the sky needs a lift above 0");
            }
        }
        if (const DataValue prefer = table["prefer"]) {
            rules.prefers =
                static_cast<Preference>(prefer.choice({"any", "flat", "summit", "valley", "coast", "cliff", "island"}));
        }
        return rules;
    }

    // For the kind that is being read.
    void join_grid(const Definition& place) {
        constexpr int min_spacing = 128;
        constexpr int max_spacing = 16384;

        const DataValue& table = place.table;
        const std::string name = table["group"] ? "group " + table["group"].name() : place.name;
        auto grid = std::ranges::find(book_.grids, name, &Grid::name);
        const bool is_first = grid == book_.grids.end();
        const int spacing = is_first || table["spacing"] ? table["spacing"].integer(min_spacing, max_spacing) : 0;
        const float chance = table["chance"].number_or(1, 0, 1);
        if (is_first) {
            grid = book_.grids.insert(grid, {.name = name, .spacing = spacing, .chance = chance});
        }
        grid->kinds.push_back(book_.kinds.size());
    }

    // Every piece that its joints can lead to.
    std::set<size_t> pieces_of(const KindRules& rules, size_t style) {
        std::vector<size_t> open = pieces_->pool_in_style(rules.start, style);
        std::set<size_t> found(open.begin(), open.end());
        while (!open.empty()) {
            const Piece& piece = book_.pieces[open.back()];
            open.pop_back();
            for (const Joint& joint : piece.joints) {
                for (const PoolId pool : {joint.to, joint.cap}) {
                    std::ranges::copy_if(pieces_->pool_in_style(pool, style), std::back_inserter(open),
                                         [&](size_t next) { return found.insert(next).second; });
                }
            }
        }
        return found;
    }

    void resolve_kind(size_t index, size_t style) {
        KindRules& rules = book_.rules[index];
        const std::set<size_t> pieces = pieces_of(rules, style);
        for (const size_t piece : pieces) {
            rules.last_level = std::max(rules.last_level, last_level_of(book_.pieces[piece]));
            pieces_->resolve(piece, style, book_.kinds[index].name);
        }
        if (std::ranges::count_if(pieces, [&](size_t piece) { return pieces_->shines(piece); }) >= least_lit_pieces) {
            rules.last_level = last_level_with_places;
        }
        for (const Need& need : rules.needs) {
            if (std::ranges::none_of(pieces_->pool_in_style(need.pool, style),
                                     [&](size_t piece) { return pieces.contains(piece); })) {
                const PaintReader::PoolMention& mention = paints_->pool_mentions()[need.pool - 1];
                mention.source.reject(fmt::format("no joint of this place leads to '{}'", mention.name));
            }
        }
    }

    void complete_kind(size_t index, const DataValue& table) {
        KindRules& rules = book_.rules[index];
        const PlaceKind& kind = book_.kinds[index];
        for (const size_t style : rules.styles) {
            resolve_kind(index, style);
        }
        if (kind.is_landmark) {
            rules.last_level = last_level_with_places;
        } else if (rules.on == Setting::sea_bed) {
            rules.last_level = std::min(rules.last_level, last_level_under_water);
        }
        measure_start(table, rules);

        Grid& grid = *std::ranges::find_if(
            book_.grids, [&](const Grid& each) { return std::ranges::find(each.kinds, index) != each.kinds.end(); });
        book_.kinds[index].spacing = grid.spacing;
        grid.reach = std::max(grid.reach, rules.reach);
        grid.last_level = std::max(grid.last_level, rules.last_level);
        grid.has_landmark = grid.has_landmark || kind.is_landmark;
        if (const int needed = 2 * rules.reach + place_gap + 2; grid.spacing < needed) {
            (table["spacing"] ? table["spacing"] : table)
                .reject(fmt::format("a reach of {} needs a spacing of {} or more", rules.reach, needed));
        }
    }

    void measure_start(const DataValue& table, KindRules& rules) const {
        constexpr int usual_reach = 80;

        int radius = 1;
        bool leads_on = false;
        std::set<size_t> starts;
        for (const size_t style : rules.styles) {
            std::ranges::copy(book_.pools[rules.start].in_style(style), std::inserter(starts, starts.end()));
        }
        for (const size_t start : starts) {
            const Piece& piece = book_.pieces[start];
            radius = std::max(radius, radius_of(piece.box));
            rules.foot_radius = std::max(rules.foot_radius, radius_of(piece.footing));
            leads_on = leads_on || std::ranges::any_of(piece.joints, [](const Joint& joint) {
                           return joint.to != no_pool || joint.cap != no_pool;
                       });
        }
        if (rules.reach == 0) {
            rules.reach = std::max(radius, leads_on ? usual_reach : 0);
        } else if (rules.reach < radius) {
            table["reach"].reject(fmt::format("its start alone reaches {}", radius));
        }
    }

    const TerrainMods& mods_;
    const BlockRegistry& blocks_;
    DataFiles files_;
    PlaceBook book_;
    ByName<uint8_t> biomes_;
    ByName<size_t> styles_;

    // Once the styles are read.
    std::optional<PaintReader> paints_;
    std::optional<PieceReader> pieces_;
};

} // namespace

Result<std::shared_ptr<const PlaceBook>> read_place_book(const TerrainMods& mods, const BlockRegistry& blocks,
                                                         std::span<const BiomeData> biomes) {
    PlaceBook book = FARVOX_TRY(BookReader(mods, blocks, biomes).read());
    return std::make_shared<const PlaceBook>(std::move(book));
}

} // namespace farvox::server::placing
