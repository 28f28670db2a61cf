// Reads one slice after another as masks. Along a wall a slice often equals the last, and is then not read again.
#pragma once

#include "common/voxel/row_masks.hpp"

namespace farvox::client {

// It lives no longer than the chunks that it reads, and a chunk's flags stay the same meanwhile.
class SliceReader {
public:
    // As read_slice_part(). The masks are valid until the next call.
    const ByFlag<SliceBits>& read(const Slice& slice, SlicePart part, const PaletteFlags& flags, unsigned wanted) {
        if (slice.kind() == SliceKind::uniform) {
            return fill(flags[slice.usual()], wanted);
        }
        const bool asks_for_more = ((part.xs & ~part_.xs) | (part.zs & ~part_.zs) | (wanted & ~wanted_)) != 0;
        if (slice.body().data() != body_ || slice.kind() != kind_ || asks_for_more) {
            read_slice_part(slice, part, flags, wanted, masks_);
            body_ = slice.body().data();
            kind_ = slice.kind();
            part_ = part;
            wanted_ = wanted;
        }
        return masks_;
    }

    // The same for a slice whose cells all have these flags.
    const ByFlag<SliceBits>& fill(unsigned flags, unsigned wanted) {
        body_ = nullptr;
        for_each_bit(wanted, [&](int flag) { masks_[flag].fill(row_of(flags, flag)); });
        return masks_;
    }

private:
    const uint8_t* body_ = nullptr; // equal slices share theirs, and so do those that differ by swapping X and Z
    SliceKind kind_ = SliceKind::uniform;
    SlicePart part_;
    unsigned wanted_ = 0;
    ByFlag<SliceBits> masks_; // NOLINT(*-member-init): written before it is read
};

} // namespace farvox::client
