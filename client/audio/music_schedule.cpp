#include "client/audio/music_schedule.hpp"

namespace farvox::client {
namespace {

constexpr double fade_out_seconds = 3;

// The least of each; it may be up to twice as long.
constexpr float silence_on_arrival_s = 20;
constexpr float silence_in_world_s = 180;
constexpr float silence_at_title_s = 20;

} // namespace

Mood mood_of(const SoundFrame& frame) {
    if (!frame.block_at) {
        return Mood::title;
    }
    if (frame.sky_light == 0) {
        return Mood::cave;
    }
    constexpr std::array by_part_of_day{Mood::dusk, Mood::day, Mood::dusk, Mood::night};
    return by_part_of_day[static_cast<size_t>(part_of_day(frame.time_of_day))];
}

std::optional<Score> MusicSchedule::update(const SoundFrame& frame, bool is_playing) {
    if (const bool in_world = static_cast<bool>(frame.block_at); in_world != is_in_world_) {
        is_in_world_ = in_world;
        is_fading_ = true;
        silence_left_s_ = in_world ? silence_on_arrival_s * random_.between(1, 2) : 1;
    }
    if (is_playing) {
        level_ = is_fading_ ? std::max(0.0F, level_ - static_cast<float>(frame.seconds / fade_out_seconds)) : 1;
        return std::nullopt;
    }
    silence_left_s_ -= frame.seconds;
    if (silence_left_s_ > 0 || frame.volumes.master * frame.volumes.music <= 0) {
        return std::nullopt;
    }
    is_fading_ = false;
    level_ = 1;
    silence_left_s_ = (is_in_world_ ? silence_in_world_s : silence_at_title_s) * random_.between(1, 2);
    return compose(mood_of(frame), static_cast<uint32_t>(random_.between(0, 1U << 24U)));
}

} // namespace farvox::client
