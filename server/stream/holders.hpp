// Who holds each column, so that a change costs as much as there are players who see it, however many there are in all.
#pragma once

#include "common/voxel/coords.hpp"

#include <span>
#include <unordered_map>
#include <vector>

namespace farvox::server {

class Viewer;

class Holders {
public:
    void add(ColumnKey key, Viewer& viewer) { viewers_[key].push_back(&viewer); }

    void remove(ColumnKey key, Viewer& viewer) {
        std::vector<Viewer*>& viewers = viewers_[key];
        std::erase(viewers, &viewer);
        if (viewers.empty()) {
            viewers_.erase(key);
        }
    }

    std::span<Viewer* const> of(ColumnKey key) const {
        const auto found = viewers_.find(key);
        return found == viewers_.end() ? std::span<Viewer* const>() : found->second;
    }

private:
    std::unordered_map<ColumnKey, std::vector<Viewer*>, KeyHash> viewers_;
};

} // namespace farvox::server
