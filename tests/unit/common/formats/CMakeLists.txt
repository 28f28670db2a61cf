farvox_test(formats farvox_formats)
