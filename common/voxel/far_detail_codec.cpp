// Line by line, each from the top down. The cells say most of it already: leaves have a note and grass has none, a note
// ends where its state does, and a box reaches the side of its cell where the next cell is filled. So each value is
// coded with a model that is picked by the cells there and by the lines to the west and the north, in about half of
// zstd's bytes.

#include "common/voxel/far_detail_codec.hpp"

#include "common/voxel/range_coder.hpp"

#include <algorithm>
#include <cstdlib>
#include <memory>

namespace farvox {
namespace {

// How far down the cells are searched for a guess.
constexpr int longest_guess = 24;

// The first states that are met have models of their own, and the rest share the last.
constexpr size_t state_slots = 16;

// A mix or a lamp is mostly one of the last few states.
class RecentStates {
public:
    template <typename Coder>
    StateId code(Coder& coder, StateId state) {
        size_t at = 0;
        while (at < count_ && !coder.code(is_it_[at], states_[at] == state)) {
            ++at;
        }
        if (at == count_) {
            count_ = std::min(count_ + 1, states_.size());
            at = count_ - 1;
            states_[at] = static_cast<StateId>(number_.code(coder, state));
        }
        std::rotate(states_.begin(), &states_[at], &states_[at] + 1);
        return states_.front();
    }

private:
    std::array<StateId, 6> states_{};
    size_t count_ = 0;
    std::array<BitModel, 6> is_it_{};
    NumberModel number_;
};

bool is_sound(const FarNote& note) {
    const FarBox& box = note.box;
    const auto is_sound_along = [&](size_t axis) {
        return box.low[axis] < box.high[axis] && box.high[axis] <= eighths + FarBox::overhang;
    };
    return is_sound_along(0) && is_sound_along(2) &&
           std::max(std::abs(box.low[1]), std::abs(box.high[1] - eighths)) <= FarBox::upright_reach &&
           box.low[1] < box.high[1] + (note.top - note.bottom) * eighths;
}

template <typename Coder>
class DetailCoder {
public:
    DetailCoder(Coder& coder, const Column& column) : coder_(coder), column_(column) {}

    // `source` is what is encoded, and empty when decoding. Gives false for what no encoder writes.
    bool code(const FarDetail& source, FarDetail& made) {
        std::span<const FarNote> rest = source.notes;
        for (int line = 0; line < chunk_area; ++line) {
            const auto count = static_cast<size_t>(
                std::ranges::find_if(rest, [&](const FarNote& note) { return note.line != line; }) - rest.begin());
            if (!code_line(line, rest.first(count), source.rise[line], made)) {
                return false;
            }
            rest = rest.subspan(count);
        }
        FARVOX_ASSERT(rest.empty());
        return code_lamps(source.lamps, made.lamps);
    }

private:
    // What the next lines guess from.
    struct Done {
        int ground = 0; // in eighths
        int crest = 0;  // likewise, the top of its highest note
        int underside = 0;
        bool has_box = false;
        int share = 0; // of its ground's mix
    };

    StateId state_at(int line, int y) const {
        const bool is_sent = y >> chunk_shift >= column_.floor;
        return is_sent ? column_.at(y >> chunk_shift, {line % chunk_size, y & (chunk_size - 1), line / chunk_size})
                             .value_or(air)
                       : air;
    }

    // The lowest cell of the run of one state that goes down from `y`.
    int bottom_of_run(int line, int y, StateId state) const {
        const int lowest = y - longest_guess;
        while (y > lowest && state_at(line, y - 1) == state) {
            --y;
        }
        return y;
    }

    size_t slot_of(StateId state) {
        const auto slot = static_cast<size_t>(std::find(slots_.begin(), &slots_[slot_count_], state) - slots_.begin());
        if (slot == slot_count_ && slot_count_ + 1 < state_slots) {
            slots_[slot_count_++] = state;
        }
        return slot;
    }

    const Done& west_of(int line) const {
        return done_[line % chunk_size > 0 ? line - 1 : std::max(line - chunk_size, 0)];
    }
    const Done& north_of(int line) const {
        return done_[line >= chunk_size ? line - chunk_size : std::max(line - 1, 0)];
    }

