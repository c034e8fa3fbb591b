#include "binary/layouts.h"

#include "binary/hash.h"
#include "binary/llvm.h"
#include "util/error.h"
#include "util/text.h"

#include <llvm/DebugInfo/DWARF/DWARFContext.h>
#include <llvm/Object/ObjectFile.h>

namespace cudacc {
namespace {

using namespace llvm::dwarf;
using llvm::DWARFDie;

bool is_record(const DWARFDie& die) {
    return is_one_of(die.getTag(), DW_TAG_structure_type, DW_TAG_class_type, DW_TAG_union_type);
}

// The attribute's number, bytes or text; "" if it is absent.
std::string value_of(const DWARFDie& die, Attribute attribute) {
    const auto value = die.find(attribute);
    if (!value)
        return "";
    if (const auto bytes = value->getAsBlock())
        return {bytes->begin(), bytes->end()};
    if (const auto text = toString(value))
        return *text;
    return std::to_string(value->getRawUValue());
}

class LayoutReader {
public:
    Layouts layouts;

    void read_scope(const DWARFDie& scope, const std::string& prefix) {
        for (const DWARFDie& die : scope.children()) {
            const char* name = die.getShortName();
            if (die.getTag() == DW_TAG_namespace || is_record(die))
                read_scope(die, fmt::format("{}{}::", prefix, name ? name : ""));
            if (!name || die.getTag() == DW_TAG_namespace || (is_record(die) && die.find(DW_AT_declaration)))
                continue;
            // Overloads share their short name, and a class may share its name with a function.
            if (die.getTag() != DW_TAG_subprogram)
                layouts[prefix + name] = layout_of(die);
            else if (const char* linkage_name = die.getLinkageName())
                layouts[linkage_name] = layout_of(type_of(die));
            else
                layouts[prefix + name + "()"] = layout_of(die);
        }
    }

private:
    static DWARFDie type_of(const DWARFDie& die) { return die.getAttributeValueAsReferencedDie(DW_AT_type); }

    // Of its own part in a class: a member, a base or a slot of the vtable. Or of an array or enumeration.
    static bool is_part(const DWARFDie& die) {
        if (die.getTag() == DW_TAG_member)
            return !die.find(DW_AT_declaration);
        return die.find(DW_AT_vtable_elem_location) ||
               is_one_of(die.getTag(), DW_TAG_inheritance, DW_TAG_subrange_type, DW_TAG_enumerator,
                         DW_TAG_formal_parameter);
    }

    uint64_t layout_of(const DWARFDie& die) {
        if (!die)
            return 0;
        // A type that points to itself meets this first value.
        const auto [known, is_new] = m_known.try_emplace(die.getOffset(), 0);
        if (!is_new)
            return known->second;

        std::string text;
        for (const Attribute attribute :
             {DW_AT_byte_size, DW_AT_bit_size, DW_AT_alignment, DW_AT_encoding, DW_AT_data_member_location,
              DW_AT_data_bit_offset, DW_AT_upper_bound, DW_AT_count, DW_AT_const_value,
              DW_AT_vtable_elem_location})
            text += value_of(die, attribute) + ",";
        // Two members of one type may trade places.
        const char* name = die.getShortName();
        if (name && is_part(die) && die.getTag() != DW_TAG_formal_parameter)
            text += name;
        // A class has an entry of its own, so a pointer need not describe it.
        const DWARFDie type = type_of(die);
        const bool is_address = is_one_of(die.getTag(), DW_TAG_pointer_type, DW_TAG_reference_type);
        if (!is_address || (type && type.getTag() == DW_TAG_base_type))
            text += fmt::format("({})", layout_of(type));
        for (const DWARFDie& child : die.children())
            if (is_part(child))
                text += fmt::format("[{}]", layout_of(child));
        return known->second = hash_of(text);
    }

    std::map<uint64_t, uint64_t> m_known;
};

} // namespace

Layouts read_layouts(std::string_view elf) {
    const auto file = checked(llvm::object::ObjectFile::createELFObjectFile(buffer_of(elf)));
    const auto ignore = [](llvm::Error error) { llvm::consumeError(std::move(error)); };
    const auto context = llvm::DWARFContext::create(
        *file, llvm::DWARFContext::ProcessDebugRelocations::Process, nullptr, "", ignore, ignore);
    LayoutReader reader;
    for (const auto& unit : context->compile_units()) {
        const DWARFDie top = unit->getUnitDIE(false);
        if (!top)
            throw Error("its debug information is damaged");
        reader.read_scope(top, "");
    }
    return reader.layouts;
}

} // namespace cudacc
