// Works out the light in and around one chunk of level 0.
#pragma once

#include "client/mesh/light_field.hpp"
#include "client/mesh/neighbourhood.hpp"

#include <memory>

namespace farvox::client {

// The result is a pure function of the cells and records within light_reach, so it cannot depend on the order in which
// they arrived or changed. Large, and meant to be reused. It keeps to the instruction set that it was made with.
class LightFlood {
public:
    // What each instruction set implements.
    class Form {
    public:
        virtual ~Form() = default;
        virtual void flood(const Neighbourhood& around, const LightTable& table, SliceRange wanted,
                           LightField& field) = 0;
        virtual void find_steps(SliceRange wanted, ChunkLight& light) = 0;
    };

    LightFlood();

    // The other slices of `field` mean nothing afterwards.
    void light(const Neighbourhood& around, const MeshTables& tables, LightField& field, SliceRange wanted = {}) {
        form_->flood(around, tables.light_table(), wanted, field);
    }

    void light(const Neighbourhood& around, const MeshTables& tables, ChunkLight& all, SliceRange wanted) {
        light(around, tables, all.field, wanted);
        form_->find_steps(wanted, all);
    }

private:
    std::unique_ptr<Form> form_;
};

} // namespace farvox::client
