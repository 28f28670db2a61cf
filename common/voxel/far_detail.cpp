#include "common/voxel/far_detail.hpp"

#include <algorithm>
#include <limits>

namespace farvox {
namespace {

// In place of a small number: the number itself follows in 16 bits.
constexpr int8_t long_number = std::numeric_limits<int8_t>::min();

constexpr int nibble = 16;

void append_number(Bytes& out, int number) {
    const bool is_small = number > long_number && number < -long_number;
    append(out, is_small ? static_cast<int8_t>(number) : long_number);
    if (!is_small) {
        append(out, static_cast<int16_t>(number));
    }
}

int read_number(ByteReader& in) {
    const auto small = in.read<int8_t>();
    return small == long_number ? in.read<int16_t>() : small;
}

// The notes of a line go from the top down, each measured from the last, since the first is mostly at the sky height.
void append_line(std::span<const FarNote> notes, int sky_height, FarDetailSections& out) {
    append(out.places, static_cast<uint8_t>(notes.size()));
    int next = sky_height;
    for (auto note = notes.rbegin(); note != notes.rend(); ++note) {
        append_number(out.places, next - note->top);
        append_number(out.places, note->top - note->bottom);
        next = note->bottom - 1;

        const FarBox& box = note->box;
        for (const size_t axis : {0U, 2U}) {
            append(out.sides, static_cast<uint8_t>((box.low[axis] + FarBox::overhang) * nibble + box.high[axis]));
        }
        append(out.ends, box.low[1]);
        append(out.ends, static_cast<int8_t>(box.high[1] - eighths));
        append(out.states, note->mix.share);
        if (note->mix.share > 0) {
            append(out.states, note->mix.state);
        }
    }
}

bool read_places(ByteReader& in, const ColumnRecord& record, std::vector<FarNote>& notes) {
    for (uint16_t line = 0; line < chunk_area; ++line) {
        const size_t first = notes.size();
        int next = record.sky_height[line];
        for (int left = in.read<uint8_t>(); left > 0; --left) {
            const int top = next - read_number(in);
            const int bottom = top - read_number(in);
            if ((top > next && notes.size() > first) || bottom > top || bottom < limits::world_bottom ||
                top > limits::world_top || notes.size() == limits::far_notes) {
                return false;
            }
            notes.push_back({line, static_cast<int16_t>(bottom), static_cast<int16_t>(top)});
            next = bottom - 1;
        }
    }
    return true;
}

bool read_looks(ByteReader& in, std::vector<FarNote>& notes) {
    bool valid = true;
    for (FarNote& note : notes) {
        for (const size_t axis : {0U, 2U}) {
            const auto sides = in.read<uint8_t>();
            note.box.low[axis] = static_cast<int8_t>(sides / nibble - FarBox::overhang);
            note.box.high[axis] = static_cast<int8_t>(sides % nibble);
            valid =
                valid && note.box.low[axis] < note.box.high[axis] && note.box.high[axis] <= eighths + FarBox::overhang;
        }
    }
    for (FarNote& note : notes) {
        const auto floor = in.read<int8_t>();
        const auto top = in.read<int8_t>();
        valid = valid && std::max(std::abs(floor), std::abs(top)) <= FarBox::upright_reach &&
                floor < top + (note.top - note.bottom + 1) * eighths;
        note.box.low[1] = floor;
        note.box.high[1] = static_cast<int8_t>(top + eighths);
    }
    for (FarNote& note : notes) {
        note.mix.share = in.read<uint8_t>();
        note.mix.state = note.mix.share > 0 ? in.read<StateId>() : air;
        valid = valid && note.mix.share <= FarMix::most_share;
    }
    return valid;
}

bool read_lamps(ByteReader& in, std::vector<FarLamp>& lamps) {
    const size_t count = in.read<uint16_t>();
    lamps.resize(std::min(count, limits::far_lamps));
    for (FarLamp& lamp : lamps) {
        lamp.place = {in.read<uint8_t>(), in.read<int16_t>(), in.read<uint8_t>()};
        lamp.state = in.read<StateId>();
        lamp.loss = in.read<uint8_t>();
    }
    return count == lamps.size() &&
           std::ranges::all_of(lamps, [](const FarLamp& lamp) { return lamp.loss <= FarLamp::most_loss; });
}

} // namespace

FarDetailSections encode_far_detail(const FarDetail& detail, const ColumnRecord& record) {
    FARVOX_ASSERT(detail.notes.size() <= limits::far_notes && detail.lamps.size() <= limits::far_lamps);
    FarDetailSections out;
    out.rises.assign(detail.rise.begin(), detail.rise.end());

    auto first = detail.notes.begin();
    for (int line = 0; line < chunk_area; ++line) {
        const auto end =
            std::find_if(first, detail.notes.end(), [&](const FarNote& note) { return note.line != line; });
        FARVOX_ASSERT(static_cast<size_t>(end - first) <= limits::far_notes_in_line);
        append_line({first, end}, record.sky_height[line], out);
        first = end;
    }
    FARVOX_ASSERT(first == detail.notes.end());

    append(out.states, static_cast<uint16_t>(detail.lamps.size()));
    for (const FarLamp& lamp : detail.lamps) {
        append(out.states, static_cast<uint8_t>(lamp.place[0]));
        append(out.states, lamp.place[1]);
        append(out.states, static_cast<uint8_t>(lamp.place[2]));
        append(out.states, lamp.state);
        append(out.states, lamp.loss);
    }
    return out;
}

Result<FarDetail> decode_far_detail(ByteReader& in, const ColumnRecord& record) {
    FarDetail detail;
    std::ranges::transform(in.take(chunk_area), detail.rise.begin(),
                           [](uint8_t byte) { return static_cast<int8_t>(byte); });
    const auto [lowest, highest] = std::ranges::minmax(detail.rise);
    if (lowest < -FarDetail::most_rise || highest > FarDetail::most_rise || !read_places(in, record, detail.notes) ||
        !read_looks(in, detail.notes) || !read_lamps(in, detail.lamps) || in.overran()) {
        return fail("the far detail of a column is malformed");
    }
    for (auto first = detail.notes.begin(); first != detail.notes.end();) {
        const auto end =
            std::find_if(first, detail.notes.end(), [&](const FarNote& note) { return note.line != first->line; });
        std::reverse(first, end);
        first = end;
    }
    detail.notes.shrink_to_fit();
    return detail;
}

bool knows_states(const FarDetail& detail, size_t state_count) {
    return std::ranges::all_of(detail.notes, [&](const FarNote& note) { return note.mix.state < state_count; }) &&
           std::ranges::all_of(detail.lamps, [&](const FarLamp& lamp) { return lamp.state < state_count; });
}

} // namespace farvox
