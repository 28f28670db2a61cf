// The task of each tool. Its order has passed check_order.
#pragma once

#include "server/toolbox/tool_task.hpp"
#include "server/toolbox/tree_brush.hpp"

namespace farvox::server {

// shaping_tasks.cpp
std::unique_ptr<Task> task_for(const order::Fill& fill, ToolUsePtr use);
std::unique_ptr<Task> task_for(const order::Hollow& hollow, ToolUsePtr use);
std::unique_ptr<Task> task_for(const Brush& brush, ToolUsePtr use, const TreeKinds& trees);

// copying_tasks.cpp
std::unique_ptr<Task> task_for(const order::Copy& copy, ToolUsePtr use, Clipboards& clipboards);
std::unique_ptr<Task> task_for(const order::Paste& paste, ToolUsePtr use, const Clipboards& clipboards);
std::unique_ptr<Task> task_for(const order::Move& move, ToolUsePtr use);
std::unique_ptr<Task> task_for(const order::Stack& stack, ToolUsePtr use);

} // namespace farvox::server
