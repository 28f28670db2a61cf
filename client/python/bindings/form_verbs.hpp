// The verbs for forms, the HUD and markers, bound for Python. Their records are in farvox/forms.py.
#pragma once

#include "client/python/casters.hpp"

namespace farvox::bot {

template <typename... Fields>
pybind11::object form_record(const char* type, const Fields&... fields) {
    return pybind11::module_::import("farvox.forms").attr(type)(fields...);
}

template <typename Value, typename Convert>
pybind11::tuple tuple_of(const std::vector<Value>& values, const Convert& convert) {
    pybind11::list all;
    for (const Value& value : values) {
        all.append(convert(value));
    }
    return {all};
}

inline pybind11::object widget_record(const Widget& widget) {
    const auto slot_record = [](const FormSlot& slot) {
        return form_record("FormSlot", slot.number, slot.item, slot.amount);
    };
    const WidgetValue::variant& value = widget.value;
    return form_record("Widget", widget.type, widget.id, widget.text, widget.detail, value, widget.min, widget.max,
                       widget.step, widget.disabled, widget.item, widget.amount, tuple_of(widget.slots, slot_record),
                       tuple_of(widget.children, widget_record));
}

inline pybind11::object open_form_record(const std::optional<Form>& form) {
    return form ? form_record("Form", form->name, form->title, tuple_of(form->widgets, widget_record), form->version)
                : pybind11::none();
}

// A bool comes before a number, which would take it for 1.
using GivenFormValues = std::map<std::string, std::variant<bool, int64_t, double, std::string>>;

inline std::string press_in_python(Bot& bot, const std::string& id, const std::optional<GivenFormValues>& given,
                                   const pybind11::object& seen) {
    FormValues values;
    for (const auto& [input, value] : given.value_or(GivenFormValues())) {
        const auto convert = []<typename T>(const T& plain) {
            return WidgetValue(static_cast<std::conditional_t<std::is_same_v<T, int64_t>, double, T>>(plain));
        };
        values[input] = std::visit(convert, value);
    }
    const auto form =
        seen.is_none() ? std::nullopt : std::optional(Form{.version = seen.attr("version").cast<uint64_t>()});
    const pybind11::gil_scoped_release released;
    return bot.press(id, values, form);
}

inline void bind_forms(pybind11::class_<Bot>& bot) {
    const auto wait_for_form = [](Bot& self, const std::string& name, Timeout timeout) {
        std::optional<pybind11::gil_scoped_release> released(std::in_place);
        const Form form = self.wait_for_form(name, timeout);
        released.reset();
        return open_form_record(form);
    };
    const auto hud = [](const Bot& self) {
        const auto row_record = [](const HudRow& row) { return pybind11::make_tuple(row.text, row.value); };
        pybind11::dict all;
        for (const HudElement& shown : self.hud()) {
            all[pybind11::str(shown.name)] = form_record("HudElement", shown.area, shown.text, shown.value, shown.bar,
                                                         tuple_of(shown.rows, row_record));
        }
        return all;
    };
    const auto markers = [](const Bot& self) {
        pybind11::dict all;
        for (const Marker& shown : self.markers()) {
            all[pybind11::str(shown.name)] = form_record("Marker", shown.label, shown.position);
        }
        return all;
    };
    bot.def_property_readonly("form", [](const Bot& self) { return open_form_record(self.form()); })
        .def_property_readonly("hud", hud)
        .def_property_readonly("markers", markers)
        .def("wait_for_form", wait_for_form)
        .def("press", press_in_python)
        .def("close_form", &Bot::close_form)
        .def("move_items", &Bot::move_items, WithoutGil());
}

} // namespace farvox::bot
