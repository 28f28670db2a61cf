farvox_test(weather farvox_weather)
