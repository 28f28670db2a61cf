#include "client/lobby/world_export.hpp"

#include "client/lobby/server_program.hpp"
#include "common/platform/disk.hpp"

namespace farvox::client {

Result<std::string> export_box(const WorldFiles& world, const Path& folder, const Cuboid& box,
                               std::string_view extension) {
    const std::string name = world.folder.filename().string();
    Path file = folder / fmt::format("{}{}", name, extension);
    for (int number = 2; file_exists(file); ++number) {
        file = folder / fmt::format("{} {}{}", name, number, extension);
    }
    const auto corner = [](std::string_view flag, BlockPos pos) {
        return fmt::format("--{}={},{},{}", flag, pos.x, pos.y, pos.z);
    };
    return run_server_tool({"export", "--data=" + world.folder.string(), corner("from", box.low),
                            corner("to", box.high), "--out=" + file.string()},
                           world.log_file.parent_path() / ".export.log");
}

} // namespace farvox::client
