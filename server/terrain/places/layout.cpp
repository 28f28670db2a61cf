#include "server/terrain/places/layout.hpp"

#include "common/voxel/block_transform.hpp"
#include "server/terrain/land/survey.hpp"
#include "server/terrain/noise/curves.hpp"
#include "server/terrain/places/limits.hpp"
#include "server/terrain/places/piece_model.hpp"

namespace farvox::server::placing {
namespace {

constexpr int least_cover = 3;
constexpr float steepest_road = 0.6F;
constexpr float deepest_ford = 6;
constexpr int tallest_tree = 44;
constexpr int ground_to_a_trial = 256; // surveying so many square blocks costs about as much as one

bool lies_on_the_land(Fit fit) {
    return fit == Fit::ground || fit == Fit::follow;
}

// A joint of a piece that has been placed.
struct Socket {
    const Joint* joint = nullptr;
    size_t piece = 0;
    BlockPos pos;
    Face facing = Face::north;
    bool is_joined = false;
};

// One attempt at a layout. It takes the sockets in the order in which they came, so the place grows evenly outwards.
class Joiner {
public:
    Joiner(const PlaceBook& book, const Survey& survey, const Claim& claim, Dice& dice)
        : book_(book), rules_(book.rules[claim.kind]), survey_(survey), claim_(claim), dice_(dice) {}

    std::optional<Layout> run() {
        layout_.kind = claim_.kind;
        layout_.style = pick_style();
        if (!add_start()) {
            return std::nullopt;
        }
        for (size_t next = 0; next < sockets_.size(); ++next) {
            lead_on(next);
        }
        if (std::ssize(layout_.pieces) < rules_.pieces.least ||
            std::ranges::any_of(rules_.needs, [&](const Need& need) { return is_lacking(need); })) {
            return std::nullopt;
        }
        describe();
        return std::move(layout_);
    }

private:
    const std::vector<size_t>& pieces_in(PoolId pool) const { return book_.pools[pool].in_style(layout_.style); }
    bool is_at_sea() const { return rules_.on == Setting::sea_bed || rules_.on == Setting::water; }

    // As the earthworks so far have left it.
    std::vector<Site> land_at(Points points) const {
        std::vector<Site> sites = survey_.sites(std::move(points));
        layout_.earthworks.apply(sites);
        return sites;
    }

    // Its corners, and points between them that are at most `step` apart, row by row.
    std::vector<Site> land_in(const Area& area, int32_t step) const {
        Points points;
        for (int32_t z = area.min_z; z < area.max_z + step; z += step) {
            for (int32_t x = area.min_x; x < area.max_x + step; x += step) {
                points.add(std::min(x, area.max_x), std::min(z, area.max_z));
            }
        }
        return land_at(std::move(points));
    }

    // The first cell above the land, or above the water for a place that is not under it.
    int32_t level_of(const Site& site) const {
        const int32_t ground = nearest_integer(site.height);
        const int32_t water = nearest_integer(site.water);
        return !site.is_wet() ? ground : rules_.on == Setting::sea_bed ? std::min(ground, water - 1) : water;
    }

    int32_t level_at(BlockPos pos) const { return level_of(land_at({.x = {pos.x}, .z = {pos.z}}).front()); }

    BlockPos position_of(const PlacedPiece& placed, BlockPos in_piece) const {
        const BlockPos pos = placed.to_world(in_piece);
        return placed.fit == Fit::follow ? BlockPos{pos.x, level_at(pos) + in_piece.y, pos.z} : pos;
    }

    Area footing_of(const PlacedPiece& placed) const {
        return area_under(moved_box(book_.pieces[placed.piece].footing, placed.quarters, placed.origin));
    }

