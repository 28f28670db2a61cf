// What one creature has been told to do, and how it goes about that in each tick.
#pragma once

#include "server/entities/steering/locomotion.hpp"
#include "server/entities/steering/route_walk.hpp"

namespace farvox::server {

class Entities;
struct Entity;

// An order replaces the one before. It lasts until it ends with a report, or the creature leaves memory. Wandering,
// flocking and following have no end of their own.
//
// Every order but a walk comes down to legs: a direction that it keeps for some ticks, and thinks over when they are
// up or the way is blocked. None of them searches for a route, except following where the way is not clear.
class Steering {
public:
    using Report = OrderReport;

    // Repeating the order that it has, with other numbers or not, does not disturb it.
    void give(Order order);
    void stop() { give({}); }

    // While it stands still.
    void look_at(const glm::dvec3& point) { looks_at_ = point; }

    void jump() { jumps_ = true; }

    const Order& order() const { return order_; }
    bool is_under_way() const { return order_.index() != 0 && !is_resting_; }

    // Whether it goes nowhere in particular, so that its place need not be saved often.
    bool is_ambling() const {
        return std::holds_alternative<WanderOrder>(order_) || std::holds_alternative<FlockOrder>(order_);
    }

    // Whether it must not sleep, and whether it must be woken.
    bool is_busy() const { return (is_under_way() && !awaits_first_route()) || looks_at_ || jumps_; }
    bool has_rested(uint32_t tick) const { return is_resting_ && tick >= rests_until_; }

    // Between PathQueue and this: the walk that has no route yet, or null.
    RouteWalk* unplanned() const { return walk_ && walk_->needs_route() ? walk_.get() : nullptr; }

    // Goes up with each goal, so that a search for an old one can be told.
    uint32_t goals() const { return goals_; }

    // Once a tick, before the body moves: turns it, and gives what it wants. Nothing if it is on a route.
    std::optional<Stride> decide(Entity& self, const Entities& entities, const BlockSource& world);

    // The tick of one that is on a route.
    void take_route(Entity& self, const EntityKind& kind, const BlockSource& world);

    // After its stride.
    void note_progress(bool was_open) { blocked_ticks_ = was_open ? 0 : blocked_ticks_ + (faces_leg_ ? 1 : 0); }

    bool needs_attention() const { return report_ || unplanned() != nullptr; }
    std::optional<Report> take_report() { return std::exchange(report_, std::nullopt); }

private:
    struct Leg {
        Gaze way; // its pitch counts only in the air and in water
        int ticks_left = 0;
    };

    // What an order needs in order to decide.
    struct Context {
        Entity& self;
        const EntityKind& kind;
        const Entities& entities;
        const BlockSource& world;
        uint32_t tick = 0;
        bool is_adrift = false; // in flight, or at home in water
        uint64_t luck = 0;

        // Evenly from `low` up to `high`.
        double roll(double low, double high);
    };

    // steering.cpp
    Stride carry_out(std::monostate none, Context& context);
    Stride carry_out(const WalkOrder& walk, Context& context);
    Stride carry_out(const HeadOrder& head, Context& context);
    Stride carry_out(const LeapOrder& leap, Context& context);
    Stride carry_out(const LandOrder& land, Context& context);
    Stride dash(const glm::dvec3& to, double within, double speed, Context& context);
    Stride run(double speed, int turn_per_tick, Daring daring, Context& context);
    Stride stand(Context& context);
    Stride rest(double seconds, Context& context);
    Stride finish(Report report);
    void seek_route(WalkOrder order);
    bool awaits_first_route() const;

    // steering_orders.cpp
    Stride carry_out(WanderOrder& wander, Context& context);
    Stride carry_out(const FollowOrder& follow, Context& context);
    Stride carry_out(FleeOrder& flee, Context& context);
    Stride carry_out(FlockOrder& flock, Context& context);
    void choose_stroll(const glm::dvec3& around, const WanderOrder& wander, Context& context);
    void reconsider_route(const FollowOrder& follow, const Entity& target, Context& context);

    Order order_;
    Leg leg_;
    int blocked_ticks_ = 0; // in a row
    int setbacks_ = 0;      // legs in a row that were blocked
    uint32_t rests_until_ = 0;
    uint32_t goals_ = 0;
    bool is_resting_ = false;
    bool has_begun_ = false;
    bool has_caught_up_ = false;
    bool faces_leg_ = false;
    bool jumps_ = false;
    std::optional<Report> report_;
    std::optional<glm::dvec3> looks_at_;
    std::unique_ptr<RouteWalk> walk_;
};

// How fast a body turns: a turn and a half a second, or a third of that.
constexpr int brisk_turn_per_tick = angle_turn * 3 / 2 / ticks_per_second;
constexpr int easy_turn_per_tick = brisk_turn_per_tick / 3;

} // namespace farvox::server
