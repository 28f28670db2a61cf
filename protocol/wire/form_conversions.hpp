// Between generated and plain types, for forms, the HUD, markers, beams and borders. Private to this module.
#pragma once

#include "protocol/schema/beams_generated.h"
#include "protocol/schema/borders_generated.h"
#include "protocol/schema/forms_generated.h"
#include "protocol/wire/beam_messages.hpp"
#include "protocol/wire/border_messages.hpp"
#include "protocol/wire/conversions.hpp"
#include "protocol/wire/form_messages.hpp"

namespace farvox::wire {

flatbuffers::Offset<fb::Form> write_form(Builder& builder, const Form& form);
Form read_form(const fb::Form& wired, Checker& check);

flatbuffers::Offset<fb::AnswerForm> write_form_answer(Builder& builder, const message::AnswerForm& answer);
message::AnswerForm read_form_answer(const fb::AnswerForm& wired, Checker& check);

flatbuffers::Offset<fb::Beams> write_beams(Builder& builder, const message::Beams& beams);
message::Beams read_beams(const fb::Beams& wired, Checker& check);

flatbuffers::Offset<fb::Borders> write_borders(Builder& builder, const message::Borders& borders);
message::Borders read_borders(const fb::Borders& wired, Checker& check);

flatbuffers::Offset<fb::Hud> write_hud(Builder& builder, const message::Hud& hud);
message::Hud read_hud(const fb::Hud& wired, Checker& check);

flatbuffers::Offset<fb::Markers> write_markers(Builder& builder, const message::Markers& markers);
message::Markers read_markers(const fb::Markers& wired, Checker& check);

} // namespace farvox::wire
