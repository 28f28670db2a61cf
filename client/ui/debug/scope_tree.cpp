#include "client/ui/debug/scope_tree.hpp"

#include <algorithm>

namespace farvox::client::ui {
namespace {

ScopeTree& child_named(ScopeTree& parent, std::string_view name) {
    const auto found = std::ranges::find(parent.children, name, &ScopeTree::name);
    return found != parent.children.end() ? *found : parent.children.emplace_back(ScopeTree{name});
}

void put_in_order(ScopeTree& tree) {
    std::ranges::stable_sort(tree.children, {}, &ScopeTree::offset);
    std::ranges::for_each(tree.children, put_in_order);
}

} // namespace

ScopeTree sum_scopes(std::vector<profiler::Sample> samples) {
    std::ranges::sort(samples, {},
                      [](const profiler::Sample& sample) { return std::pair(sample.start, sample.depth); });

    struct Open {
        ScopeTree* node;
        TimePoint start;
        TimePoint end;
    };
    ScopeTree root;
    std::vector<Open> path{{&root, TimePoint(), TimePoint::max()}};

    for (const profiler::Sample& sample : samples) {
        const auto depth = static_cast<size_t>(sample.depth);
        if (depth >= path.size() || sample.start > path[depth].end) {
            continue;
        }
        path.resize(depth + 1);
        ScopeTree& node = child_named(*path.back().node, sample.name);
        node.calls += 1;
        node.total += sample.duration;
        node.longest = std::max(node.longest, sample.duration);
        node.offset = depth > 0 ? sample.start - path.back().start : Duration::zero();
        path.push_back({&node, sample.start, sample.start + sample.duration});
    }
    put_in_order(root);
    return root;
}

} // namespace farvox::client::ui