    bool code_line(int line, std::span<const FarNote> notes, int rise, FarDetail& made) {
        const size_t first = made.notes.size();
        const size_t mixed_beside = size_t{west_of(line).share > 0} + size_t{north_of(line).share > 0};
        Done& done = done_[line];
        bool has_ground = false;
        int y = column_.record->sky_height[line];
        for (;; y = made.notes.back().bottom - 1) {
            const int ceiling = made.notes.size() > first ? y : limits::world_top;
            StateId state = state_at(line, y);
            if (state == air) {
                y = bottom_of_run(line, y, air) - 1;
                state = state_at(line, y);
            }
            const size_t slot = slot_of(state);
            if (!coder_.code(has_note_[slot][has_ground ? 3 : mixed_beside], !notes.empty())) {
                y = y == -1 && made.notes.size() == first ? bottom_of_run(line, y, state) - 1 : y; // the sea's bed
                break;
            }
            FarNote note = notes.empty() ? FarNote{} : notes.back();
            notes = notes.first(notes.size() - (notes.empty() ? 0 : 1));
            note.line = static_cast<uint16_t>(line);
            if (made.notes.size() == limits::far_notes || made.notes.size() - first == limits::far_notes_in_line ||
                !code_cells(note, y, ceiling, state, slot)) {
                return false;
            }
            has_ground = code_look(note, slot, done) || has_ground;
            if (!is_sound(note)) {
                return false;
            }
            made.notes.push_back(note);
        }
        std::reverse(made.notes.begin() + static_cast<ptrdiff_t>(first), made.notes.end());

        rise = has_ground ? rise_under_ground_.code(coder_, rise) : code_rise(line, y, rise);
        made.rise[line] = static_cast<int8_t>(rise);
        return std::abs(rise) <= FarDetail::most_rise;
    }

    bool code_cells(FarNote& note, int guess, int ceiling, StateId state, size_t slot) {
        const int top = guess - gap_.code(coder_, guess - note.top);
        const int run_bottom = bottom_of_run(note.line, top, state);
        const bool is_run = coder_.code(is_run_[slot], note.bottom == run_bottom);
        const int bottom = is_run ? run_bottom : top - length_[slot].code(coder_, top - note.bottom);
        note.top = static_cast<int16_t>(top);
        note.bottom = static_cast<int16_t>(bottom);
        return top <= ceiling && bottom <= top && bottom >= limits::world_bottom;
    }

    // Of the ground, whose top cell is at `y`, from the plane through the three lines before.
    int code_rise(int line, int y, int rise) {
        const Done& corner = line >= chunk_size ? west_of(line - chunk_size) : west_of(line);
        const int level = (y + 1) * eighths;
        const int guess = (2 * (west_of(line).ground + north_of(line).ground) - corner.ground - 3 * level) / 3;
        const int plane = west_of(line).ground + north_of(line).ground - corner.ground - level;
        const int off = std::clamp((guess + 3 * plane) / 4, -eighths + 1, eighths - 1);
        const bool is_level = west_of(line).ground == north_of(line).ground && corner.ground == north_of(line).ground;
        rise = rise_[(off + eighths + 1) / 2][is_level ? 1 : 0].code(coder_, rise + eighths) - eighths;
        done_[line].ground = level + rise;
        return rise;
    }

    // Gives whether it is ground with a mix, as against a box.
    bool code_look(FarNote& note, size_t slot, Done& done) {
        FarBox& box = note.box;
        const int line = note.line;
        const int floor_cell = box.low[1];
        const int rise = box.high[1] - eighths;
        const bool is_ground =
            coder_.code(is_ground_[slot], box.low == FarBox().low && box.high[0] == eighths && box.high[2] == eighths &&
                                              note.mix.share > 0 && std::abs(rise) <= FarDetail::most_rise);
        const size_t beside = static_cast<size_t>(west_of(line).share + north_of(line).share + 3) / 4;
        note.mix.share =
            static_cast<uint8_t>(share_[is_ground ? state_slots + beside : slot].code(coder_, note.mix.share));
        note.mix.state = note.mix.share > 0 ? mixed_[slot].code(coder_, note.mix.state) : air;
        if (is_ground) {
            box.high[1] = static_cast<int8_t>(eighths + code_rise(line, note.top, rise));
            done.share = note.mix.share;
            return true;
        }

        // A trunk has a crown on it, and a crown has the sky.
        const size_t is_under = done.has_box ? 1 : 0;
        code_sides(note, 0, is_under);
        code_sides(note, 2, is_under);
        const Done* like = west_of(line).has_box ? &west_of(line) : north_of(line).has_box ? &north_of(line) : nullptr;
        const auto context_of = [&](int guess) { return std::abs(guess) <= 4 ? (guess + 5) / 2 : 5; };
        const int level = (note.top + 1) * eighths;
        const int top_guess = is_under != 0 ? done.underside - level : like != nullptr ? like->crest - level : eighths;
        const int floor_guess = is_under == 0 && like != nullptr ? like->underside - note.bottom * eighths : eighths;
        box.high[1] =
            static_cast<int8_t>(top_[is_under][context_of(top_guess)].code(coder_, rise + 2 * eighths) - eighths);
        box.low[1] = static_cast<int8_t>(
            floor_[is_under][context_of(floor_guess)].code(coder_, floor_cell + 2 * eighths) - 2 * eighths);
        if (!done.has_box) {
            done.has_box = true;
            done.crest = note.top * eighths + box.high[1];
            done.underside = note.bottom * eighths + box.low[1];
        }
        return false;
    }

