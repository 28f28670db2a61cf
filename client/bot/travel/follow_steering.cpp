#include "client/bot/travel/follow_steering.hpp"

#include "client/bot/actions/editing.hpp"
#include "client/bot/actions/targets.hpp"
#include "client/bot/conversions.hpp"
#include "client/bot/limits.hpp"
#include "client/bot/travel/gear.hpp"
#include "client/bot/travel/travel.hpp"
#include "common/navigation/pursuit.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <utility>

namespace farvox::bot {
namespace {

// Between two swings of a door, launches of the boat, or blows at it.
constexpr int steps_between_uses = steps_per_second;
constexpr int steps_to_fetch_the_boat = 8 * steps_per_second;

constexpr size_t shortest_chase_by_boat = 10; // waypoints

// In blocks.
constexpr double boat_in_reach = 2;
constexpr double left_behind_by = 2; // a passenger, beyond the distance that it keeps

// Nothing here may wait, so each request is sent at one step, and its outcome is seen at a later one.
class FollowSteering {
public:
    FollowSteering(Client& client, const Following& following)
        : client_(client), locate_(following.leader), options_(following.options),
          pursuit_(agent(), options_.within, std::bind_front(&FollowSteering::toolkit, this)) {}

    FollowSteering(const FollowSteering&) = delete;
    FollowSteering& operator=(const FollowSteering&) = delete;

    Input steer(const Body& body, const Input& last) {
        if (std::exchange(snapshots_, client_.self().snapshots()) != client_.self().snapshots()) {
            leader_ = locate_(client_);
            pursuit_.set_agent(agent());
        }
        steps_until_use_ = std::max(steps_until_use_ - 1, 0);
        if (is_in_boat(client_) && must_get_out(body)) {
            return get_out(last);
        }
        Input input = fetch_ ? fetch_boat(body, last) : pursue(body, last);
        input.fly = false;
        return input;
    }

private:
    struct SentChore {
        RequestId request = 0;
        BlockPos pos;
    };

    struct BoatFetch {
        EntityId boat = no_entity;
        navigation::Pursuit pursuit;
        int steps_left = steps_to_fetch_the_boat;
    };

    Agent agent() const {
        Agent agent = able_as(runner, client_);
        agent.rows = options_.boat && has_boat(client_);
        return agent;
    }

    std::shared_ptr<const navigation::Toolkit> toolkit() const {
        if (!options_.dig && !options_.build) {
            return nullptr;
        }
        navigation::Toolkit toolkit = toolkit_of(client_, {options_.dig, options_.build, options_.material});
        toolkit.off_limits = off_limits_;
        return std::make_shared<const navigation::Toolkit>(std::move(toolkit));
    }

    bool may_use() { return steps_until_use_ == 0 && std::exchange(steps_until_use_, steps_between_uses) == 0; }

    Input pursue(const Body& body, const Input& last) {
        const Input input = pursuit_.steer(client_.world(), body, last, leader_);
        if (const std::optional<BlockPos> door = pursuit_.take_door(); door && may_use()) {
            client_.use_block(*door);
        }
        const auto way = way_of_voyage(client_.world(), body, pursuit_.ahead(), shortest_chase_by_boat);
        if (way && options_.boat && !body.riding && has_boat(client_) && may_use()) {
            send_launch(client_, *way);
        }
        if (chore_) {
            take_answer(*chore_);
        } else if (const std::optional<navigation::Chore> chore = pursuit_.take_chore()) {
            start_chore(*chore);
        }
        return input;
    }

    void start_chore(const navigation::Chore& chore) {
        const StateId block =
            chore.digs ? air : toolkit_of(client_, {.builds = true, .material = options_.material}).floor;
        if (!chore.digs && block == air) {
            pursuit_.end_chore(false);
        } else {
            chore_ = {send_edit(client_, to_cell(chore.pos), block), chore.pos};
        }
    }

    void take_answer(SentChore chore) {
        const std::optional<event::Answer> answer = client_.answer(chore.request);
        if (!answer) {
            return;
        }
        if (answer->outcome != Outcome::accepted && !is_passing(name_of(answer->outcome))) {
            if (std::cmp_greater_equal(off_limits_.size(), limits::refused_edits)) {
                off_limits_.erase(off_limits_.begin());
            }
            note_off_limits(off_limits_, chore.pos);
        }
        chore_.reset();
        pursuit_.end_chore(answer->outcome == Outcome::accepted);
    }

    bool must_get_out(const Body& body) const {
        const bool is_left_behind =
            leader_ && glm::distance(*leader_, body.position) > options_.within + left_behind_by;
        return !options_.boat || pursuit_.is_aground(client_.world()) ||
               (client_.self().mount().is_passenger && is_left_behind);
    }

    Input get_out(const Input& last) {
        if (const std::optional<EntityId> boat = own_boat(client_); boat && options_.boat) {
            fetch_.emplace(BoatFetch{*boat, {able_as(runner, client_), boat_in_reach}});
        }
        pursuit_.drop_route();
        return {.gaze = last.gaze, .sneak = true};
    }

    Input fetch_boat(const Body& body, const Input& last) {
        const std::optional<EntityState> boat = find_entity(client_, fetch_->boat);
        if (!boat || --fetch_->steps_left == 0) {
            fetch_.reset();
            return pursue(body, last);
        }
        if (glm::distance(boat->pose.position, body.position) < boat_in_reach + 1 && may_use()) {
            client_.hit_entity(boat->id);
        }
        return fetch_->pursuit.steer(client_.world(), body, last, boat->pose.position);
    }

    Client& client_;
    Locator locate_;
    FollowOptions options_;
    navigation::Pursuit pursuit_;
    std::optional<glm::dvec3> leader_;
    uint64_t snapshots_ = 0;
    int steps_until_use_ = 0;
    std::optional<SentChore> chore_;
    std::vector<navigation::Toolkit::Area> off_limits_;
    std::optional<BoatFetch> fetch_;
};

} // namespace

void start_following(Driver& driver, Client& client, std::shared_ptr<const Following> following) {
    halt(driver, client);
    client.set_steering(std::bind_front(&FollowSteering::steer, std::make_shared<FollowSteering>(client, *following)));
    driver.note_following(std::move(following));
}

} // namespace farvox::bot
