// What the files in places/ say, checked: paints, pieces and kinds of place. docs/modding/places.md explains each
// value.
#pragma once

#include "common/voxel/block_state.hpp"
#include "server/terrain/land/area.hpp"
#include "server/terrain/noise/dice.hpp"
#include "server/terrain/places/place.hpp"

#include <glm/vec3.hpp>

namespace farvox::server::placing {

constexpr BlockPos offset(BlockPos pos, BlockPos by) {
    return {pos.x + by.x, pos.y + by.y, pos.z + by.z};
}

constexpr BlockPos relative(BlockPos pos, BlockPos origin) {
    return {pos.x - origin.x, pos.y - origin.y, pos.z - origin.z};
}

// Around the Y axis, by any number of quarters, clockwise from above.
constexpr BlockPos rotated(BlockPos pos, int quarters) {
    for (unsigned left = static_cast<unsigned>(quarters) % 4; left > 0; --left) {
        pos = {-pos.z, pos.y, pos.x};
    }
    return pos;
}

inline Cuboid moved_box(const Cuboid& box, int quarters, BlockPos origin) {
    return Cuboid::around(offset(rotated(box.low, quarters), origin), offset(rotated(box.high, quarters), origin));
}

// How far it reaches from x = 0, z = 0.
inline int radius_of(const Cuboid& box) {
    return std::max({-box.low.x, -box.low.z, box.high.x, box.high.z});
}

inline Area area_under(const Cuboid& box) {
    return {box.low.x, box.low.z, box.high.x, box.high.z};
}

// The indexes of `weights` in a random order, in which the heavier tend to come first. Those of weight 0 come last.
std::vector<size_t> weighted_order(std::vector<float> weights, Dice& dice);

struct WeightedText {
    std::string text;
    float weight = 1;
};

struct Style {
    std::string name;
    float weight = 1;
    std::vector<uint8_t> biomes;
    std::map<std::string, std::vector<WeightedText>, std::less<>> words;

    // All that `text` can be with a word in the place of each {name}. The weights add up to that of `text`.
    Result<std::vector<WeightedText>> fill_in(const WeightedText& text) const;
};

using PaintId = uint16_t;

constexpr PaintId no_paint = 0;
constexpr PaintId air_paint = 1;

// A paint in one style.
struct BlockMix {
    struct Choice {
        std::optional<StateId> state; // none leaves the terrain
        float up_to = 1;              // the share of this choice and those before it
        bool mends = false;           // its joins or its corner follow from its neighbours
    };

    std::vector<Choice> choices;
    StateId from_afar = air; // the commonest with bulk, or else the commonest that is thin
    StateId lamp = air;      // the commonest of all, if that is seen from afar by its light
};

struct Paint {
    std::vector<BlockMix> mixes; // by style, or one for all
    bool has_bulk = false;
    bool is_thin = false; // as a fence is
    bool is_lamp = false;
    bool stops_light = false;

    const BlockMix& in_style(size_t style) const { return mixes[mixes.size() == 1 ? 0 : style]; }
};

// One layer as it was typed, centred on x = 0, z = 0.
struct Sheet {
    int width = 0;
    int depth = 0;
    std::vector<PaintId> paints; // by row

    BlockPos position(size_t index) const {
        return {static_cast<int>(index) % width - width / 2, 0, static_cast<int>(index) / width - depth / 2};
    }
};

// One step in the drawing of a piece: a layer, or a copy of a shape.
struct Stroke {
    enum class Form : uint8_t { sheet, box, cylinder, prism, ellipsoid, limb };
    enum class Only : uint8_t { anywhere, drawn, empty, paint };

    Form form = Form::box;
    Cuboid bounds;
    int quarters = 0; // by which its states turn, and a sheet too

    std::shared_ptr<const Sheet> sheet;
    std::vector<glm::vec3> points; // the centre; the middles of both ends; or the way of a limb
    glm::vec3 radius{0};           // along each axis; or x at the first point and y at the last
    int half = 0;                  // 1 keeps the top, and -1 the bottom

    PaintId paint = no_paint;
    PaintId inside = air_paint;
    std::vector<PaintId> top;
    float hollow = 0;
    float rough = 0;
    Only only = Only::anywhere;
    PaintId only_paint = no_paint;
};

using PoolId = size_t;

constexpr PoolId no_pool = 0;

// The pieces that a name stands for, in their order. With a word in the name, they depend on the style.
struct Pool {
    std::vector<std::vector<size_t>> pieces; // by style, or one list for all

    const std::vector<size_t>& in_style(size_t style) const { return pieces[pieces.size() == 1 ? 0 : style]; }
};

struct Joint {
    std::string name;
    BlockPos pos;
    Face facing = Face::north;
    PoolId to = no_pool;
    PoolId cap = no_pool;
    float chance = 1;
    bool is_entry = true;
    bool turns = false;
    int door_width = 0;
    int door_height = 0;
};

struct SpotMark {
    Spot spot; // within the piece, and with the style's words still to be filled in
    float chance = 1;
};

enum class Fit : uint8_t { ground, follow, buried, rigid };

// How often each world draws a piece that has a rough shape.
constexpr size_t rough_variants = 3;

struct Piece {
    std::string name;
    std::vector<Stroke> strokes;
    std::vector<Joint> joints;
    std::vector<SpotMark> spots;
    Cuboid box;
    Cuboid footing; // around what it has at y = 0 and below
    bool is_rough = false;

    float weight = 1;
    int max_count = 0;
    int min_depth = 0;
    std::optional<Fit> fit;
    bool overlaps = false;
    bool is_dry = false;
    float decay = 0;
    float max_drop = 0;
    std::optional<int> skirt;
    PaintId foundation = no_paint;
    PaintId bridge = no_paint;
    PaintId step = no_paint;
};

enum class Setting : uint8_t { land, sea_bed, water, sky };
enum class Preference : uint8_t { any, flat, summit, valley, coast, cliff, island };

struct Bounds {
    int least = 0;
    int most = 0;
};

struct Need {
    PoolId pool = no_pool;
    int count = 1;
};

struct KindRules {
    PoolId start = no_pool;
    float weight = 1;
    Setting on = Setting::land;
    Preference prefers = Preference::any;
    Bounds lift;
    Bounds ground;
    std::vector<uint8_t> biomes;
    float max_slope = 0;
    int min_distance = 0;

    std::vector<size_t> styles; // at least one
    bool turns = true;
    int depth = 0;
    Bounds pieces;
    int reach = 0;
    std::vector<Need> needs;

    int foot_radius = 0; // of the start's footing
    int last_level = 0;  // at which any of it shows

    bool is_lifted() const { return lift.least != 0 || lift.most != 0; }
};

// The squares that one kind, or a group of kinds, is spread over.
struct Grid {
    std::string name;
    int32_t spacing = 0;
    float chance = 1;
    std::vector<size_t> kinds;

    // The most of any of its kinds.
    int reach = 0;
    int last_level = 0;
    bool has_landmark = false;
};

// Places keep this far from each other's reach, so that none moves the ground under another.
constexpr int place_gap = 34;

struct PlaceBook {
    std::vector<Style> styles; // the first has no words
    std::vector<Paint> paints;
    std::vector<Piece> pieces;
    std::vector<Pool> pools;
    std::vector<PlaceKind> kinds;
    std::vector<KindRules> rules; // as `kinds`
    std::vector<Grid> grids;      // an earlier one's places win
};

} // namespace farvox::server::placing
