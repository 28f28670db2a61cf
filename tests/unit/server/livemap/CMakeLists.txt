farvox_test(livemap farvox_livemap)
