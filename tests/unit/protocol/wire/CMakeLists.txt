farvox_test(wire farvox_wire farvox_schema farvox_allocation_count)

# Unoptimised, it has more names of sections than a Windows object file can hold.
target_compile_options(test_wire PRIVATE $<$<PLATFORM_ID:Windows>:-O1>)
