// Which signs one client holds, and which it gets next.
#pragma once

#include "protocol/wire/server_messages.hpp"
#include "server/world/world.hpp"

#include <bitset>

namespace farvox::server {

// An ordinary column's few signs follow the column. Those of crowded columns are streamed by section, nearest first,
// and the client is made to forget the furthest when it would hold more than limits::streamed_signs. So however many
// signs there are, a client holds a bounded number, and always those next to its player.
class SignStream {
public:
    explicit SignStream(World& world) : world_(world) {}

    // The client has just been sent the column, which leaves it none of the signs that it had there.
    std::vector<message::Signs> add_column(ColumnKey key);
    void remove_column(ColumnKey key);

    void follow(BlockPos player);

    // A sign has been written or blanked in a column that the client holds. Tells whether to pass that on now.
    bool takes_edit(const Sign& sign, bool is_crowded);

    // Nothing while there is nothing to send, or workers are reading it. Ask again while is_busy().
    std::optional<message::Signs> next(TimePoint now);
    bool is_busy() const { return needs_plan_ || !to_forget_.empty() || !to_send_.empty(); }

private:
    using Sections = std::map<Section, std::bitset<Section::volume>>; // the signs that the client holds

    struct Candidate {
        int32_t distance = 0;
        Section section;
        size_t count = 0;

        auto operator<=>(const Candidate&) const = default;
    };

    Sections& sections_of(ColumnKey key);
    size_t held_in(Section section) const;
    int32_t distance_to(BlockPos corner, int32_t size) const;

    void plan(TimePoint now);
    std::vector<Candidate> find_nearest(TimePoint now);
    void forget_some(message::Signs& batch);
    void send_some(message::Signs& batch, TimePoint now);

    World& world_;
    std::map<ColumnKey, Sections> ordinary_; // those that have signs
    std::map<ColumnKey, Sections> crowded_;
    BlockPos player_;
    BlockPos planned_from_;
    bool needs_plan_ = false;
    TimePoint next_plan_;
    std::vector<Section> to_forget_;
    std::vector<Section> to_send_; // the nearest is last
};

} // namespace farvox::server
