// The marks that a player has put on one world's map, and their file. No server hears of them.
#pragma once

#include "common/base/files.hpp"
#include "protocol/wire/form_messages.hpp"

namespace farvox::client {

// There is one at most for each X and Z.
struct OwnMark {
    int32_t x = 0;
    int32_t z = 0;
    std::optional<int32_t> y; // without one, it stands on the ground
    std::string name;
    Rgb colour;
    MarkerIcon icon = MarkerIcon::pin;
    bool on_horizon = true;

    bool operator==(const OwnMark&) const = default;
};

// A line of text for each mark. A change reads the file, alters that mark's line and returns once the file is on disk.
// So it loses neither a line that cannot be read, nor what another game has added.
class OwnMarks {
public:
    explicit OwnMarks(const Path& folder) : file_(folder / "marks.txt") {}

    // An error names the first line that is no mark. The others are loaded all the same.
    Result<> load();

    std::span<const OwnMark> all() const { return marks_; }

    Result<> put(const OwnMark& mark);
    Result<> remove(const OwnMark& mark) { return replace(mark, ""); }

private:
    Result<std::string> read() const;
    Result<> take_in(std::string_view text);
    Result<> replace(const OwnMark& place, const std::string& new_line);

    Path file_;
    std::vector<OwnMark> marks_;
};

} // namespace farvox::client
