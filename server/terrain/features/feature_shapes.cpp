#include "server/terrain/features/feature_shapes.hpp"

#include "server/terrain/noise/curves.hpp"

namespace farvox::server {
namespace {

// Roots and foundations reach this far down, to meet the ground on a slope.
constexpr int root_depth = 3;

struct ShapeCell {
    float x = 0;
    float y = 0;
    float z = 0;

    ShapeCell towards(Heading heading, float distance, float rise) const {
        return {x + heading.x * distance, y + rise, z + heading.z * distance};
    }
};

class Sculptor {
public:
    Sculptor(const FeatureData& feature, Dice& dice)
        : feature_(feature), dice_(dice), height_(dice.integer(feature.min_height, feature.max_height)),
          top_(static_cast<float>(height_)), radius_(feature.radius * dice.between(0.85F, 1.1F)), turn_(dice.unit()) {}

    Sculpture make() {
        switch (feature_.shape) {
        case FeatureShape::broadleaf:
            broadleaf();
            break;
        case FeatureShape::conifer:
            conifer();
            break;
        case FeatureShape::palm:
            palm();
            break;
        case FeatureShape::cactus:
            cactus();
            break;
        case FeatureShape::boulder:
            boulder();
            break;
        case FeatureShape::ruin:
            ruin();
            break;
        case FeatureShape::structure:
            structure();
            break;
        }
        if (feature_.cap != air) {
            cap_leaves();
        }
        return work_;
    }

private:
    void structure() {
        for (const ModelCell& cell : feature_.cells) {
            work_.set(cell.x, cell.y, cell.z, cell.state);
            const bool is_founded = cell.y == feature_.cells.front().y && cell.state != air;
            for (int y = Sculpture::bottom; is_founded && y < cell.y; ++y) {
                work_.set(cell.x, y, cell.z, feature_.foundation);
            }
        }
    }

    // A crown on the trunk, and a smaller one at the end of each branch.
    void broadleaf() {
        const float middle = static_cast<float>(feature_.girth - 1) / 2;
        trunk();
        ball({middle, top_, middle}, radius_, feature_.stretch, feature_.leaves);
        for (int branch = 0; branch < feature_.branches; ++branch) {
            const ShapeCell fork{0, top_ * dice_.between(0.45F, 0.7F), 0};
            const Heading heading = spoke(branch, feature_.branches);
            const float reach = radius_ * dice_.between(0.75F, 1.05F);
            const ShapeCell end = fork.towards(heading, reach, (top_ - fork.y) * dice_.between(0.4F, 0.8F));
            line(fork, end, feature_.body[0]);
            const float room = feature_reach - reach;
            ball(end.towards({}, 0, 0.6F), std::min(radius_ * 0.75F, room), feature_.stretch, feature_.leaves);
        }
        if (feature_.droop > 0) {
            hang_strands();
        }
    }

    // Tiers that narrow to a point.
    void conifer() {
        trunk();
        const int tip = height_ + 2;
        const int lowest = std::max(1, nearest_integer(top_ * feature_.bare));
        for (int y = lowest; y <= tip; ++y) {
            const float down = static_cast<float>(tip - y) / static_cast<float>(tip - lowest);
            const float radius = (0.4F + radius_ * down) * ((tip - y) % 2 == 0 ? 1 : 0.58F);
            ball({0, static_cast<float>(y), 0}, radius, 0.5F / radius, feature_.leaves);
        }
    }

    // A curved trunk, and fronds that arch from its top.
    void palm() {
        const Heading lean = heading_at(turn_);
        const float sway = dice_.between(1, 3);
        ShapeCell crown{0, -root_depth, 0};
        for (int y = 0; y <= height_; ++y) {
            const ShapeCell next =
                ShapeCell().towards(lean, sway * squared(static_cast<float>(y) / top_), static_cast<float>(y));
            line(crown, next, feature_.body[0]);
            crown = next;
        }

        crown = {std::floor(crown.x + 0.5F), crown.y + 1, std::floor(crown.z + 0.5F)};
        for (int frond = 0; frond < 8; ++frond) {
            const Heading heading = heading_at(static_cast<float>(frond) / 8);
            const float lift = frond % 2 == 0 ? 1 : 0;
            const ShapeCell bend = crown.towards(heading, radius_ * 0.55F, lift);
            line(crown, bend, feature_.leaves);
            line(bend, crown.towards(heading, radius_, lift - dice_.between(1, 2.6F)), feature_.leaves);
        }
    }

    void cactus() {
        trunk();
        const int arms = height_ > 3 ? dice_.integer(0, feature_.branches) : 0;
        for (int arm = 0; arm < arms; ++arm) {
            const Heading heading = heading_at(std::floor(turn_ * 4) / 4 + static_cast<float>(arm) / 2);
            const ShapeCell fork{0, static_cast<float>(dice_.integer(1, height_ - 3)), 0};
            const ShapeCell elbow = fork.towards(heading, radius_, 0);
            line(fork, elbow, feature_.body[0]);
            line(elbow, elbow.towards({}, 0, 2), feature_.body[0]);
        }
    }

