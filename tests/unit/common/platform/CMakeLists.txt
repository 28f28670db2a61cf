farvox_test(platform farvox_base farvox_test_support)

# What the tests of ChildProcess start.
add_executable(echo_child child/main.cpp)
target_link_libraries(echo_child PRIVATE farvox_base)
set_target_properties(echo_child PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
farvox_add_resources(echo_child)
add_dependencies(test_platform echo_child)
