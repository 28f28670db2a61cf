// The bound on every size, rate, queue and cache.
#pragma once

#include <cstddef>
#include <cstdint>

namespace farvox::limits {

constexpr size_t kib = 1024;
constexpr size_t mib = 1024 * kib;

// The world

constexpr int32_t world_radius_blocks = 1'000'000'000; // X and Z are in [-radius, radius)
constexpr int32_t world_bottom = -4096;
constexpr int32_t world_top = 4095;
constexpr size_t block_states = 65535;
constexpr size_t biomes = 256;
constexpr size_t model_boxes = 16;
constexpr int64_t fill_blocks = 4'000'000;
constexpr int64_t fill_columns = 1024;
constexpr size_t queued_fills = 16;
constexpr size_t idle_columns = 1024;          // kept decoded by the server with nobody near
constexpr size_t piece_cache_bytes = 32 * mib; // kept encoded by the server

// Text

constexpr size_t name_characters = 24;
constexpr size_t chat_characters = 500;
constexpr size_t sign_lines = 4;
constexpr size_t sign_line_characters = 24;
constexpr size_t asset_name_bytes = 200;
constexpr size_t server_text_bytes = 16 * kib; // a command's answer or a refusal

// Players

constexpr double reach_blocks = 6;
constexpr double edits_per_second = 100;
constexpr double edit_burst = 400;
constexpr double chat_lines_per_second = 4; // commands too
constexpr double chat_burst = 40;
constexpr double view_changes_per_second = 2;
constexpr double view_change_burst = 10;
constexpr size_t inputs_per_message = 32;
constexpr size_t queued_inputs = 6;         // ahead of the clock
constexpr size_t players_per_snapshot = 24; // with the own body, under one datagram

// Survival

constexpr size_t items = 65535;
constexpr size_t recipes = 4096;
constexpr size_t recipe_inputs = 8;
constexpr size_t ingredient_choices = 64;
constexpr size_t stack_items = 64;
constexpr size_t queued_actions = 512; // for each player, behind a dig

// Streaming

constexpr int32_t min_view_blocks = 16;
constexpr int32_t max_view_blocks = 32768;
constexpr int32_t max_detail_blocks = 512; // radius of level 0
constexpr int32_t max_depth_blocks = 256;  // radius in which buried chunks are sent
constexpr size_t keys_per_message = 512;
constexpr size_t loads_per_viewer = 24;
constexpr size_t catalogue_bytes = 16 * mib;
constexpr size_t piece_bytes = 48 * mib;
constexpr size_t piece_part_bytes = 24 * kib;
constexpr size_t edits_per_message = 2048; // a larger change sends the chunk again
constexpr size_t items_per_message = 64;   // players or signs

// The client's core

constexpr size_t open_requests = 4096;
constexpr size_t client_events = 4096; // the oldest are dropped
constexpr size_t unconfirmed_steps = 240;
constexpr size_t client_players = 8192;
constexpr size_t client_columns = 32768;
constexpr size_t client_signs = 262144;
constexpr size_t client_cache_bytes = 96 * mib; // for each world
constexpr size_t client_cache_worlds = 8;
constexpr size_t profiler_samples = 8192;

// The transport

constexpr size_t max_datagram_bytes = 1200;
constexpr size_t message_overhead_bytes = 24; // the most that encryption adds
constexpr size_t max_motion_message_bytes = 1140;
constexpr size_t max_client_message_bytes = 32 * kib;
constexpr size_t max_server_message_bytes = 2 * mib;
constexpr size_t max_control_message_bytes = 2 * kib;
constexpr size_t max_close_text_bytes = 1 * kib;
constexpr size_t max_status_text_bytes = 128;
constexpr size_t max_waiting_bytes_on_server = 256 * kib; // received out of order, for each peer
constexpr size_t max_waiting_bytes_on_client = 16 * mib;
constexpr size_t max_backlog_bytes = 4 * mib; // sent and not acknowledged, for each peer
constexpr size_t max_backlog_messages = 16384;
constexpr size_t min_send_window_bytes = 6 * kib;
constexpr size_t max_send_window_bytes = 128 * kib;
constexpr int socket_buffer_bytes = 4 * mib;     // the system may grant less
constexpr size_t min_unfinished_handshakes = 32; // between these two, as many as max_players
constexpr size_t max_unfinished_handshakes = 512;
constexpr size_t max_early_messages = 8;
constexpr size_t max_waiting_status_queries = 64;
constexpr size_t max_events_per_poll = 8192;
constexpr uint32_t connect_timeout_ms = 6000;
constexpr uint32_t handshake_timeout_ms = 10'000;
constexpr uint32_t goodbye_timeout_ms = 2000;
constexpr uint32_t min_silence_ms = 10'000; // a silent peer is dropped between these two
constexpr uint32_t max_silence_ms = 20'000;

// The store and the server's program

constexpr size_t terrain_store_bytes = 1024 * mib;
constexpr size_t terrain_queue_bytes = 16 * mib;
constexpr size_t idle_store_readers = 8;
constexpr size_t settings_file_bytes = 1 * mib;
constexpr size_t command_line_bytes = 4 * kib;
constexpr size_t control_connections = 16;
constexpr uint32_t max_players_setting = 3500; // ENet has 4095 slots, and handshakes need some

// Bots

constexpr size_t swarm_bots = 3500;

// Terrain and data files

constexpr size_t data_file_bytes = 1 * mib;
constexpr size_t data_list_items = 16384;
constexpr size_t data_name_bytes = 64;
constexpr size_t toml_key_parts = 16;
constexpr size_t terrain_features = 256;
constexpr size_t terrain_list_items = 64;
constexpr int map_side_pixels = 8192;
constexpr int64_t pregen_columns = 1'000'000;

// Meshing and the scene

constexpr size_t model_faces = 524288;         // of all distinct models
constexpr size_t tints = 4096;                 // as many as a quad can name
constexpr size_t mesh_jobs = 384;              // columns that are being meshed or are waiting for their upload
constexpr size_t spare_meshes = 64;            // buffers kept for reuse
constexpr size_t spare_mesh_bytes = 128 * kib; // a larger buffer is not kept
constexpr size_t upload_bytes_per_frame = 2 * mib;

// Rendering

constexpr size_t quad_pool_bytes = 1024 * mib; // or less, where the driver's buffer textures are smaller
constexpr size_t texture_layers = 2048;        // likewise
constexpr size_t texture_file_bytes = 1 * mib;
constexpr int texture_side = 256;
constexpr size_t shader_file_bytes = 256 * kib;
constexpr size_t font_file_bytes = 16 * mib;
constexpr size_t drawn_dig_bursts = 64;
constexpr size_t drawn_signs = 64;
constexpr size_t debug_lines = 200'000;

// The game's program

constexpr size_t input_events = 4096; // the rest wait in the system's queue
constexpr size_t chat_log_lines = 200;
constexpr size_t name_tags = 64;
constexpr size_t picker_blocks = 2048;
constexpr size_t address_characters = 260;
constexpr size_t world_name_bytes = 100;
constexpr int map_picture_width = 2048;
constexpr size_t client_settings_bytes = 64 * kib;

} // namespace farvox::limits
