// The bounds on forms, the HUD and markers, which both sides check.
#pragma once

#include "common/base/limits.hpp"

namespace farvox::limits {

constexpr size_t form_widgets = 2048; // options too
constexpr size_t form_depth = 12;
constexpr size_t form_text_bytes = 64 * kib; // of all widgets together
constexpr size_t form_line_bytes = 400;      // of a title, a label, or a text on the HUD or a marker
constexpr size_t widget_id_bytes = 64;
constexpr size_t widget_lines = 24;
constexpr size_t widget_columns = 16;
constexpr double widget_number = 1'000'000'000;

// These two keep an answer within one message.
constexpr size_t form_inputs = 64;
constexpr size_t form_field_characters = 4096; // of all fields together

constexpr double form_answers_per_second = 20;
constexpr double form_answer_burst = 40;

constexpr size_t hud_rows = 24;
constexpr uint16_t reveal_blocks = 4096;       // around a marker
constexpr size_t hud_changes_per_message = 64; // elements or markers

} // namespace farvox::limits
