// Flies over real terrain, and casts rays at the very quads that the renderer would be given.
#include "common/sim/body.hpp"
#include "server/terrain/generator.hpp"
#include "tests/unit/client/scene/stage.hpp"

#include <glm/geometric.hpp>

#include <random>
#include <set>
#include <utility>

namespace farvox::client {

using namespace server;

namespace {

constexpr ViewSettings three_far_levels{.distance = 512, .detail = 64, .depth = 48};
constexpr double nowhere = 1e30;

struct Ray {
    glm::dvec3 from;
    glm::dvec3 direction;
    float dither = 0;
};

struct Hit {
    double distance = nowhere;
    bool front = true;
    const DrawnChunk* chunk = nullptr;
};

bool crosses_chunk(const glm::dvec3& from, const glm::dvec3& direction) {
    double enters = 0;
    double leaves = nowhere;
    for (int axis = 0; axis < 3; ++axis) {
        const double a = -from[axis] / direction[axis];
        const double b = (chunk_size - from[axis]) / direction[axis];
        enters = std::max(enters, std::min(a, b));
        leaves = std::min(leaves, std::max(a, b));
    }
    return enters <= leaves + 1e-9;
}

// In cells.
double distance_to(const Quad& quad, const glm::dvec3& from, const glm::dvec3& direction) {
    const int axis = axis_of(quad.face());
    const double distance =
        (quad.coordinate(axis) + std::max(0, step_of(quad.face(), axis)) - from[axis]) / direction[axis];
    const glm::dvec3 point = from + direction * distance;
    const double u = point[u_axis_of[axis]] - quad.coordinate(u_axis_of[axis]);
    const double v = point[v_axis_of[axis]] - quad.coordinate(v_axis_of[axis]);
    return distance > 0 && u >= 0 && u < quad.width() && v >= 0 && v < quad.height() ? distance : nowhere;
}

// The first opaque quad, from either side. Where two skirts lie back to back, the one that faces the ray counts.
Hit cast(const Stage& stage, const Ray& ray) {
    Hit hit;
    for (const DrawnChunk& chunk : stage.frame->drawn) {
        const double scale = 1 << chunk.key.level;
        const glm::dvec3 from =
            ray.from / scale - glm::dvec3(chunk.key.x, chunk.key.y, chunk.key.z) * double{chunk_size};
        if (ray.dither < chunk.dither_from || ray.dither >= chunk.dither_to || !crosses_chunk(from, ray.direction)) {
            continue;
        }

        for (int n = 0; n < face_count + 4; ++n) {
            if (n >= face_count && ((chunk.skirts >> (n - face_count)) & 1) == 0) {
                continue;
            }
            const QuadRange range = n < face_count ? QuadRange::opaque + n : QuadRange::skirt + (n - face_count);
            for (const Quad& quad : stage.gpu.at(chunk.id).mesh.range(range)) {
                const bool front = step_of(quad.face(), axis_of(quad.face())) * ray.direction[axis_of(quad.face())] < 0;
                const double distance = distance_to(quad, from, ray.direction) * scale + (front ? 0 : 1e-4);
                hit = distance < hit.distance ? Hit{distance, front, &chunk} : hit;
            }
        }
    }
    return hit;
}

class Flight : public testing::Test {
protected:
    static constexpr size_t all_columns = SIZE_MAX;

    // Loads and unloads as a server would, but with each level's columns in a random order.
    void stream(size_t most) {
        const View& view = stage_.viewpoint.view;
        std::erase_if(loaded_, [&](ColumnKey key) {
            if (!view.keeps(key)) {
                stage_.scene.apply({key});
            }
            return !view.keeps(key);
        });

        for (int level = view.settings.top_level(); level >= 0; --level) {
            std::vector<ColumnKey> keys = view.columns(level);
            std::shuffle(keys.begin(), keys.end(), random_);
            for (const ColumnKey key : keys) {
                if (most > 0 && !loaded_.contains(key)) {
                    load(key);
                    --most;
                }
            }
        }
    }

    void load(ColumnKey key) {
        loaded_.insert(key);
        stage_.scene.apply({key, share(key.level == 0 ? generator_->column(key, {-3, 3}) : generator_->column(key))});
    }

    int ground_at(int32_t x, int32_t z, int level = 0) const {
        const BlockPos pos{x, 0, z};
        const int top =
            generator_->column(column_of(pos, level)).record->sky_height[local_of(pos, level).column_index()];
        return (top + 1) * (1 << level);
    }

    // Above the ground of every level, because a coarse one can stand in for the ground under the eye.
    void fly_to(int32_t x, int32_t z, int height) {
        int ground = limits::world_bottom;
        for (int level = 0; level <= three_far_levels.top_level(); ++level) {
            ground = std::max(ground, ground_at(x, z, level));
        }
        stage_.move_to({{x, ground + height, z}, three_far_levels});
    }

    void arrive() {
        stream(all_columns);
        stage_.rest();
        ASSERT_TRUE(stage_.scene.progress().settled);
    }

    double uniform(double low, double high) { return low + (high - low) * static_cast<double>(random_()) / 0x1p32; }

