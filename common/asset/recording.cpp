#include "common/asset/recording.hpp"

#include "common/asset/limits.hpp"
#include "common/asset/plain_form.hpp"

#include <algorithm>

namespace farvox {

double Recording::seconds() const {
    double sum = 0;
    for (const SoundTake& take : takes) {
        sum += take.seconds();
    }
    return sum;
}

Bytes encode_recording(const Recording& recording) {
    PlainWriter out;
    out.count(recording.takes.size());
    for (const SoundTake& take : recording.takes) {
        out.count(take.rate_hz);
        out.count(take.samples.size());
        out.raw({reinterpret_cast<const uint8_t*>(take.samples.data()), take.samples.size() * sizeof(int16_t)});
    }
    return std::move(out.bytes);
}

Result<Recording> decode_recording(ByteView bytes) {
    PlainReader in(bytes);
    Recording recording;
    recording.takes.resize(in.count(limits::sound_takes));
    in.require(!recording.takes.empty(), "a sound is empty");
    for (SoundTake& take : recording.takes) {
        take.rate_hz = in.integer(limits::lowest_sample_rate, limits::highest_sample_rate);
        const ByteView samples = in.raw(in.count(limits::asset_bytes) * sizeof(int16_t));
        in.require(!samples.empty(), "a sound is empty");
        take.samples.resize(samples.size() / sizeof(int16_t));
        std::ranges::copy(samples, reinterpret_cast<uint8_t*>(take.samples.data()));
    }
    in.require(recording.seconds() <= limits::sound_seconds, "a sound is too long");
    return in.finish(std::move(recording));
}

} // namespace farvox
