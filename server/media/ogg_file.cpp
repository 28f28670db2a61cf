#include "server/media/ogg_file.hpp"

#include "common/asset/limits.hpp"

#define OV_EXCLUDE_STATIC_CALLBACKS
#include <vorbis/vorbisfile.h>

#include <algorithm>
#include <cmath>

namespace farvox::server {
namespace {

constexpr int most_channels = 8;
constexpr int frames_per_read = 4096;

size_t read_from_view(void* into, size_t size, size_t count, void* source) {
    auto& rest = *static_cast<std::string_view*>(source);
    const size_t copied = rest.copy(static_cast<char*>(into), size * count);
    rest.remove_prefix(copied);
    return copied / size;
}

int16_t mix_frame(std::span<float* const> channels, long frame) {
    float sum = 0;
    for (const float* channel : channels) {
        sum += channel[frame];
    }
    const float mean = sum / static_cast<float>(channels.size());
    return static_cast<int16_t>(std::isnan(mean) ? 0 : std::clamp(mean, -1.0F, 1.0F) * INT16_MAX);
}

} // namespace

Result<SoundTake> decode_ogg(std::string_view bytes) {
    constexpr size_t header_bytes = 64;
    if (bytes.substr(0, header_bytes).find("OpusHead") != std::string_view::npos) {
        return fail("it holds Opus; save it as Ogg Vorbis");
    }
    OggVorbis_File file{};
    std::string_view rest = bytes;
    if (ov_open_callbacks(&rest, &file, nullptr, 0, {read_from_view, nullptr, nullptr, nullptr}) != 0) {
        return fail("it is not an Ogg Vorbis file, or is damaged");
    }
    const std::unique_ptr<OggVorbis_File, decltype(&ov_clear)> closer(&file, &ov_clear);

    const int64_t rate = ov_info(&file, -1)->rate;
    if (rate < limits::lowest_sample_rate || rate > limits::highest_sample_rate) {
        return fail("its rate is {} Hz, and must be from {} to {}", rate, limits::lowest_sample_rate,
                    limits::highest_sample_rate);
    }
    SoundTake take{static_cast<uint32_t>(rate)};
    for (;;) {
        float** channels = nullptr;
        const long frames = ov_read_float(&file, &channels, frames_per_read, nullptr);
        if (frames == 0) {
            break;
        }
        const vorbis_info* info = ov_info(&file, -1);
        if (frames < 0 || info->rate != rate) {
            return fail("it is damaged, or changes its rate, after {:.1f} s", take.seconds());
        }
        if (info->channels > most_channels) {
            return fail("it has {} channels, and may have at most {}", info->channels, most_channels);
        }
        for (long frame = 0; frame < frames; ++frame) {
            take.samples.push_back(mix_frame({channels, static_cast<size_t>(info->channels)}, frame));
        }
        if (take.seconds() > limits::sound_seconds) {
            return fail("it lasts more than {} s", limits::sound_seconds);
        }
    }
    if (take.samples.empty()) {
        return fail("it holds no sound, or is cut short");
    }
    return take;
}

} // namespace farvox::server
