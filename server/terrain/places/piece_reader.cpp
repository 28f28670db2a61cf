#include "server/terrain/places/piece_reader.hpp"

#include "common/base/text.hpp"
#include "common/voxel/block_transform.hpp"
#include "server/content/data_files.hpp"
#include "server/terrain/places/limits.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace farvox::server::placing {
namespace {

// The one side of the box that a cell lies on. The top and the bottom count only if it lies on no other.
std::optional<Face> side_of(const Cuboid& box, BlockPos pos) {
    for (const bool is_upright : {false, true}) {
        std::vector<Face> sides;
        std::ranges::copy_if(all_faces, std::back_inserter(sides), [&](Face face) {
            return (axis_of(face) == 1) == is_upright && !box.contains(pos.beside(face));
        });
        if (!sides.empty()) {
            return sides.size() == 1 ? std::optional(sides[0]) : std::nullopt;
        }
    }
    return std::nullopt;
}

void add_marks(const Drawing& drawing, Piece& piece) {
    for (const Mark& mark : drawing.marks) {
        if (mark.entry->spot) {
            Spot& spot = piece.spots.emplace_back(*mark.entry->spot).spot;
            spot.pos = mark.pos;
            spot.facing = turned(spot.facing, mark.quarters);
        }
        if (mark.entry->joint) {
            Joint& joint = piece.joints.emplace_back(*mark.entry->joint);
            const std::optional<Face> facing =
                mark.entry->has_facing ? turned(joint.facing, mark.quarters) : side_of(piece.box, mark.pos);
            if (!facing) {
                mark.entry->source.reject(
                    fmt::format("the joint at {}, {}, {} of {} does not lie on just one side of the piece's box, so "
                                "give it a facing",
                                mark.pos.x, mark.pos.y, mark.pos.z, piece.name));
            }
            joint.pos = mark.pos;
            joint.facing = facing.value_or(Face::north);
        }
    }
}

std::set<PaintId> paints_of(const Piece& piece) {
    std::set<PaintId> paints{piece.foundation, piece.bridge, piece.step};
    const Sheet* last_sheet = nullptr;
    for (const Stroke& stroke : piece.strokes) {
        paints.insert({stroke.paint, stroke.inside});
        paints.insert(stroke.top.begin(), stroke.top.end());
        if (stroke.sheet && stroke.sheet.get() != std::exchange(last_sheet, stroke.sheet.get())) {
            std::unique_copy(stroke.sheet->paints.begin(), stroke.sheet->paints.end(),
                             std::inserter(paints, paints.end()));
        }
    }
    return paints;
}

void check_size(const DataValue& table, const Drawing& drawing) {
    const BoxSize size = drawing.box.value_or(Cuboid{}).size();
    if (!drawing.box) {
        table.reject("it draws nothing; give it layers or shapes");
    } else if (std::max(size.x, size.z) > limits::piece_width || size.y > limits::piece_height ||
               int64_t{size.x} * size.y * size.z > limits::piece_cells ||
               radius_of(*drawing.box) > limits::place_reach) {
        table.reject(fmt::format("it is {} by {} by {} blocks; the most is {} by {} by {}, {} cells, and {} from "
                                 "its middle",
                                 size.x, size.y, size.z, limits::piece_width, limits::piece_height, limits::piece_width,
                                 limits::piece_cells, limits::place_reach));
    }
}

} // namespace

void PieceReader::read(const DataValue& table, const Palette& palette) {
    Drawing drawing;
    if (const auto like = table["like"] ? find_named(table["like"], pieces_, "earlier piece") : pieces_.end();
        like != pieces_.end()) {
        drawing = drawings_[like->second];
        drawing.strokes = book_.pieces[like->second].strokes;
    }
    read_drawing(table, palette, paints_, drawing);

    Piece piece = read_rules(table, palette);
    piece.strokes = std::exchange(drawing.strokes, {});
    piece.box = drawing.box.value_or(Cuboid{});
    piece.footing = drawing.footing.value_or(piece.box);
    piece.is_rough = std::ranges::any_of(piece.strokes, [](const Stroke& stroke) { return stroke.rough > 0; });
    check_size(table, drawing);
    add_marks(drawing, piece);

    if (book_.pieces.size() == limits::place_piece_kinds) {
        table.reject(fmt::format("there are at most {} pieces, in all mods", limits::place_piece_kinds));
    } else if (stroke_count_ += piece.strokes.size(); stroke_count_ > limits::place_strokes) {
        table.reject(fmt::format("there are at most {} shapes and layers, in all mods", limits::place_strokes));
    } else if (cell_count_ += piece.box.volume() * (piece.is_rough ? int64_t{rough_variants} : 1);
               cell_count_ > limits::place_cells) {
        table.reject(fmt::format("the boxes of all mods' pieces hold at most {} cells", limits::place_cells));
    } else if (!pieces_.emplace(piece.name, book_.pieces.size()).second) {
        table["name"].reject("there is a piece of this name already");
    }
    join_pool(piece.name);
    for (const DataValue& name : short_list(table["pools"])) {
        // A bare name is the base game's pool if there is one, and otherwise the mod's own.
        join_pool(name.reference(
            [&](std::string_view own) { return pools_.contains(own) || !pools_.contains(without_mod(own)); }));
    }
    drawings_.push_back(std::move(drawing));
    piece_paints_.push_back(paints_of(piece));
    piece_tables_.push_back(table);
    book_.pieces.push_back(std::move(piece));
}

