// The bounds on kinds of entity and their models, and on what a client is told of entities.
#pragma once

#include "common/base/limits.hpp"

namespace farvox::limits {

constexpr size_t entity_kinds = 1024;
constexpr int entity_size_blocks = 8; // of a body, in width and in height

constexpr size_t model_parts = 128;
constexpr size_t part_boxes = 32;
constexpr size_t model_animations = 32;
constexpr size_t animation_channels = 128;
constexpr size_t channel_keyframes = 64;
constexpr size_t model_options = 32;
constexpr size_t model_coats = 32;
constexpr size_t coat_colours = 8;
constexpr size_t model_triangles = 8192;
constexpr size_t model_keyframes = 65536; // of all its tracks together
constexpr float model_number = 4096;      // any length, angle or scale in a model
constexpr float least_look_scale = 0.25F;
constexpr float most_look_scale = 4;

constexpr int entity_health = 10'000;
constexpr size_t creature_loot = 16;
constexpr size_t name_tag_characters = 40;

constexpr size_t known_entities = 1024; // for each client: half of them drops, and half all other kinds
constexpr size_t shown_corpses = 64;
constexpr size_t entities_per_message = 64;
constexpr size_t moves_per_message = 60; // under one datagram

} // namespace farvox::limits