    // Aims under the ground within `reach`, so that each ray must hit, and from outside.
    void expect_no_holes(int rays, double reach) {
        const glm::dvec3 eye = stage_.viewpoint.eye;
        for (int n = 0; n < rays; ++n) {
            const glm::dvec3 target{eye.x + uniform(-reach, reach) * 0.7, std::min(eye.y, 0.0) - 150,
                                    eye.z + uniform(-reach, reach) * 0.7};
            const glm::dvec3 direction = glm::normalize(target - eye);
            const Hit hit = cast(stage_, {eye, direction, static_cast<float>(uniform(0, 0.999))});
            ASSERT_TRUE(hit.chunk != nullptr && hit.front && !hit.chunk->hidden)
                << "ray " << n << " ends after " << hit.distance;
        }
    }

    // Far levels have no caves, so a ray along one can pass into their solid ground, which rightly hides all behind it.
    bool enters_coarse_ground(const glm::dvec3& direction, double distance) const {
        for (int step = 0; step < distance; ++step) {
            const BlockPos at = block_at(stage_.viewpoint.eye + direction * static_cast<double>(step));
            if (!stage_.viewpoint.view.wants(column_of(at))) {
                return at.y < ground_at(at.x, at.z, 1) - 2;
            }
        }
        return false;
    }

    // Level rays graze the terrain, which is where cracks show and where hiding is hardest.
    void expect_all_that_is_seen_to_be_drawn(int rays, double steepest, bool from_cave = false) {
        for (int n = 0; n < rays; ++n) {
            const double angle = uniform(0, 6.283);
            const glm::dvec3 direction =
                glm::normalize(glm::dvec3{std::sin(angle), uniform(-steepest, steepest), std::cos(angle)});
            const Hit hit = cast(stage_, {stage_.viewpoint.eye, direction, static_cast<float>(uniform(0, 0.999))});
            if (from_cave && hit.chunk != nullptr && enters_coarse_ground(direction, hit.distance)) {
                continue;
            }
            ASSERT_TRUE(hit.front) << "a crack after " << hit.distance;
            ASSERT_TRUE(hit.chunk == nullptr || !hit.chunk->hidden)
                << "level " << hit.chunk->key.level << " after " << hit.distance;
        }
    }

    double hidden_share() const {
        const auto& drawn = stage_.frame->drawn;
        return static_cast<double>(std::ranges::count_if(drawn, &DrawnChunk::hidden)) /
               static_cast<double>(drawn.size());
    }

    bool shows(ColumnKey key) const { return std::ranges::count(stage_.scene.shown_columns(), key) == 1; }

