// MagicaVoxel's .vox: every visible model, where the scene puts it, in the file's colours. Its Z is up and its Y is
// north.

#include "common/base/text.hpp"
#include "common/formats/codecs/build_draft.hpp"
#include "common/formats/codecs/readers.hpp"

#include <algorithm>
#include <charconv>
#include <limits>
#include <set>

namespace farvox {
namespace {

constexpr size_t vox_colours = 256;
constexpr size_t voxel_bytes = 4; // x, y, z and a colour, of which 0 is empty

using VoxPalette = std::array<uint32_t, vox_colours>; // 0xRRGGBB
using VoxAttributes = std::map<std::string_view, std::string_view>;

// A colour cube without black, then ramps of red, green, blue and grey.
VoxPalette default_vox_palette() {
    constexpr uint32_t cube_step = 0x33;
    constexpr uint32_t ramp_step = 0x11;
    VoxPalette palette{};
    size_t next = 1;
    for (uint32_t cell = 6 * 6 * 6 - 1; cell > 0; --cell) {
        palette[next++] = cube_step * (cell / 36 << 16U | cell / 6 % 6 << 8U | cell % 6);
    }
    for (const uint32_t hue : {0x010000U, 0x000100U, 0x000001U, 0x010101U}) {
        for (uint32_t level = 0xEE; level > 0; level -= ramp_step) {
            if (level % cube_step != 0) {
                palette[next++] = hue * level;
            }
        }
    }
    return palette;
}

// Part n of the result is signs[n] times part axes[n] of the vector, plus shift[n].
struct VoxTransform {
    std::array<size_t, 3> axes{0, 1, 2};
    Claimed signs{1, 1, 1};
    Claimed shift{};

    VoxTransform after(const VoxTransform& inner) const {
        VoxTransform both;
        for (size_t row = 0; row < axes.size(); ++row) {
            both.axes[row] = inner.axes[axes[row]];
            both.signs[row] = signs[row] * inner.signs[axes[row]];
            both.shift[row] = signs[row] * inner.shift[axes[row]] + shift[row];
        }
        return both;
    }

