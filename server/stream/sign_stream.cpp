#include "server/stream/sign_stream.hpp"

#include "common/base/text.hpp"
#include "server/stream/limits.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace farvox::server {
namespace {

// A sign that is written this near is sent at once, so that its writer has it before the answer.
constexpr int32_t at_once_blocks = 12;

constexpr int32_t replan_blocks = 2;
constexpr Duration plan_interval = std::chrono::milliseconds(100);

constexpr size_t reads_at_once = 8;
constexpr Priority sign_priority = ground_priority + 1;

bool is_full(const message::Signs& batch) {
    return batch.signs.size() == limits::items_per_message;
}

// An outside tool may have stored a text that a client would refuse.
bool is_sendable(const BlockData& data) {
    const std::string_view text = data.field(text_field);
    return !text.empty() && check_sign_text(text);
}

} // namespace

std::vector<message::Signs> SignStream::add_column(ColumnKey key) {
    remove_column(key);
    std::optional<std::vector<PlacedBlockData>> all = world_.data_unless_crowded(key);
    if (!all) {
        crowded_.try_emplace(key);
        needs_plan_ = true;
        return {};
    }

    std::vector<message::Signs> batches;
    for (auto& [pos, data] : *all) {
        if (is_sendable(data)) {
            if (batches.empty() || is_full(batches.back())) {
                batches.emplace_back();
            }
            batches.back().signs.push_back({pos, std::string(data.field(text_field))});
            ordinary_[key][Section::of(pos)].set(Section::of(pos).index_of(pos));
        }
    }
    return batches;
}

void SignStream::remove_column(ColumnKey key) {
    ordinary_.erase(key);
    if (crowded_.erase(key) > 0) {
        const auto is_gone = [&](Section section) { return column_of(section.corner) == key; };
        std::erase_if(to_forget_, is_gone);
        std::erase_if(to_send_, is_gone);
        needs_plan_ = true;
    }
}

void SignStream::follow(BlockPos player) {
    player_ = player;
    needs_plan_ = needs_plan_ || (!crowded_.empty() && distance_to(planned_from_, 1) >= replan_blocks);
}

bool SignStream::takes_edit(const Sign& sign, bool is_crowded) {
    const ColumnKey key = column_of(sign.pos);
    if (is_crowded && !crowded_.contains(key)) {
        crowded_[key] = std::move(ordinary_[key]);
        ordinary_.erase(key);
    }

    Sections& sections = sections_of(key);
    const Section section = Section::of(sign.pos);
    const auto held = sections.find(section);
    const bool is_held = held != sections.end() && held->second[section.index_of(sign.pos)];
    if (crowded_.contains(key) && is_held == sign.text.empty()) { // one more or one fewer
        needs_plan_ = needs_plan_ || distance_to(section.corner, Section::size) <= limits::streamed_sign_blocks;
        if (!is_held && distance_to(sign.pos, 1) > at_once_blocks) {
            return false;
        }
    }
    if (sections[section].set(section.index_of(sign.pos), !sign.text.empty()).none()) {
        sections.erase(section);
    }
    return is_held || !sign.text.empty();
}

std::optional<message::Signs> SignStream::next(TimePoint now) {
    if (needs_plan_ && now >= next_plan_) {
        plan(now);
    }
    message::Signs batch;
    while (!to_forget_.empty() && !is_full(batch)) {
        forget_some(batch);
    }
    while (!to_send_.empty() && !is_full(batch)) {
        send_some(batch, now);
    }
    return batch.signs.empty() ? std::nullopt : std::optional(std::move(batch));
}

SignStream::Sections& SignStream::sections_of(ColumnKey key) {
    const auto crowded = crowded_.find(key);
    return crowded != crowded_.end() ? crowded->second : ordinary_[key];
}

size_t SignStream::held_in(Section section) const {
    const Sections& sections = crowded_.at(column_of(section.corner));
    const auto found = sections.find(section);
    return found == sections.end() ? 0 : found->second.count();
}

// From the player to the nearest block of a cube, rounded down.
int32_t SignStream::distance_to(BlockPos corner, int32_t size) const {
    const auto gap = [&](double point, double first) {
        return std::max({first - point, point - first - size + 1, 0.0});
    };
    const double exact = std::hypot(gap(player_.x, corner.x), gap(player_.y, corner.y), gap(player_.z, corner.z));
    return static_cast<int32_t>(std::min<double>(exact, limits::world_radius_blocks));
}

