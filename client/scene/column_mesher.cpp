#include "client/scene/column_mesher.hpp"

#include "client/mesh/far_mesher.hpp"
#include "client/mesh/mesher.hpp"
#include "client/scene/limits.hpp"
#include "common/base/profiler.hpp"

namespace farvox::client {
namespace {

constexpr uint8_t all_sides = 0b1111;

uint8_t loose_sides_of(const ColumnsAround& around) {
    unsigned sides = 0;
    for (size_t side = 0; side < skirt_faces.size(); ++side) {
        const Offset step = Offset::towards(skirt_faces[side]);
        sides |= unsigned{around.columns[ColumnsAround::place(step.x, step.z)] == nullptr} << side;
    }
    return static_cast<uint8_t>(sides);
}

// Siblings of level 0 are always shown together, so only their outer sides can meet another level.
uint8_t sides_that_meet_levels(ColumnKey key) {
    return key.level > 0 ? all_sides : static_cast<uint8_t>(1U << (key.x & 1) | 4U << (key.z & 1));
}

int32_t lowest_floor(const ColumnsAround& around) {
    int32_t floor = around.centre().floor;
    for (const ColumnPtr& column : around.columns) {
        floor = column ? std::min(floor, column->floor) : floor;
    }
    return floor;
}

} // namespace

struct ColumnMesher::Workshop {
    explicit Workshop(const MeshTablesPtr& tables) : mesher(tables), far_mesher(tables) {}

    MeshView mesh(const ColumnsAround& around, int32_t y, const MeshOptions& options, const MeshTables& tables) {
        if (around.centre().key.level == 0) {
            return mesher.mesh(Neighbourhood(around, y, tables), options);
        }
        far_mesher.mesh(y, options.skirts, far_mesh);
        return {far_mesh.layout, far_mesh.quads};
    }

    Mesher mesher;
    FarMesher far_mesher;
    ChunkMesh far_mesh;
};

ColumnMesher::ColumnMesher(MeshTablesPtr tables) : tables_(std::move(tables)) {}

ColumnMesher::~ColumnMesher() = default;

// It starts one chunk under anything that may be open nearby, which also gives the skirts their depth.
ChunkSpan ColumnMesher::extent_of(const ColumnsAround& around) {
    const Column& centre = around.centre();
    int32_t lowest_open = lowest_floor(around);
    for (const ColumnPtr& column : around.columns) {
        if (column && !column->chunks.empty()) {
            lowest_open = std::min(lowest_open, column->chunks.front().y);
        }
    }

    const int32_t top = std::max(centre.floor - 1, centre.chunks.empty() ? INT32_MIN : centre.chunks.back().y);
    return ChunkSpan{lowest_open - 1, top}.within({lowest_chunk(centre.key.level), highest_chunk(centre.key.level)});
}

MeshedColumn ColumnMesher::mesh(const ColumnsAround& around, ChunkSpan span) {
    const profiler::Scope scope("light and mesh");
    const ColumnKey key = around.centre().key;
    MeshedColumn result{.extent = extent_of(around), .loose_sides = loose_sides_of(around)};

    const TintMap tints = key.level == 0 ? tables_->tint_table().blend(around.records(), 0) : TintMap{};
    const auto skirts = static_cast<uint8_t>(sides_that_meet_levels(key) | result.loose_sides);
    const int32_t lowest_skirt = lowest_floor(around) - 1;

    std::unique_ptr<Workshop> workshop = borrow_workshop();
    if (key.level > 0) {
        workshop->far_mesher.begin(around, far_relief_);
    }
    span = span.within(result.extent);
    for (int32_t y = span.first; y <= span.last; ++y) {
        if (result.bytes >= limits::column_mesh_bytes) {
            result.chunks.push_back({y, {}, ChunkSight::clear()});
            continue;
        }
        const MeshOptions options{.tints = &tints, .skirts = y >= lowest_skirt ? skirts : uint8_t{0}};
        const MeshView mesh = workshop->mesh(around, y, options, *tables_);
        const ChunkSight sight = key.level > 0 ? workshop->far_mesher.sight() : workshop->mesher.sight();
        result.chunks.push_back({y, {mesh.layout, copy_of(mesh.quads)}, sight});
        result.bytes += mesh.quads.size() * sizeof(Quad);
    }
    for (MeshedChunk& chunk : std::span(result.chunks).first(key.level == 0 ? result.chunks.size() : 0)) {
        chunk.walls = find_walls(chunk.mesh, chunk.y);
    }
    waiting_bytes_ += result.bytes;
    result.receipt = {nullptr, [this, bytes = result.bytes](void*) { waiting_bytes_ -= bytes; }};

    const std::scoped_lock lock(mutex_);
    idle_workshops_.push_back(std::move(workshop));
    return result;
}

bool ColumnMesher::is_swamped() const {
    return waiting_bytes_ >= limits::waiting_mesh_bytes;
}

std::unique_ptr<ColumnMesher::Workshop> ColumnMesher::borrow_workshop() {
    {
        const std::scoped_lock lock(mutex_);
        if (!idle_workshops_.empty()) {
            std::unique_ptr<Workshop> workshop = std::move(idle_workshops_.back());
            idle_workshops_.pop_back();
            return workshop;
        }
    }
    return std::make_unique<Workshop>(tables_);
}

std::vector<Quad> ColumnMesher::copy_of(std::span<const Quad> quads) {
    std::vector<Quad> buffer;
    if (const std::scoped_lock lock(mutex_); !quads.empty() && !spare_buffers_.empty()) {
        buffer = std::move(spare_buffers_.back());
        spare_buffers_.pop_back();
    }
    buffer.assign(quads.begin(), quads.end());
    return buffer;
}

void ColumnMesher::recycle(std::vector<Quad> buffer) {
    const std::scoped_lock lock(mutex_);
    if (spare_buffers_.size() < limits::spare_meshes && buffer.capacity() * sizeof(Quad) <= limits::spare_mesh_bytes) {
        spare_buffers_.push_back(std::move(buffer));
    }
}

} // namespace farvox::client