    // The cell from 0 to 1, mirrored, is the one from -1 to 0.
    Claimed moved(Claimed cell) const {
        Claimed result = shift;
        for (size_t row = 0; row < axes.size(); ++row) {
            result[row] += signs[row] > 0 ? cell[axes[row]] : -1 - cell[axes[row]];
        }
        return result;
    }
};

constexpr VoxTransform vox_to_our_axes{.axes = {0, 2, 1}, .signs = {1, 1, -1}};

struct VoxModel {
    Claimed size{};
    std::optional<ByteView> voxels;
};

struct VoxNode {
    bool is_hidden = false;
    int32_t layer = -1;
    VoxTransform transform;
    std::vector<int32_t> children;
    std::optional<int32_t> model;
};

struct VoxScene {
    std::vector<VoxModel> models;
    std::map<int32_t, VoxNode> nodes;
    std::set<int32_t> hidden_layers;
    VoxPalette palette = default_vox_palette();
};

struct VoxInstance {
    int32_t model = 0;
    VoxTransform transform;
};

// Only those that matter here.
VoxAttributes read_vox_attributes(ByteReader& in) {
    VoxAttributes attributes{{"_hidden", "0"}, {"_r", "4"}, {"_t", "0 0 0"}};
    for (auto count = in.read<uint32_t>(); count > 0 && !in.overran(); --count) {
        const auto found = attributes.find(text_of(in.take(in.read<uint32_t>())));
        const std::string_view value = text_of(in.take(in.read<uint32_t>()));
        if (found != attributes.end() && !in.overran()) {
            found->second = value;
        }
    }
    return attributes;
}

// False unless `text` is just so many whole numbers.
bool parse_vox_numbers(std::string_view text, std::span<int32_t> numbers) {
    for (int32_t& number : numbers) {
        text = trim(text);
        const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
        if (error != std::errc()) {
            return false;
        }
        text.remove_prefix(static_cast<size_t>(end - text.data()));
    }
    return trim(text).empty();
}

// A rotation has the columns of its first two rows in 2 bits each, and then a sign for each row.
Result<VoxTransform> read_vox_frame(ByteReader& in) {
    const VoxAttributes frame = read_vox_attributes(in);
    int32_t rotation = 0;
    std::array<int32_t, 3> shift{};
    if (!parse_vox_numbers(frame.at("_r"), {&rotation, 1}) || !parse_vox_numbers(frame.at("_t"), shift)) {
        return damaged_build("a transform is not made of whole numbers");
    }
    const auto bits = static_cast<uint32_t>(rotation);
    const size_t first = bits & 3U;
    const size_t second = bits >> 2U & 3U;
    if (first == second || first == 3 || second == 3) {
        return damaged_build("{} is not a rotation", rotation);
    }
    const auto sign = [&](unsigned bit) { return (bits >> bit & 1U) != 0 ? -1 : 1; };
    return VoxTransform{
        {first, second, 3 - first - second}, {sign(4), sign(5), sign(6)}, {shift[0], shift[1], shift[2]}};
}

// Of an animation it takes the first frame.
Result<> add_vox_node(std::string_view kind, ByteReader& in, VoxScene& scene) {
    const auto number = in.read<int32_t>();
    VoxNode node{.is_hidden = read_vox_attributes(in).at("_hidden") == "1"};
    if (kind == "nTRN") {
        node.children.push_back(in.read<int32_t>());
        in.take(sizeof(int32_t)); // reserved
        node.layer = in.read<int32_t>();
        if (in.read<int32_t>() > 0) {
            node.transform = FARVOX_TRY(read_vox_frame(in));
        }
    } else if (kind == "nGRP") {
        for (auto count = in.read<uint32_t>(); count > 0 && !in.overran(); --count) {
            node.children.push_back(in.read<int32_t>());
        }
    } else if (in.read<int32_t>() > 0) {
        node.model = in.read<int32_t>();
    }
    scene.nodes[number] = std::move(node);
    return {};
}

// Materials, cameras, notes and whatever a later editor adds do not matter here.
Result<> add_vox_chunk(std::string_view kind, ByteReader& in, VoxScene& scene) {
    if (kind == "SIZE") {
        scene.models.push_back({.size = {in.read<int32_t>(), in.read<int32_t>(), in.read<int32_t>()}});
    } else if (kind == "XYZI") {
        if (scene.models.empty() || scene.models.back().voxels) {
            return damaged_build("a model's XYZI chunk does not follow one SIZE chunk");
        }
        scene.models.back().voxels = in.take(in.read<uint32_t>() * voxel_bytes);
    } else if (kind == "RGBA") {
        for (uint32_t& colour : std::span(scene.palette).subspan(1)) {
            colour = read_big<uint32_t>(in) >> 8U;
        }
    } else if (kind == "LAYR") {
        if (const auto layer = in.read<int32_t>(); read_vox_attributes(in).at("_hidden") == "1") {
            scene.hidden_layers.insert(layer);
        }
    } else if (kind == "nTRN" || kind == "nGRP" || kind == "nSHP") {
        return add_vox_node(kind, in, scene);
    } else if (kind == "TDCZ") {
        return fail(ErrorCode::bad_input,
                    "it is from Teardown, which compresses its models in a way of its own (TDCZ). "
                    "Save it from MagicaVoxel, without that compression");
    }
    return {};
}

// Chunks say how long they are, so all versions read alike.
Result<VoxScene> read_vox_scene(ByteView file) {
    ByteReader in(file);
    in.take(vox_magic.size() + sizeof(uint32_t));
    const std::string_view first_kind = text_of(in.take(4));
    const auto own_bytes = in.read<uint32_t>();
    const auto children_bytes = in.read<uint32_t>();
    if (!in.overran() && first_kind != "MAIN") {
        return damaged_build("its first chunk is not MAIN");
    }
    in.take(own_bytes);
    // What is there is read first, since a chunk may name a better cause than a wrong length does.
    const bool is_cut_short = in.overran() || children_bytes > in.rest().size();
    ByteReader children(in.take(std::min<size_t>(children_bytes, in.rest().size())));

    VoxScene scene;
    while (!in.overran() && !children.rest().empty() && !children.overran()) {
        const std::string_view kind = text_of(children.take(4));
        const auto chunk_bytes = children.read<uint32_t>();
        const auto nested_bytes = children.read<uint32_t>();
        ByteReader chunk(children.take(chunk_bytes));
        children.take(nested_bytes);
        if (children.overran()) {
            break;
        }
        FARVOX_TRY(add_vox_chunk(kind, chunk, scene));
        if (chunk.overran()) {
            return damaged_build("a chunk of type {} claims more than it holds", kind);
        }
        if (std::max({scene.models.size(), scene.nodes.size(), scene.hidden_layers.size()}) > limits::vox_nodes) {
            return fail(ErrorCode::bad_input, "it has more models, nodes or layers than the limit of {}",
                        limits::vox_nodes);
        }
    }
    if (is_cut_short || children.overran()) {
        return fail(ErrorCode::damaged, "it is cut short: it ends inside a chunk");
    }
    return scene;
}

// Finds what a scene shows. Nodes may be shared, so it counts its visits.
class VoxWalk {
public:
    explicit VoxWalk(const VoxScene& scene) : scene_(scene) {}