    bool add_start() {
        const std::vector<size_t> choices = candidates(rules_.start, 0);
        if (choices.empty()) {
            return false;
        }
        const Piece& piece = book_.pieces[choices.front()];
        const bool is_aloft = rules_.is_lifted() || rules_.on == Setting::water;
        PlacedPiece start{.piece = choices.front(),
                          .origin = {claim_.x, 0, claim_.z},
                          .quarters = rules_.turns ? dice_.integer(0, 3) : 0,
                          .fit = piece.fit.value_or(Fit::ground)};
        start.fit = is_aloft && lies_on_the_land(start.fit) ? Fit::rigid : start.fit;

        const Area footing = footing_of(start);
        std::vector<int32_t> levels;
        for (const Site& site : land_in(footing, std::max(2, (footing.max_x - footing.min_x) / 5))) {
            levels.push_back(level_of(site));
        }
        std::ranges::sort(levels);
        start.origin.y = (rules_.on == Setting::sky ? levels.back() : levels[levels.size() / 2]) +
                         dice_.integer(rules_.lift.least, rules_.lift.most);
        start.box = moved_box(piece.box, start.quarters, start.origin);
        start.anchor = start.origin;
        if (start.fit == Fit::buried && !suits_the_land(start)) {
            return false;
        }
        add(start);
        return true;
    }

    int count_of(size_t piece) const {
        return static_cast<int>(std::ranges::count(layout_.pieces, piece, &PlacedPiece::piece));
    }

    bool is_lacking(const Need& need) const {
        int count = 0;
        for (const size_t piece : pieces_in(need.pool)) {
            count += count_of(piece);
        }
        return count < need.count;
    }

    // The pieces of a pool that may go at this depth, in the order in which to try them.
    std::vector<size_t> candidates(PoolId pool, int depth) {
        std::vector<size_t> allowed;
        std::vector<float> weights;
        for (const size_t index : pieces_in(pool)) {
            if (const Piece& piece = book_.pieces[index];
                depth >= piece.min_depth && count_of(index) < piece.max_count) {
                allowed.push_back(index);
                weights.push_back(piece.weight);
            }
        }
        std::vector<size_t> ordered = weighted_order(std::move(weights), dice_);
        std::ranges::transform(ordered, ordered.begin(), [&](size_t at) { return allowed[at]; });
        for (size_t at = rules_.needs.size(); at-- > 0;) {
            if (const Need& need = rules_.needs[at]; is_lacking(need)) {
                std::stable_partition(ordered.begin(), ordered.end(), [&](size_t piece) {
                    return std::ranges::binary_search(pieces_in(need.pool), piece);
                });
            }
        }
        return ordered;
    }

    void lead_on(size_t at) {
        if (sockets_[at].is_joined || close_loop(at)) {
            return;
        }
        const Joint& joint = *sockets_[at].joint;
        const bool may_grow = layout_.pieces[sockets_[at].piece].depth < rules_.depth &&
                              std::ssize(layout_.pieces) < rules_.pieces.most && dice_.chance(joint.chance);
        if (!(may_grow && attach(at, joint.to)) && std::ssize(layout_.pieces) < limits::place_pieces) {
            attach(at, joint.cap);
        }
    }

    // Two joints that have come face to face by chance meet too.
    bool close_loop(size_t at) {
        const Socket& socket = sockets_[at];
        const auto other = std::ranges::find_if(sockets_, [&](const Socket& each) {
            return !each.is_joined && each.pos == socket.pos.beside(socket.facing) &&
                   each.facing == opposite(socket.facing) && each.joint->name == socket.joint->name;
        });
        if (other != sockets_.end()) {
            join(sockets_[at], *other);
        }
        return other != sockets_.end();
    }

