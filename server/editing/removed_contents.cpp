#include "server/editing/removed_contents.hpp"

#include "common/base/text.hpp"

#include <fmt/format.h>

namespace farvox::server {

void RemovedContents::add(const BlockData& data) {
    if (const std::string_view text = data.field(text_field); !text.empty()) {
        if (signs_++ == 0) {
            first_sign_ = escape_controls(fmt::to_string(fmt::join(split(text, '\n'), " / ")));
        }
    }
    if (data.field(items_field).empty()) {
        return;
    }
    if (!items_) {
        items_.emplace(blocks_, book_);
    }
    items_->add(data, -1);
    ++chests_;
}

std::string RemovedContents::report() const {
    std::string lines;
    if (items_) {
        const std::string lost = items_->lost();
        lines += fmt::format("\nremoved from {} chest{}: {}", chests_, chests_ == 1 ? "" : "s",
                             lost.empty() ? "items that this server no longer has" : lost);
    }
    if (signs_ > 0) {
        lines += fmt::format("\nremoved from {} sign{}: \"{}\"{}", signs_, signs_ == 1 ? "" : "s", first_sign_,
                             signs_ == 1 ? "" : " and more");
    }
    return lines.empty() ? lines : lines + "\nundo brings that back";
}

} // namespace farvox::server
