// Between the generated and the plain types of the building tools' messages. Private to this module.
#pragma once

#include "protocol/schema/tools_generated.h"
#include "protocol/wire/conversions.hpp"

namespace farvox::wire {

flatbuffers::Offset<fb::UseTool> write_tool(Builder& builder, const message::UseTool& use);
message::UseTool read_tool(const fb::UseTool& use, Checker& check);

flatbuffers::Offset<fb::BlueprintPart> write_blueprint_part(Builder& builder, const message::BlueprintPart& part);
message::BlueprintPart read_blueprint_part(const fb::BlueprintPart& part, Checker& check);

flatbuffers::Offset<fb::ToolReport> write_tool_report(Builder& builder, const ToolReport& report);
ToolReport read_tool_report(const fb::ToolReport& report, Checker& check);

flatbuffers::Offset<fb::WantTranslation> write_translation_wish(Builder& builder, const message::WantTranslation& want);
message::WantTranslation read_translation_wish(const fb::WantTranslation& want, Checker& check);

flatbuffers::Offset<fb::Translations> write_translations(Builder& builder, const message::Translations& answer);
message::Translations read_translations(const fb::Translations& answer, Checker& check);

} // namespace farvox::wire
