farvox_module(allocation_count PUBLIC farvox_base)

# A sanitizer has an operator new of its own, which this one would clash with.
if(FARVOX_SANITIZE)
    target_link_options(farvox_allocation_count INTERFACE -Wl,--allow-multiple-definition)
endif()