Piece PieceReader::read_rules(const DataValue& table, const Palette& palette) {
    const auto paint_or_none = [&](const DataValue& value) { return value ? paints_.paint(value, palette) : no_paint; };
    Piece piece{.name = table["name"].own_name(),
                .weight = table["weight"].number_or(1, 0, limits::place_weight),
                .max_count = table["max"].integer_or(limits::place_pieces, 0, limits::place_pieces),
                .min_depth = table["min_depth"].integer_or(0, 0, limits::place_pieces),
                .overlaps = table["overlaps"].flag_or(false),
                .is_dry = table["dry"].flag_or(false),
                .decay = table["decay"].number_or(0, 0, 1),
                .max_drop = table["max_drop"].number_or(6, 0, limits::place_foundation),
                .foundation = paint_or_none(table["foundation"]),
                .bridge = paint_or_none(table["bridge"]),
                .step = paint_or_none(table["step"])};
    if (const DataValue fit = table["fit"]) {
        piece.fit = static_cast<Fit>(fit.choice({"ground", "follow", "buried", "rigid"}));
    }
    if (const DataValue skirt = table["skirt"]) {
        piece.skirt = skirt.integer(0, limits::place_skirt);
    }
    return piece;
}

// For the piece that is being read.
void PieceReader::join_pool(const std::string& name) {
    if (std::vector<size_t>& pool = pools_[name]; pool.empty() || pool.back() != book_.pieces.size()) {
        pool.push_back(book_.pieces.size());
    }
}

const std::vector<size_t>& PieceReader::pool_in_style(PoolId id, size_t style) {
    Pool& pool = book_.pools[id];
    std::vector<size_t>& pieces = pool.pieces[pool.pieces.size() == 1 ? 0 : style];
    if (id == no_pool || !pieces.empty()) {
        return pieces;
    }
    const PaintReader::PoolMention& mention = paints_.pool_mentions()[id - 1];
    const Result<std::vector<WeightedText>> names = book_.styles[style].fill_in({mention.name});
    if (!names) {
        mention.source.reject(names.error().message);
        return pieces;
    }
    std::set<size_t> found;
    for (const WeightedText& name : *names) {
        const std::vector<size_t> named = pieces_named(mention, name.text);
        found.insert(named.begin(), named.end());
    }
    pieces.assign(found.begin(), found.end());
    return pieces;
}

std::vector<size_t> PieceReader::pieces_named(const PaintReader::PoolMention& mention, const std::string& name) const {
    const DataValue& source = mention.source;
    const auto found =
        pools_.find(source.reference(name, [&](std::string_view full) { return pools_.contains(full); }));
    if (found == pools_.end()) {
        std::vector<std::string_view> names;
        for (const auto& pool : pools_) {
            names.emplace_back(pool.first);
        }
        source.reject(fmt::format("no piece or pool is named '{}'{}", name, did_you_mean(name, names)));
        return {};
    }
    const auto can_be_entered = [&](size_t piece) {
        return std::ranges::any_of(book_.pieces[piece].joints, [&](const Joint& joint) {
            return joint.is_entry && joint.name == mention.joint->name;
        });
    };
    if (mention.joint && std::ranges::none_of(found->second, can_be_entered)) {
        source.reject(fmt::format("no piece of '{}' can be entered by a joint named '{}'", name, mention.joint->name));
    }
    return found->second;
}

bool PieceReader::shines(size_t piece) const {
    return book_.pieces[piece].fit != Fit::buried &&
           std::ranges::any_of(piece_paints_[piece], [&](PaintId paint) { return book_.paints[paint].is_lamp; });
}

void PieceReader::resolve(size_t piece, size_t style, std::string_view place) {
    for (const PaintId paint : piece_paints_[piece]) {
        paints_.resolve(paint, style, place);
    }
    const auto check_words = [&](const std::string& text) {
        if (text.find('{') == std::string::npos) {
            return;
        }
        if (const auto filled = book_.styles[style].fill_in({text}); !filled) {
            piece_tables_[piece].reject(fmt::format("in a spot, {} (for the place {})", filled.error().message, place));
        }
    };
    for (const SpotMark& mark : book_.pieces[piece].spots) {
        check_words(mark.spot.loot);
        check_words(mark.spot.creature);
        for (const auto& [key, value] : mark.spot.data) {
            if (const auto* text = std::get_if<std::string>(&value)) {
                check_words(*text);
            }
        }
    }
}

} // namespace farvox::server::placing