    Result<std::vector<VoxInstance>> instances() {
        // In files from before there were scenes, several models are the frames of an animation.
        if (scene_.nodes.empty()) {
            return std::vector{VoxInstance{0, vox_to_our_axes}};
        }
        FARVOX_TRY(visit(0, vox_to_our_axes));
        return std::move(instances_);
    }

private:
    Result<> visit(int32_t number, const VoxTransform& outer) {
        const auto found = scene_.nodes.find(number);
        if (found == scene_.nodes.end()) {
            return damaged_build("its scene names node {}, which is missing", number);
        }
        if (std::ranges::count(path_, number) > 0) {
            return damaged_build("node {} of its scene contains itself", number);
        }
        if (path_.size() > limits::vox_depth || ++visits_ > limits::vox_nodes) {
            return fail(ErrorCode::bad_input, "its scene is past the limits of {} nodes, nested {} deep",
                        limits::vox_nodes, limits::vox_depth);
        }
        const VoxNode& node = found->second;
        if (node.is_hidden || scene_.hidden_layers.contains(node.layer)) {
            return {};
        }
        const VoxTransform transform = outer.after(node.transform);
        if (node.model) {
            instances_.push_back({*node.model, transform});
        }
        path_.push_back(number);
        for (const int32_t child : node.children) {
            FARVOX_TRY(visit(child, transform));
        }
        path_.pop_back();
        return {};
    }

    const VoxScene& scene_;
    std::vector<VoxInstance> instances_;
    std::vector<int32_t> path_;
    size_t visits_ = 0;
};

Result<int64_t> count_voxels(const VoxScene& scene, std::span<const VoxInstance> instances, int64_t max_cells) {
    int64_t count = 0;
    for (const VoxInstance& instance : instances) {
        const auto model = static_cast<size_t>(instance.model);
        if (model >= scene.models.size() || !scene.models[model].voxels) {
            return damaged_build("model {} is missing", instance.model);
        }
        count += static_cast<int64_t>(scene.models[model].voxels->size() / voxel_bytes);
    }
    if (const int64_t most = std::min(limits::vox_voxels, max_cells); count > most) {
        return fail(ErrorCode::bad_input, "it is too large: it has {} voxels, and the limit is {}", count, most);
    }
    return count;
}

// A model turns about its middle.
template <typename Visit>
Result<> for_each_voxel(const VoxScene& scene, std::span<const VoxInstance> instances, Visit visit) {
    for (const VoxInstance& instance : instances) {
        const auto& [size, voxels] = scene.models[static_cast<size_t>(instance.model)];
        for (size_t at = 0; at < voxels->size(); at += voxel_bytes) {
            const ByteView voxel = voxels->subspan(at, voxel_bytes);
            if (voxel[0] >= size[0] || voxel[1] >= size[1] || voxel[2] >= size[2]) {
                return damaged_build("a voxel lies outside model {}", instance.model);
            }
            if (voxel[3] != 0) {
                visit(
                    instance.transform.moved({voxel[0] - size[0] / 2, voxel[1] - size[1] / 2, voxel[2] - size[2] / 2}),
                    voxel[3]);
            }
        }
    }
    return {};
}

} // namespace

Result<ForeignBuild> read_vox(ByteView file, int64_t max_cells) {
    const VoxScene scene = FARVOX_TRY(read_vox_scene(file));
    const std::vector<VoxInstance> instances = FARVOX_TRY(VoxWalk(scene).instances());
    const int64_t voxels = FARVOX_TRY(count_voxels(scene, instances, max_cells));

    constexpr int64_t endless = std::numeric_limits<int64_t>::max();
    Claimed low{endless, endless, endless};
    Claimed high{-endless, -endless, -endless};
    const auto widen = [&](Claimed cell, uint8_t /*colour*/) {
        for (size_t axis = 0; axis < cell.size(); ++axis) {
            low[axis] = std::min(low[axis], cell[axis]);
            high[axis] = std::max(high[axis], cell[axis]);
        }
    };
    FARVOX_TRY(for_each_voxel(scene, instances, widen));
    if (low[0] > high[0]) {
        return fail(ErrorCode::bad_input, "it holds no blocks: it has no visible voxels");
    }
    const Claimed size{high[0] - low[0] + 1, high[1] - low[1] + 1, high[2] - low[2] + 1};
    FARVOX_TRY(check_sparse_build_size(size, voxels, max_cells));

    BuildDraft draft(SourceGame::magicavoxel, "MagicaVoxel model", size);
    std::array<uint16_t, vox_colours> entries{};
    for (size_t colour = 1; colour < vox_colours; ++colour) {
        entries[colour] = FARVOX_TRY(draft.entry_for(fmt::format("vox:#{:06x}", scene.palette[colour])));
    }
    const auto paint = [&](Claimed cell, uint8_t colour) {
        draft.cells()[*draft.index_of({cell[0] - low[0], cell[1] - low[1], cell[2] - low[2]})] = entries[colour];
    };
    FARVOX_TRY(for_each_voxel(scene, instances, paint));
    return draft.finish();
}

} // namespace farvox
