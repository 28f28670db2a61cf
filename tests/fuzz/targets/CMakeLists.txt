pkg_check_modules(XXHASH REQUIRED IMPORTED_TARGET libxxhash)

farvox_module(fuzz_targets PUBLIC farvox_base PRIVATE farvox_fuzz_rig farvox_formats farvox_livemap farvox_media
    farvox_core farvox_scene farvox_settings farvox_simulation farvox_wayfinding PkgConfig::XXHASH)

# The targets' own branches tell the fuzzer nothing, and a replay spends its time in the modules.
target_compile_options(farvox_fuzz_targets PRIVATE $<IF:$<BOOL:${FARVOX_FUZZ}>,-fno-sanitize=fuzzer-no-link,${FARVOX_QUICKLY}>)