    bool attach(size_t at, PoolId pool) {
        const Socket socket = sockets_[at];
        for (const size_t index : candidates(pool, layout_.pieces[socket.piece].depth + 1)) {
            const std::vector<Joint>& joints = book_.pieces[index].joints;
            const size_t first = dice_.bits() % std::max<size_t>(joints.size(), 1);
            for (size_t tried = 0; tried < joints.size(); ++tried) {
                const size_t entry = (first + tried) % joints.size();
                if (const std::optional<PlacedPiece> placed = fit_to(socket, index, joints[entry])) {
                    const size_t first_socket = sockets_.size();
                    add(*placed);
                    join(sockets_[at], sockets_[first_socket + entry]);
                    return true;
                }
            }
        }
        return false;
    }

    std::optional<PlacedPiece> fit_to(const Socket& socket, size_t index, const Joint& entry) {
        if (!entry.is_entry || entry.name != socket.joint->name) {
            return std::nullopt;
        }
        const Piece& piece = book_.pieces[index];
        const PlacedPiece& parent = layout_.pieces[socket.piece];
        const bool keeps_turn = axis_of(socket.facing) == 1 && !socket.joint->turns && !entry.turns;
        const int first_turn = keeps_turn ? parent.quarters : dice_.integer(0, 3);
        for (int turn = first_turn; turn < first_turn + (keeps_turn ? 1 : 4); ++turn) {
            if (turned(entry.facing, turn) != opposite(socket.facing) || ++trials_ > limits::place_layout_trials) {
                continue;
            }
            const BlockPos door = socket.pos.beside(socket.facing);
            PlacedPiece placed{.piece = index,
                               .origin = relative(door, rotated(entry.pos, turn)),
                               .quarters = turn % 4,
                               .fit = piece.fit.value_or(Fit::rigid),
                               .depth = parent.depth + 1};
            if (!claim_.area(rules_.reach).holds(area_under(moved_box(piece.box, turn, placed.origin)))) {
                continue;
            }
            placed.origin.y = lies_on_the_land(placed.fit) ? level_at(door) : placed.origin.y;
            placed.box = moved_box(piece.box, turn, placed.origin);
            placed.anchor = lies_on_the_land(placed.fit) || parent.fit == Fit::follow ? placed.origin : parent.anchor;
            if (!has_room(placed)) {
                continue;
            }
            trials_ += placed.box.size().x * placed.box.size().z / ground_to_a_trial;
            if (suits_the_land(placed)) {
                return placed;
            }
        }
        return std::nullopt;
    }

    bool has_room(const PlacedPiece& placed) const {
        const auto is_in_the_way = [&](const PlacedPiece& other) {
            return !book_.pieces[other.piece].overlaps && (lies_on_the_land(placed.fit) && lies_on_the_land(other.fit)
                                                               ? area_under(placed.box).touches(area_under(other.box))
                                                               : placed.box.overlaps(other.box));
        };
        return in_world(placed.box.low) && in_world(placed.box.high) &&
               (book_.pieces[placed.piece].overlaps || std::ranges::none_of(layout_.pieces, is_in_the_way));
    }

    bool suits_the_land(const PlacedPiece& placed) const {
        constexpr int32_t step = 4;

        const Piece& piece = book_.pieces[placed.piece];
        switch (placed.fit) {
        case Fit::ground:
            return std::ranges::all_of(land_in(footing_of(placed), step), [&](const Site& site) {
                return site.is_wet() == is_at_sea() &&
                       std::abs(static_cast<float>(level_of(site) - placed.origin.y)) <= piece.max_drop;
            });
        case Fit::follow:
            return can_follow(piece, land_in(area_under(placed.box), step));
        case Fit::buried:
            // The foot of a cliff may be hollow.
            return std::ranges::all_of(land_in(area_under(placed.box).grown(1), step), [&](const Site& site) {
                return nearest_integer(site.height - site.cliff) > placed.box.high.y + least_cover;
            });
        case Fit::rigid:
            break;
        }
        return true;
    }