void SignStream::plan(TimePoint now) {
    needs_plan_ = false;
    next_plan_ = now + plan_interval;
    planned_from_ = player_;
    to_forget_.clear();
    to_send_.clear();

    size_t total = 0;
    std::set<Section> wanted;
    for (const auto& [distance, section, count] : find_nearest(now)) {
        if (total + count > limits::streamed_signs) {
            break;
        }
        total += count;
        wanted.insert(section);
        if (held_in(section) < count) {
            to_send_.push_back(section);
        }
    }
    std::ranges::reverse(to_send_);

    // What else the client holds may stay while there is room for it.
    std::vector<Candidate> others;
    for (const auto& [key, sections] : crowded_) {
        for (const auto& [section, held] : sections) {
            if (!wanted.contains(section)) {
                others.push_back({distance_to(section.corner, Section::size), section, held.count()});
            }
        }
    }
    std::ranges::sort(others);
    for (const Candidate& other : others) {
        total += other.count;
        if (total > limits::streamed_signs) {
            to_forget_.push_back(other.section);
        }
    }
}

// The sections in range, nearest first. Chunks are read only until nearer sections are known to fill the budget.
std::vector<SignStream::Candidate> SignStream::find_nearest(TimePoint now) {
    constexpr int32_t range = limits::streamed_sign_blocks;
    std::vector<std::pair<int32_t, ChunkKey>> chunks;
    for (const auto& [column, sections] : crowded_) {
        for (int32_t y = (player_.y - range) >> chunk_shift; y <= (player_.y + range) >> chunk_shift; ++y) {
            const ChunkKey key = column.chunk(y);
            if (const int32_t distance = distance_to(key.block(), chunk_size); distance <= range && in_world(key)) {
                chunks.emplace_back(distance, key);
            }
        }
    }
    std::ranges::sort(chunks);

    std::vector<Candidate> found;
    std::array<size_t, range + 1> signs_at_distance{};
    size_t reads = 0;
    for (const auto& [nearest, key] : chunks) {
        const size_t nearer = std::reduce(signs_at_distance.begin(), signs_at_distance.begin() + nearest);
        if (nearer >= limits::streamed_signs || reads == reads_at_once) {
            break;
        }
        const ChunkData* data = world_.request_data(key, sign_priority, now);
        if (data == nullptr) {
            ++reads;
            needs_plan_ = true;
            continue;
        }
        for (const auto& [section, count] : data->sign_counts()) {
            if (const int32_t distance = distance_to(section.corner, Section::size); distance <= range) {
                found.push_back({distance, section, count});
                signs_at_distance[distance] += count;
            }
        }
    }
    std::ranges::sort(found);
    return found;
}

// A blank text makes a client forget a sign.
void SignStream::forget_some(message::Signs& batch) {
    const Section section = to_forget_.back();
    Sections& sections = crowded_.at(column_of(section.corner));
    auto& held = sections[section];
    for (size_t index = 0; index < held.size() && !is_full(batch); ++index) {
        if (held[index]) {
            held.reset(index);
            batch.signs.push_back({section.block(index)});
        }
    }
    if (held.none()) {
        sections.erase(section);
        to_forget_.pop_back();
    }
}

void SignStream::send_some(message::Signs& batch, TimePoint now) {
    const Section section = to_send_.back();
    const ChunkData* data = world_.request_data(chunk_of(section.corner), sign_priority, now);
    if (data == nullptr) { // it was unloaded while the link was slow
        to_send_.clear();
        needs_plan_ = true;
        return;
    }
    Sections& sections = crowded_.at(column_of(section.corner));
    auto& held = sections[section];
    for (const auto* sign : data->signs_in(section)) {
        if (const size_t index = section.index_of(sign->first); !held[index] && is_sendable(sign->second)) {
            if (is_full(batch)) {
                return;
            }
            held.set(index);
            batch.signs.push_back({sign->first, std::string(sign->second.field(text_field))});
        }
    }
    if (held.none()) {
        sections.erase(section);
    }
    to_send_.pop_back();
}

} // namespace farvox::server
