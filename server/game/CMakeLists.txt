farvox_module(game PUBLIC farvox_players farvox_stream)
