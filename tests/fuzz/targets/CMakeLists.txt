farvox_module(fuzz_targets PUBLIC farvox_base PRIVATE farvox_server_app farvox_media farvox_test_support farvox_core farvox_scene)
target_link_libraries(farvox_fuzz_targets PRIVATE farvox_formats farvox_importing)

# The targets' own branches tell the fuzzer nothing, and a replay spends its time in the modules.
target_compile_options(farvox_fuzz_targets PRIVATE $<IF:$<BOOL:${FARVOX_FUZZ}>,-fno-sanitize=fuzzer-no-link,${FARVOX_QUICKLY}>)