    bool can_follow(const Piece& piece, const std::vector<Site>& sites) const {
        const auto across = static_cast<size_t>(std::ranges::count(sites, sites[0].z, &Site::z));
        const auto is_steep = [&](const Site& one, const Site& other) {
            const auto run = static_cast<float>(std::abs(one.x - other.x) + std::abs(one.z - other.z));
            return std::abs(static_cast<float>(level_of(one) - level_of(other))) > steepest_road * run + 0.7F;
        };
        for (size_t at = 0; at < sites.size(); ++at) {
            const Site& site = sites[at];
            const bool can_cross = piece.bridge != no_paint && site.water - site.height <= deepest_ford;
            if ((site.is_wet() && !is_at_sea() && !can_cross) || (at % across > 0 && is_steep(site, sites[at - 1])) ||
                (at >= across && is_steep(site, sites[at - across]))) {
                return false;
            }
        }
        return true;
    }

    void add(PlacedPiece placed) {
        const Piece& piece = book_.pieces[placed.piece];
        placed.seed = dice_.bits();
        placed.is_flooded = is_at_sea() && placed.fit != Fit::buried && !piece.is_dry;
        if (placed.fit == Fit::ground && piece.skirt != 0) {
            level_under(placed, piece.skirt);
        }
        if (placed.fit != Fit::buried && meets_trees(placed)) {
            layout_.earthworks.clearings.push_back(area_under(placed.box));
        }
        for (const Joint& joint : piece.joints) {
            sockets_.push_back(
                {&joint, layout_.pieces.size(), position_of(placed, joint.pos), turned(joint.facing, placed.quarters)});
        }
        layout_.pieces.push_back(placed);
    }

    // The skirt is wide enough for a slope that one can walk up.
    void level_under(const PlacedPiece& placed, std::optional<int> skirt) {
        constexpr int least_skirt = 5;

        const Area core = footing_of(placed).grown(1);
        int32_t drop = 0;
        for (const Site& site : land_in(core, 4)) {
            drop = std::max(drop, std::abs(level_of(site) - placed.origin.y));
        }
        layout_.earthworks.pads.push_back({core, static_cast<float>(placed.origin.y),
                                           skirt.value_or(std::min(least_skirt + 3 * drop, limits::place_skirt))});
    }

    bool meets_trees(const PlacedPiece& placed) const {
        return lies_on_the_land(placed.fit) ||
               std::ranges::any_of(land_in(area_under(placed.box), 12), [&](const Site& site) {
                   return placed.box.high.y >= level_of(site) - 1 && placed.box.low.y < level_of(site) + tallest_tree;
               });
    }

    void join(Socket& one, Socket& other) {
        one.is_joined = other.is_joined = true;
        const int width = std::max(one.joint->door_width, other.joint->door_width);
        const int height = std::max(one.joint->door_height, other.joint->door_height);
        for (const Socket* side : {&one, &other}) {
            const PlacedPiece& placed = layout_.pieces[side->piece];
            if (width == 0 || placed.fit == Fit::follow) {
                continue;
            }
            // Both sides measure it from the first, so that a door of an even width is the same on both.
            const bool is_hatch = axis_of(one.facing) == 1;
            const Cuboid door = is_hatch ? Cuboid{{-width / 2, 0, -height / 2}, {(width - 1) / 2, 0, (height - 1) / 2}}
                                         : Cuboid{{-width / 2, 0, 0}, {(width - 1) / 2, height - 1, 0}};
            const int quarters = is_hatch ? layout_.pieces[one.piece].quarters : bearing_of(one.facing);
            layout_.openings.push_back({moved_box(door, quarters, side->pos), placed.is_flooded});
        }
    }

    // One that lists the biome, or else one that lists none, or else any.
    size_t pick_style() {
        std::vector<float> weights;
        for (const size_t style : rules_.styles) {
            weights.push_back(book_.styles[style].weight);
        }
        const auto rank = [&](size_t at) {
            const std::vector<uint8_t>& biomes = book_.styles[rules_.styles[at]].biomes;
            return std::ranges::count(biomes, claim_.biome) > 0 ? 0 : biomes.empty() ? 1 : 2;
        };
        return rules_.styles[std::ranges::min(weighted_order(weights, dice_), {}, rank)];
    }

