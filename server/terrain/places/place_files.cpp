#include "server/terrain/places/place_files.hpp"

#include "common/voxel/block_transform.hpp"
#include "server/content/data_files.hpp"
#include "server/terrain/places/drawing_reader.hpp"
#include "server/terrain/places/limits.hpp"

#include <bit>
#include <set>

namespace farvox::server::placing {
namespace {

constexpr float max_weight = 10'000;

// A view of 8,192 blocks ends at this level on the lowest preset.
constexpr int last_level_with_places = 6;
constexpr int last_level_under_water = 3;

// A place with lamps in so many kinds of piece is a settlement, and is seen by its lights long after its houses.
constexpr int least_lit_pieces = 10;

int radius_of(const Cuboid& box) {
    return std::max({-box.low.x, -box.low.z, box.high.x, box.high.z});
}

// The one side of the box that a cell lies on. The top and the bottom count only if it lies on no other.
std::optional<Face> side_of(const Cuboid& box, BlockPos pos) {
    for (const bool is_upright : {false, true}) {
        std::vector<Face> sides;
        std::ranges::copy_if(all_faces, std::back_inserter(sides), [&](Face face) {
            return (axis_of(face) == 1) == is_upright && !box.contains(pos.beside(face));
        });
        if (!sides.empty()) {
            return sides.size() == 1 ? std::optional(sides[0]) : std::nullopt;
        }
    }
    return std::nullopt;
}

void add_marks(const Drawing& drawing, Piece& piece) {
    for (const Mark& mark : drawing.marks) {
        if (mark.entry->spot) {
            Spot& spot = piece.spots.emplace_back(*mark.entry->spot).spot;
            spot.pos = mark.pos;
            spot.facing = turned(spot.facing, mark.quarters);
        }
        if (mark.entry->joint) {
            Joint& joint = piece.joints.emplace_back(*mark.entry->joint);
            const std::optional<Face> facing =
                mark.entry->has_facing ? turned(joint.facing, mark.quarters) : side_of(piece.box, mark.pos);
            if (!facing) {
                mark.entry->source.reject(
                    fmt::format("the joint at {}, {}, {} of {} does not lie on just one side of the piece's box, so "
                                "give it a facing",
                                mark.pos.x, mark.pos.y, mark.pos.z, piece.name));
            }
            joint.pos = mark.pos;
            joint.facing = facing.value_or(Face::north);
        }
    }
}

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

std::set<PaintId> paints_of(const Piece& piece) {
    std::set<PaintId> paints{piece.foundation, piece.bridge, piece.step};
    const Sheet* last_sheet = nullptr;
    for (const Stroke& stroke : piece.strokes) {
        paints.insert({stroke.paint, stroke.inside});
        paints.insert(stroke.top.begin(), stroke.top.end());
        if (stroke.sheet && stroke.sheet.get() != std::exchange(last_sheet, stroke.sheet.get())) {
            std::unique_copy(stroke.sheet->paints.begin(), stroke.sheet->paints.end(),
                             std::inserter(paints, paints.end()));
        }
    }
    return paints;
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
        for (const DataValue& root : roots) {
            const Palette palette = paints_->extend({}, root["palette"]);
            for (const DataValue& table : root["piece"].items()) {
                read_piece(table, paints_->extend(palette, table["palette"]));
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
                pool_in_style(pool, 0);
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
            Style style{name, table["weight"].number_or(1, 0, max_weight), read_biomes(table["biomes"])};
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

    void read_piece(const DataValue& table, const Palette& palette) {
        Drawing drawing;
        if (const auto like = table["like"] ? find_named(table["like"], pieces_, "earlier piece") : pieces_.end();
            like != pieces_.end()) {
            drawing = drawings_[like->second];
            drawing.strokes = book_.pieces[like->second].strokes;
        }
        read_drawing(table, palette, *paints_, drawing);

        Piece piece = read_piece_rules(table, palette);
        piece.strokes = std::exchange(drawing.strokes, {});
        piece.box = drawing.box.value_or(Cuboid{});
        piece.footing = drawing.footing.value_or(piece.box);
        piece.is_rough = std::ranges::any_of(piece.strokes, [](const Stroke& stroke) { return stroke.rough > 0; });
        check_size(table, drawing);
        add_marks(drawing, piece);

        if (book_.pieces.size() == limits::place_piece_kinds) {
            table.reject(fmt::format("there are at most {} pieces, in all mods", limits::place_piece_kinds));
        } else if (stroke_count_ += piece.strokes.size(); stroke_count_ > limits::place_strokes) {
            table.reject(fmt::format("there are at most {} shapes and layers, in all mods", limits::place_strokes));
        } else if (cell_count_ += piece.box.volume() * (piece.is_rough ? int64_t{rough_variants} : 1);
                   cell_count_ > limits::place_cells) {
            table.reject(fmt::format("the boxes of all mods' pieces hold at most {} cells", limits::place_cells));
        } else if (!pieces_.emplace(piece.name, book_.pieces.size()).second) {
            table["name"].reject("there is a piece of this name already");
        }
        join_pool(piece.name);
        for (const DataValue& name : short_list(table["pools"])) {
            // A bare name is the base game's pool if there is one, and otherwise the mod's own.
            join_pool(name.reference(
                [&](std::string_view own) { return pools_.contains(own) || !pools_.contains(without_mod(own)); }));
        }
        drawings_.push_back(std::move(drawing));
        piece_paints_.push_back(paints_of(piece));
        piece_tables_.push_back(table);
        book_.pieces.push_back(std::move(piece));
    }

    Piece read_piece_rules(const DataValue& table, const Palette& palette) {
        const auto paint_or_none = [&](const DataValue& value) {
            return value ? paints_->paint(value, palette) : no_paint;
        };
        Piece piece{.name = table["name"].own_name(),
                    .weight = table["weight"].number_or(1, 0, max_weight),
                    .max_count = table["max"].integer_or(limits::place_pieces, 0, limits::place_pieces),
                    .min_depth = table["min_depth"].integer_or(0, 0, limits::place_pieces),
                    .overlaps = table["overlaps"].flag_or(false),
                    .is_dry = table["dry"].flag_or(false),
                    .decay = table["decay"].number_or(0, 0, 1),
                    .max_drop = table["max_drop"].number_or(6, 0, limits::place_foundation),
                    .foundation = paint_or_none(table["foundation"]),
                    .bridge = paint_or_none(table["bridge"]),
                    .step = paint_or_none(table["step"])};
        if (const DataValue fit = table["fit"]) {
            piece.fit = static_cast<Fit>(fit.choice({"ground", "follow", "buried", "rigid"}));
        }
        if (const DataValue skirt = table["skirt"]) {
            piece.skirt = skirt.integer(0, limits::place_skirt);
        }
        return piece;
    }

    static void check_size(const DataValue& table, const Drawing& drawing) {
        const BoxSize size = drawing.box.value_or(Cuboid{}).size();
        if (!drawing.box) {
            table.reject("it draws nothing; give it layers or shapes");
        } else if (std::max(size.x, size.z) > limits::piece_width || size.y > limits::piece_height ||
                   int64_t{size.x} * size.y * size.z > limits::piece_cells ||
                   radius_of(*drawing.box) > limits::place_reach) {
            table.reject(fmt::format("it is {} by {} by {} blocks; the most is {} by {} by {}, {} cells, and {} from "
                                     "its middle",
                                     size.x, size.y, size.z, limits::piece_width, limits::piece_height,
                                     limits::piece_width, limits::piece_cells, limits::place_reach));
        }
    }

    // For the piece that is being read.
    void join_pool(const std::string& name) {
        if (std::vector<size_t>& pool = pools_[name]; pool.empty() || pool.back() != book_.pieces.size()) {
            pool.push_back(book_.pieces.size());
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

        KindRules rules{.weight = table["weight"].number_or(1, 0, max_weight),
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

    // Finds its pieces when it is first asked for. It has none only after a mistake.
    const std::vector<size_t>& pool_in_style(PoolId id, size_t style) {
        Pool& pool = book_.pools[id];
        std::vector<size_t>& pieces = pool.pieces[pool.pieces.size() == 1 ? 0 : style];
        if (id == no_pool || !pieces.empty()) {
            return pieces;
        }
        const PaintReader::PoolMention& mention = paints_->pool_mentions()[id - 1];
        const Result<std::vector<WeightedText>> names = book_.styles[style].fill_in({mention.name});
        if (!names) {
            mention.source.reject(names.error().message);
            return pieces;
        }
        std::set<size_t> found;
        for (const WeightedText& name : *names) {
            const std::vector<size_t> named = pieces_named(mention, name.text);
            found.insert(named.begin(), named.end());
        }
        pieces.assign(found.begin(), found.end());
        return pieces;
    }

    std::vector<size_t> pieces_named(const PaintReader::PoolMention& mention, const std::string& name) const {
        const DataValue& source = mention.source;
        const auto found =
            pools_.find(source.reference(name, [&](std::string_view full) { return pools_.contains(full); }));
        if (found == pools_.end()) {
            std::vector<std::string_view> names;
            for (const auto& pool : pools_) {
                names.emplace_back(pool.first);
            }
            const auto nearest = nearest_word(name, names);
            source.reject(fmt::format("no piece or pool is named '{}'{}", name,
                                      nearest ? fmt::format("; did you mean '{}'?", *nearest) : ""));
            return {};
        }
        const auto can_be_entered = [&](size_t piece) {
            return std::ranges::any_of(book_.pieces[piece].joints, [&](const Joint& joint) {
                return joint.is_entry && joint.name == mention.joint->name;
            });
        };
        if (mention.joint && std::ranges::none_of(found->second, can_be_entered)) {
            source.reject(
                fmt::format("no piece of '{}' can be entered by a joint named '{}'", name, mention.joint->name));
        }
        return found->second;
    }

    // Every piece that its joints can lead to.
    std::set<size_t> pieces_of(const KindRules& rules, size_t style) {
        std::vector<size_t> open = pool_in_style(rules.start, style);
        std::set<size_t> found(open.begin(), open.end());
        while (!open.empty()) {
            const Piece& piece = book_.pieces[open.back()];
            open.pop_back();
            for (const Joint& joint : piece.joints) {
                for (const PoolId pool : {joint.to, joint.cap}) {
                    std::ranges::copy_if(pool_in_style(pool, style), std::back_inserter(open),
                                         [&](size_t next) { return found.insert(next).second; });
                }
            }
        }
        return found;
    }

    bool shines(size_t piece) const {
        return book_.pieces[piece].fit != Fit::buried &&
               std::ranges::any_of(piece_paints_[piece], [&](PaintId paint) { return book_.paints[paint].is_lamp; });
    }

    void resolve_kind(size_t index, size_t style) {
        KindRules& rules = book_.rules[index];
        const std::set<size_t> pieces = pieces_of(rules, style);
        for (const size_t piece : pieces) {
            rules.last_level = std::max(rules.last_level, last_level_of(book_.pieces[piece]));
            resolve_piece(piece, style, book_.kinds[index].name);
        }
        if (std::ranges::count_if(pieces, [&](size_t piece) { return shines(piece); }) >= least_lit_pieces) {
            rules.last_level = last_level_with_places;
        }
        for (const Need& need : rules.needs) {
            if (std::ranges::none_of(pool_in_style(need.pool, style),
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

    void resolve_piece(size_t piece, size_t style, std::string_view place) {
        for (const PaintId paint : piece_paints_[piece]) {
            paints_->resolve(paint, style, place);
        }
        const auto check_words = [&](const std::string& text) {
            if (text.find('{') == std::string::npos) {
                return;
            }
            if (const auto filled = book_.styles[style].fill_in({text}); !filled) {
                piece_tables_[piece].reject(
                    fmt::format("in a spot, {} (for the place {})", filled.error().message, place));
            }
        };
        for (const SpotMark& mark : book_.pieces[piece].spots) {
            check_words(mark.spot.loot);
            check_words(mark.spot.creature);
            for (const auto& [key, value] : mark.spot.data) {
                if (const auto* text = std::get_if<std::string>(&value)) {
                    check_words(*text);
                }
            }
        }
    }

    template <typename T>
    using ByName = std::map<std::string, T, std::less<>>;

    const TerrainMods& mods_;
    const BlockRegistry& blocks_;
    DataFiles files_;
    PlaceBook book_;
    std::optional<PaintReader> paints_; // once the styles are read
    size_t stroke_count_ = 0;
    int64_t cell_count_ = 0;
    ByName<uint8_t> biomes_;
    ByName<size_t> styles_;
    ByName<size_t> pieces_;
    ByName<std::vector<size_t>> pools_;

    // As book_.pieces.
    std::vector<Drawing> drawings_; // without their strokes, which the pieces have
    std::vector<std::set<PaintId>> piece_paints_;
    std::vector<DataValue> piece_tables_;
};

} // namespace

Result<std::shared_ptr<const PlaceBook>> read_place_book(const TerrainMods& mods, const BlockRegistry& blocks,
                                                         std::span<const BiomeData> biomes) {
    PlaceBook book = FARVOX_TRY(BookReader(mods, blocks, biomes).read());
    return std::make_shared<const PlaceBook>(std::move(book));
}

} // namespace farvox::server::placing
