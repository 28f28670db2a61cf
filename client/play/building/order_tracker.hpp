// The orders that the server has yet to answer, and what it said of the last one.
#pragma once

#include "client/core/client.hpp"
#include "client/play/building/tools.hpp"

namespace farvox::client {

struct ToolNews {
    std::string text;
    bool is_trouble = false;
    TimePoint at;
};

struct SentOrder {
    RequestId id = 0;
    ToolOrder order;
    BuildTool tool = BuildTool::hands; // that was in hand
    std::string name;
    TimePoint sent_at;
};

class OrderTracker {
public:
    void add(SentOrder sent) { waiting_.push_back(std::move(sent)); }

    // Gives the order that this answers, if it is one of these.
    std::optional<SentOrder> take(const event::Answer& answer);

    // Oldest first, which is the one that the server is working on.
    std::span<const SentOrder> waiting() const { return waiting_; }

    void tell(std::string text, bool is_trouble = false);
    const ToolNews& news() const { return news_; }

    // In blocks, as of the last answer. Nothing for a player who has no quota.
    std::optional<int64_t> quota_left() const { return quota_left_; }

private:
    std::vector<SentOrder> waiting_;
    ToolNews news_;
    std::optional<int64_t> quota_left_;
};

} // namespace farvox::client