    void code_sides(FarNote& note, size_t axis, size_t is_under) {
        const int step = axis == 0 ? 1 : chunk_size;
        const int along = note.line / step % chunk_size;
        const auto is_filled = [&](int way) {
            const int line = note.line + way * step;
            const bool is_inside = along + way >= 0 && along + way < chunk_size;
            return size_t{is_inside && (state_at(line, note.top) != air || state_at(line, note.bottom) != air)};
        };
        const size_t before = is_filled(-1);
        const size_t after = is_filled(1);
        FarBox& box = note.box;
        const int low = low_[is_under][before][after].code(coder_, box.low[axis] + FarBox::overhang) - FarBox::overhang;
        const size_t start = static_cast<size_t>(std::clamp(low + 3, 0, 9) / 2);
        box.high[axis] =
            static_cast<int8_t>(low + width_[is_under][after][start].code(coder_, box.high[axis] - low - 1) + 1);
        box.low[axis] = static_cast<int8_t>(low);
    }

    bool code_lamps(std::span<const FarLamp> source, std::vector<FarLamp>& made) {
        const int count = lamp_count_.code(coder_, static_cast<int>(source.size()));
        if (count < 0 || static_cast<size_t>(count) > limits::far_lamps) {
            return false;
        }
        FarLamp last;
        for (size_t at = 0; at < static_cast<size_t>(count); ++at) {
            FarLamp lamp = at < source.size() ? source[at] : FarLamp{};
            for (size_t axis = 0; axis < lamp.place.size(); ++axis) {
                const int moved = lamp_step_[axis].code(coder_, lamp.place[axis] - last.place[axis]);
                lamp.place[axis] = static_cast<int16_t>(last.place[axis] + moved);
            }
            lamp.state = lamp_state_.code(coder_, lamp.state);
            lamp.loss = static_cast<uint8_t>(lamp_loss_.code(coder_, lamp.loss));
            if (static_cast<unsigned>(lamp.place[0] | lamp.place[2]) >= chunk_size * eighths) {
                return false;
            }
            last = made.emplace_back(lamp);
        }
        return true;
    }

    template <typename T, size_t Count>
    using By = std::array<T, Count>;

    Coder& coder_;
    const Column& column_;
    By<Done, chunk_area> done_{};
    By<StateId, state_slots> slots_{};
    size_t slot_count_ = 0;

    By<By<BitModel, 4>, state_slots> has_note_{};
    NumberModel gap_;
    By<BitModel, state_slots> is_run_{};
    By<NumberModel, state_slots> length_{};
    By<BitModel, state_slots> is_ground_{};
    By<SymbolModel<3>, state_slots + 5> share_{};
    By<RecentStates, state_slots> mixed_{};
    By<By<SymbolModel<4>, 2>, eighths + 1> rise_{};
    NumberModel rise_under_ground_;
    By<By<By<SymbolModel<4>, 2>, 2>, 2> low_{};
    By<By<By<SymbolModel<4>, 5>, 2>, 2> width_{};
    By<By<SymbolModel<5>, 6>, 2> top_{};
    By<By<SymbolModel<5>, 6>, 2> floor_{};
    NumberModel lamp_count_;
    By<NumberModel, 3> lamp_step_{};
    RecentStates lamp_state_;
    SymbolModel<4> lamp_loss_;
};

} // namespace

Bytes encode_far_detail(const FarDetail& detail, const Column& column) {
    RangeEncoder encoder;
    FarDetail coded;
    const bool is_within_limits = std::make_unique<DetailCoder<RangeEncoder>>(encoder, column)->code(detail, coded);
    FARVOX_ASSERT(is_within_limits);
    return std::move(encoder).finish();
}

Result<FarDetail> decode_far_detail(ByteView encoded, const Column& column, size_t state_count) {
    RangeDecoder decoder(encoded);
    FarDetail detail;
    if (!std::make_unique<DetailCoder<RangeDecoder>>(decoder, column)->code({}, detail) || !decoder.is_spent()) {
        return fail("the far detail of a column is malformed");
    }
    if (std::ranges::any_of(detail.notes, [&](const FarNote& note) { return note.mix.state >= state_count; }) ||
        std::ranges::any_of(detail.lamps, [&](const FarLamp& lamp) { return lamp.state >= state_count; })) {
        return fail("the far detail of a column names an unknown state");
    }
    detail.notes.shrink_to_fit();
    return detail;
}

} // namespace farvox
