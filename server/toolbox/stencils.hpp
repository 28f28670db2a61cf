// The stencils of the tools that do more than fill a figure.
#pragma once

#include "common/building/tool_order.hpp"
#include "server/editing/stencil.hpp"
#include "server/toolbox/clipboard.hpp"

namespace farvox::server {

// How the states of a clipboard go into the world.
struct Pasting {
    BoxTurn turn;
    bool with_air = true;
    bool only_placeable = false; // a flow then counts as air, and whatever else no player could place is left out
    Stencil::OldData old_data = Stencil::OldData::goes_if_alike;
};

// Clipboard::unknown for one that is left out.
StateId pasted_state(const BlockRegistry& blocks, StateId state, const Pasting& pasting);

// Where `target` is larger than the turned clipboard, that is repeated.
StencilPtr paste_stencil(const BlockRegistry& blocks, ClipboardPtr clipboard, const Pasting& pasting, Cuboid target);

// Takes away what a move has carried from `source` to `target`. A block that has changed since it was read stays.
StencilPtr vacating_stencil(const World& world, ClipboardPtr moved, const order::Move& move);

// The sides of a box of the mix, and air within.
StencilPtr hollow_stencil(const order::Hollow& hollow);

// Air for each block of `read` that is inside the sides of `box` and has opaque cubes all around.
StencilPtr carving_stencil(const BlockRegistry& blocks, ClipboardPtr read, Cuboid box);

// Null if there are none.
StencilPtr list_stencil(std::span<const BlockEdit> edits);

} // namespace farvox::server
