#include "client/mesh/cube_quads.hpp"

#include "client/mesh/corner_light.hpp"
#include "client/mesh/vectorised.hpp"

#include <algorithm>

namespace farvox::client {
namespace {

constexpr uint32_t cell_of(uint32_t rectangle) {
    return rectangle % chunk_volume;
}

// A Quad has Y where a cell's index has Z.
constexpr uint32_t place_of(uint32_t cell, Face face) {
    const uint32_t difference = (cell ^ cell >> chunk_shift) & (chunk_size - 1U) << Quad::y_shift;
    return (cell ^ difference ^ difference << chunk_shift) | static_cast<uint32_t>(face) << Quad::face_shift;
}

constexpr uint32_t padded_index_of(uint32_t cell) {
    return padded_index(0, 0, 0) + cell + (padded_size - chunk_size) * (cell / chunk_size) +
           (padded_area - padded_size * chunk_size) * (cell / chunk_area);
}

static_assert(padded_index_of(LocalPos{3, 5, 7}.index()) == padded_index(3, 5, 7));

void find_lights(std::span<const uint32_t> batch, Face face, const FaceStyle& style, uint64_t* __restrict lights) {
    const Offset front = Offset::towards(face);
    const int to_front = padded_index(front.x, front.y, front.z) - padded_index(0, 0, 0);
    std::array<uint16_t, CubeQuads::batch_size> fronts; // NOLINT(*-member-init): written before it is read
    std::ranges::transform(batch, fronts.begin(), [&](uint32_t one) {
        return static_cast<uint16_t>(padded_index_of(cell_of(one)) + to_front);
    });

    if (style.smooth_light) {
        find_corner_lights(*style.light, {fronts.data(), batch.size()}, axis_of(face), lights);
        return;
    }
    for (size_t n = 0; n < batch.size(); ++n) {
        lights[n] = style.light->field[fronts[n]] * Quad::all_corners;
    }
}

} // namespace

void CubeQuads::make_batch(FaceRectangles batch, Face face, const PaddedChunk& chunk, const FaceStyle& style) {
    const std::span<const uint32_t> cells = batch.cells;
    alignas(64) std::array<uint32_t, batch_size> places;   // NOLINT(*-member-init): written before it is read
    alignas(64) std::array<uint32_t, batch_size> surfaces; // NOLINT(*-member-init): likewise
    const StateId common_state = style.only_state.value_or(0);
    for (size_t n = 0; n < cells.size(); ++n) {
        places[n] = place_of(cell_of(cells[n]), face);
        surfaces[n] = (cells[n] - cell_of(cells[n])) | common_state;
    }
    for (size_t n = 0; n < batch.sizes.size(); ++n) {
        places[n] |= batch.sizes[n];
    }
    if (!style.only_state) {
        chunk.with_state_reader([&](auto state_at) {
            const size_t count = cells.size();
#pragma GCC unroll 4
            for (size_t n = 0; n < count; ++n) {
                const StateId state = state_at(cell_of(cells[n]));
                std::memcpy(&surfaces[n], &state, sizeof(state));
            }
        });
    }
    for (size_t n = 0; style.tints != nullptr && n < cells.size(); ++n) {
        Quad tinted{places[n], surfaces[n]};
        tinted.set_tint((*style.tints->map)[cells[n] % chunk_area]);
        places[n] = tinted.place;
        surfaces[n] = tinted.surface;
    }

    // Storing the halves of a quad whole lets the compiler vectorise the loop.
    const auto store = [&](auto lights_of) {
        for (size_t n = 0; n < cells.size(); ++n) {
            const uint64_t first_half = places[n] | uint64_t{surfaces[n]} << 32U;
            std::memcpy(static_cast<void*>(&quads_[n]), &first_half, sizeof(first_half));
            quads_[n].lights = lights_of(n);
        }
    };
    if (style.light == nullptr) {
        store([](size_t) { return full_sky_light * Quad::all_corners; });
        return;
    }
    alignas(64) std::array<uint64_t, batch_size> lights; // NOLINT(*-member-init): written before it is read
    find_lights(cells, face, style, lights.data());
    store([&](size_t n) { return lights[n]; });
}

void CubeQuads::append(FaceRectangles rectangles, Face face, const PaddedChunk& chunk, const FaceStyle& style,
                       std::vector<Quad>& quads) {
    const auto take_batch = [](std::span<const uint32_t>& rest) {
        const std::span batch = rest.first(std::min(batch_size, rest.size()));
        rest = rest.subspan(batch.size());
        return batch;
    };
    while (!rectangles.cells.empty()) {
        const FaceRectangles batch{take_batch(rectangles.cells), take_batch(rectangles.sizes)};
        vectorised([&] { make_batch(batch, face, chunk, style); });
        quads.insert(quads.end(), quads_.data(), quads_.data() + batch.cells.size());
    }
}

} // namespace farvox::client