    void describe() {
        Place& place = layout_.place;
        place.id = (claim_.seed >> 12U) + 1;
        place.kind = book_.kinds[claim_.kind];
        place.style = book_.styles[layout_.style].name;
        place.origin = layout_.pieces[0].origin;
        place.box = layout_.pieces[0].box;
        for (PlacedPiece& placed : layout_.pieces) {
            const Piece& piece = book_.pieces[placed.piece];
            if (placed.fit == Fit::follow) {
                const auto [low, high] = std::ranges::minmax(land_in(area_under(placed.box), 1), {},
                                                             [&](const Site& site) { return level_of(site); });
                placed.box.low.y = level_of(low) + piece.box.low.y;
                placed.box.high.y = level_of(high) + piece.box.high.y;
            }
            for (const SpotMark& mark : piece.spots) {
                add_spot(placed, mark);
            }
            place.pieces.push_back({piece.name, placed.box, placed.quarters, placed.fit == Fit::buried});
            place.box = place.box.joined(placed.box);
        }
    }

    void add_spot(const PlacedPiece& placed, const SpotMark& mark) {
        const BlockPos pos = position_of(placed, mark.spot.pos);
        if (!dice_.chance(mark.chance)) {
            layout_.openings.push_back({{pos, pos}, placed.is_flooded});
            return;
        }
        Spot& spot = layout_.place.spots.emplace_back(mark.spot);
        spot.pos = pos;
        spot.facing = turned(spot.facing, placed.quarters);
        spot.piece = layout_.place.pieces.size();
        fill_in(spot.loot);
        fill_in(spot.creature);
        for (auto& [key, value] : spot.data) {
            if (auto* text = std::get_if<std::string>(&value)) {
                fill_in(*text);
            }
        }
    }

    void fill_in(std::string& text) {
        if (text.find('{') != std::string::npos) {
            const std::vector<WeightedText> choices =
                *book_.styles[layout_.style].fill_in({text}); // checked on reading
            std::vector<float> weights;
            std::ranges::transform(choices, std::back_inserter(weights), &WeightedText::weight);
            text = choices[weighted_order(weights, dice_).front()].text;
        }
    }

    const PlaceBook& book_;
    const KindRules& rules_;
    const Survey& survey_;
    const Claim& claim_;
    Dice& dice_;
    Layout layout_;
    std::vector<Socket> sockets_;
    int trials_ = 0;
};

} // namespace

std::optional<Layout> lay_out(const Landscape& landscape, const PlaceBook& book, const Claim& claim) {
    // At the density of level 0, whose heights the spots must have.
    const Survey survey(landscape, claim.area(book.rules[claim.kind].reach + 2), Survey::Density::dense);
    Dice dice(claim.seed);
    for (int attempt = 0; attempt < limits::place_layout_attempts; ++attempt) {
        if (std::optional<Layout> layout = Joiner(book, survey, claim, dice).run()) {
            return layout;
        }
    }
    return std::nullopt;
}

int standing_height(const Piece& piece, const PlacedPiece& placed, int x, int z) {
    const int whole = piece.box.high.y + 1;
    if (piece.decay == 0 || whole <= 0) {
        return whole;
    }
    const glm::vec3 point(x, 0, z);
    const float noise =
        1.3F * value_noise(placed.seed, point / 9.0F) + 0.4F * value_noise(placed.seed + 1, point / 2.5F);
    int height = nearest_integer(static_cast<float>(whole) * limited(1 - piece.decay * (1 + noise), 0, 1));
    for (const SpotMark& mark : piece.spots) {
        height = mark.spot.pos.x == x && mark.spot.pos.z == z ? std::max(height, mark.spot.pos.y + 1) : height;
    }
    return height;
}

} // namespace farvox::server::placing