    GeneratorPtr generator_ = *load_generator(1);
    BlockPos spawn_ = generator_->spawn();
    Stage stage_{std::make_shared<const MeshTables>(generator_->registry(), generator_->biomes()),
                 {spawn_, three_far_levels}};
    std::set<ColumnKey> loaded_;
    std::mt19937 random_{1};
};

TEST_F(Flight, ShowsNoHoleOrCrackWhileLevelsChangeUnderIt) {
    fly_to(spawn_.x, spawn_.z, 20);
    arrive();

    int fading_frames = 0;
    for (int frame = 0; frame < 150 && !HasFailure(); ++frame) {
        SCOPED_TRACE(frame);
        fly_to(spawn_.x + 5 * frame, spawn_.z - 3 * frame, 20);
        stream(random_() % 8);
        stage_.step(random_() % 12);
        expect_no_holes(60, 300);
        expect_all_that_is_seen_to_be_drawn(60, 0.3);
        fading_frames += std::ranges::any_of(stage_.frame->drawn, &DrawnChunk::fading) ? 1 : 0;
    }
    EXPECT_GT(fading_frames, 50);
}

TEST_F(Flight, ShowsNoHoleAfterATeleportWithinTheView) {
    fly_to(spawn_.x, spawn_.z, 20);
    arrive();

    fly_to(spawn_.x + 300, spawn_.z, 20);
    load(column_of(stage_.viewpoint.view.centre));
    for (int frame = 0; frame < 80 && !HasFailure(); ++frame) {
        SCOPED_TRACE(frame);
        stream(3);
        stage_.step(4);
        expect_no_holes(60, 200);
    }
}

TEST_F(Flight, HoldsNothingOfWhereItHasBeen) {
    arrive();
    fly_to(limits::world_radius_blocks - 1000, -limits::world_radius_blocks + 1000, 3);
    arrive();
    expect_no_holes(300, 400);
    expect_all_that_is_seen_to_be_drawn(1000, 0.2);

    for (const auto& [id, uploaded] : stage_.gpu) {
        ASSERT_TRUE(shows(uploaded.key.column())) << "a mesh of a hidden parent or of a column that has gone";
    }
}

TEST_F(Flight, KeepsAParentUntilItsFourChildrenAreReadyAndThenFades) {
    const ColumnKey parent = column_of(spawn_, 2);
    const auto children = parent.children();
    load(parent);
    stage_.rest();
    for (const ColumnKey child : children) {
        EXPECT_TRUE(shows(parent) && !shows(children[0]));
        load(child);
        stage_.rest();
    }
    EXPECT_TRUE(!shows(parent) && shows(children[0]));

    for (const ColumnKey child : children) {
        stage_.scene.apply({child});
    }
    for (int frame = 0; frame < 200; ++frame) {
        stage_.step(0);
    }
    EXPECT_TRUE(!shows(parent) && shows(children[0])) << "the parent has no mesh yet";
    stage_.step();
    EXPECT_TRUE(shows(parent) && shows(children[0]));
    stage_.rest();
    EXPECT_TRUE(shows(parent) && !shows(children[0]));
}

TEST_F(Flight, ShowsTheGroundFirstAndNeverCoversIt) {
    for (const ColumnKey key : stage_.viewpoint.view.columns(0)) {
        if (stage_.viewpoint.view.is_ground({key})) {
            load(key);
        }
    }
    stage_.step();
    EXPECT_FALSE(stage_.scene.progress().ground);

    for (int frame = 0; frame < 200; ++frame) {
        stream(2);
        stage_.step();
        ASSERT_TRUE(stage_.scene.progress().ground);
        ASSERT_TRUE(frame > 0 || !stage_.scene.progress().horizon);
    }
    EXPECT_TRUE(stage_.scene.progress().horizon);
}

TEST_F(Flight, FadesTheLandOutBeforeTheNearestHoleWhileJoining) {
    fly_to(spawn_.x, spawn_.z, 20);
    for (const ColumnKey key : stage_.viewpoint.view.columns(0)) {
        if (stage_.viewpoint.view.is_ground({key})) {
            load(key);
        }
    }
    stage_.rest();

    int veiled_frames = 0;
    for (int frame = 0; frame < 200 && !HasFailure(); ++frame) {
        SCOPED_TRACE(frame);
        stream(2);
        stage_.step();
        veiled_frames += stage_.frame->whole_blocks ? 1 : 0;
        expect_no_holes(20, stage_.frame->whole_blocks.value_or(three_far_levels.distance) - View::step_blocks);
    }
    EXPECT_GT(veiled_frames, 20);
    EXPECT_FALSE(stage_.frame->whole_blocks);
}

TEST_F(Flight, ListsChunksFromNearToFarAlongEveryRay) {
    arrive();
    for (int n = 0; n < 200; ++n) {
        const glm::dvec3 direction{uniform(-1, 1), uniform(-0.3, 0.3), uniform(-1, 1)};
        const DrawnChunk* last = stage_.frame->drawn.data();
        for (double distance = 0; distance < 500; distance += 7) {
            const glm::dvec3 point = glm::floor(stage_.viewpoint.eye + direction * distance);
            const BlockPos pos{static_cast<int32_t>(point.x), static_cast<int32_t>(point.y),
                               static_cast<int32_t>(point.z)};
            for (const DrawnChunk& chunk : stage_.frame->drawn) {
                if (chunk.key == chunk_of(pos, chunk.key.level)) {
                    ASSERT_GE(&chunk, std::exchange(last, &chunk));
                }
            }
        }
    }
}

TEST_F(Flight, HidesOnlyWhatCannotBeSeenFromTheGround) {
    double most_hidden = 0;
    for (int place = 0; place < 6 && !HasFailure(); ++place) {
        const int32_t x = spawn_.x + place * 370;
        stage_.move_to({{x, ground_at(x, spawn_.z) + 1, spawn_.z}, three_far_levels});
        arrive();
        expect_all_that_is_seen_to_be_drawn(3000, 0.35);
        most_hidden = std::max(most_hidden, hidden_share());
    }
    EXPECT_GT(most_hidden, 0.3);
}

TEST_F(Flight, HidesOnlyWhatCannotBeSeenFromCaves) {
    arrive();
    std::vector<BlockPos> hollows;
    for (const auto& [id, uploaded] : stage_.gpu) {
        const auto floors = uploaded.mesh.range(QuadRange::opaque + static_cast<int>(Face::up));
        const auto dark =
            std::ranges::find_if(floors, [](const Quad& quad) { return (quad.light(0) & max_light) == 0; });
        if (uploaded.key.level == 0 && dark != floors.end()) {
            hollows.push_back(uploaded.key.block({dark->coordinate(0), dark->coordinate(1) + 1, dark->coordinate(2)}));
        }
    }
    ASSERT_GE(hollows.size(), 10U);

    double most_hidden = 0;
    for (size_t n = 0; n < hollows.size() && !HasFailure(); n += hollows.size() / 10) {
        stage_.viewpoint.eye = {hollows[n].x + 0.3, hollows[n].y + 0.6, hollows[n].z + 0.4};
        stage_.step();
        expect_all_that_is_seen_to_be_drawn(500, 1, true);
        most_hidden = std::max(most_hidden, hidden_share());
    }
    EXPECT_GT(most_hidden, 0.6);

    stage_.scene.set_settings({.find_hidden = false});
    stage_.step();
    EXPECT_EQ(hidden_share(), 0);
}

} // namespace
} // namespace farvox::client