    void boulder() {
        ball({0, 0, 0}, radius_, top_ / radius_, stone());
        ball(ShapeCell{0, -0.5F, 0}.towards(heading_at(turn_), radius_ * 0.8F, 0), radius_ * 0.7F, 1, stone());
    }

    // A round tower or a square hall, with doors and windows, fallen in on one side.
    void ruin() {
        const bool round = dice_.chance(0.5F);
        const int wall = nearest_integer(radius_);
        const Heading standing = heading_at(turn_);
        for (int z = -wall; z <= wall; ++z) {
            for (int x = -wall; x <= wall; ++x) {
                const ShapeCell spot{static_cast<float>(x), 0, static_cast<float>(z)};
                const int ring =
                    round ? nearest_integer(length_of(spot.x, spot.z)) : std::max(std::abs(x), std::abs(z));
                const float intact = ramp(-1.3F, 0.9F, (spot.x * standing.x + spot.z * standing.z) / radius_);
                const float remains = top_ * intact + dice_.between(0, 2.5F);
                const int top = ring == wall ? static_cast<int>(remains) : dice_.chance(0.05F) ? 1 : 0;
                for (int y = -root_depth; ring <= wall && y <= top; ++y) {
                    const int aside = std::min(std::abs(x), std::abs(z));
                    const bool opening = aside == 0 && y > 0 && (y < 4 || y % 5 == 1 || y % 5 == 2) && y < top - 1;
                    work_.set(x, y, z, opening ? air : stone());
                }
            }
        }
    }

    void trunk() {
        for (int corner = 0; corner < feature_.girth * feature_.girth; ++corner) {
            for (int y = -root_depth; y < height_; ++y) {
                work_.set(corner % 2, y, corner / 2, feature_.body[0]);
            }
        }
    }

    StateId stone() { return feature_.body[dice_.integer(0, static_cast<int>(feature_.body.size()) - 1)]; }

    Heading spoke(int index, int count) {
        return heading_at(turn_ + (static_cast<float>(index) + dice_.between(-0.2F, 0.2F)) / static_cast<float>(count));
    }

    // Steps along one axis at a time, so that each block shares a face with the next. Wood displaces leaves.
    void line(ShapeCell from, ShapeCell to, StateId state) {
        constexpr int steps = 24;
        std::array at{nearest_integer(from.x), nearest_integer(from.y), nearest_integer(from.z)};
        for (int step = 0; step <= steps; ++step) {
            const float share = static_cast<float>(step) / steps;
            const std::array next{blend(from.x, to.x, share), blend(from.y, to.y, share), blend(from.z, to.z, share)};
            for (size_t axis = 0; axis < 3; ++axis) {
                at[axis] = nearest_integer(next[axis]);
                if (state != feature_.leaves || work_.at(at[0], at[1], at[2]) == air) {
                    work_.set(at[0], at[1], at[2], state);
                }
            }
        }
    }

    // An ellipsoid with a slightly ragged skin and a flattened underside, which fills only air.
    void ball(ShapeCell centre, float radius, float stretch, StateId state) {
        const int across = static_cast<int>(radius) + 1;
        const int up = static_cast<int>(radius * stretch) + 1;
        for (int y = nearest_integer(centre.y) - up; y <= nearest_integer(centre.y) + up; ++y) {
            const float rise = (static_cast<float>(y) - centre.y) / stretch;
            const float room = squared(radius) - squared(rise < 0 ? rise * 1.3F : rise);
            for (int z = nearest_integer(centre.z) - across; z <= nearest_integer(centre.z) + across; ++z) {
                for (int x = nearest_integer(centre.x) - across; x <= nearest_integer(centre.x) + across; ++x) {
                    const float spare =
                        room - squared(static_cast<float>(x) - centre.x) - squared(static_cast<float>(z) - centre.z);
                    if (spare >= 0 && (spare > radius * 0.6F || radius < 1.5F || dice_.chance(0.65F))) {
                        work_.set_if_air(x, y, z, state);
                    }
                }
            }
        }
    }

    void hang_strands() {
        const Sculpture crown = work_;
        crown.for_each([&](int x, int y, int z, StateId state) {
            const bool on_rim = length_of(static_cast<float>(x), static_cast<float>(z)) > radius_ * 0.7F;
            if (state == feature_.leaves && on_rim && crown.at(x, y - 1, z) == air && dice_.chance(0.3F)) {
                const int end = std::max(2, y - dice_.integer(1, feature_.droop));
                for (int below = y - 1; below >= end; --below) {
                    work_.set_if_air(x, below, z, state);
                }
            }
        });
    }

    void cap_leaves() {
        work_.for_each([&](int x, int y, int z, StateId state) {
            if (state == feature_.leaves && work_.at(x, y + 1, z) == air) {
                work_.set(x, y, z, feature_.cap);
            }
        });
    }

    const FeatureData& feature_;
    Dice& dice_;
    int height_;
    float top_;
    float radius_;
    float turn_;
    Sculpture work_;
};

} // namespace

Sculpture sculpt(const FeatureData& feature, Dice& dice) {
    return Sculptor(feature, dice).make();
}

} // namespace farvox::server
