#include "binary/debug_info.h"

#include "binary/declaration_probe.h"
#include "binary/llvm.h"
#include "binary/object_file.h"
#include "util/text.h"

#include <llvm/DebugInfo/DWARF/DWARFContext.h>
#include <llvm/Object/ObjectFile.h>
#include <map>
#include <set>

namespace cudacc {
namespace {

using namespace llvm::dwarf;
using llvm::DWARFDie;

// These bound the work on damaged information, in which a type may contain itself.
constexpr int k_most_levels = 64;
constexpr int k_most_types = 20000;
constexpr int k_most_aliases = 64;

DWARFDie type_of(const DWARFDie& die) {
    const auto type = die.findRecursively(DW_AT_type);
    return type ? die.getAttributeValueAsReferencedDie(*type) : DWARFDie();
}

std::string name_of(const DWARFDie& die) {
    const char* name = die.getShortName();
    return name ? name : "";
}

bool is_alias(const DWARFDie& type) {
    return is_one_of(type.getTag(), DW_TAG_typedef, DW_TAG_const_type, DW_TAG_volatile_type,
                     DW_TAG_restrict_type, DW_TAG_atomic_type);
}

DWARFDie without_aliases(DWARFDie type) {
    for (int i = 0; type && is_alias(type) && i < k_most_aliases; i++)
        type = type_of(type);
    return type;
}

uint64_t language_of_unit(const DWARFDie& die) {
    return toUnsigned(die.getDwarfUnit()->getUnitDIE().find(DW_AT_language), 0);
}

bool is_old_style(const DWARFDie& function) {
    return is_one_of(language_of_unit(function), DW_LANG_C89, DW_LANG_C, DW_LANG_C99, DW_LANG_C11) &&
           !function.findRecursively(DW_AT_prototyped);
}

void promote(TypeShape& parameter) {
    if (parameter.kind == TypeShape::floating && parameter.size < sizeof(double))
        parameter = {.kind = TypeShape::floating, .size = sizeof(double), .spelling = "double"};
    if (parameter.kind == TypeShape::integer && parameter.size < sizeof(int))
        parameter = {.kind = TypeShape::integer, .size = sizeof(int), .spelling = "int"};
}

TypeShape function_shape(const DWARFDie& function, const std::function<TypeShape(DWARFDie)>& read) {
    TypeShape shape{TypeShape::function, 0, {read(type_of(function))}};
    Strings parameters;
    for (const DWARFDie& child : function.children()) {
        if (child.getTag() == DW_TAG_formal_parameter) {
            shape.parts.push_back(read(type_of(child)));
            parameters.push_back(shape.parts.back().spelling);
        }
        shape.variadic |= child.getTag() == DW_TAG_unspecified_parameters;
    }
    // An old-style definition, "f(x) float x; {", receives a double.
    if (is_old_style(function))
        for (size_t i = 1; i < shape.parts.size(); i++)
            promote(shape.parts[i]);
    // C's "void f();" says nothing of the parameters.
    if (shape.variadic && parameters.empty())
        return {};
    if (shape.variadic)
        parameters.emplace_back("...");
    shape.spelling = fmt::format("{} ({})", shape.parts[0].spelling, join(parameters, ", "));
    return shape;
}

bool copies_itself(const DWARFDie& record, const DWARFDie& method) {
    const std::string name = name_of(method);
    if (method.find(DW_AT_artificial) || toUnsigned(method.find(DW_AT_defaulted), 0) == DW_DEFAULTED_in_class)
        return false;
    const auto takes_reference_to_record = [&](const DWARFDie& parameter) {
        const DWARFDie type = type_of(parameter);
        return type && type.getTag() == DW_TAG_reference_type &&
               name_of(without_aliases(type_of(type))) == name;
    };
    return name.starts_with('~') || method.find(DW_AT_virtuality) ||
           (name == name_of(record) && llvm::any_of(method.children(), takes_reference_to_record));
}

// All that an incomplete type has.
TypeShape name_and_size(const DWARFDie& type) {
    return {.size = toUnsigned(type.find(DW_AT_byte_size), 0), .spelling = name_of(type)};
}

TypeShape number_shape(const DWARFDie& type) {
    TypeShape shape = name_and_size(type);
    const uint64_t encoding = toUnsigned(type.find(DW_AT_encoding), 0);
    if (encoding == DW_ATE_complex_float)
        return complex_shape(shape.size, shape.spelling);
    if (encoding == DW_ATE_float) {
        shape.kind = TypeShape::floating;
        return shape;
    }
    shape.kind = TypeShape::integer;
    shape.is_signed = is_one_of(encoding, DW_ATE_signed, DW_ATE_signed_char);
    return shape;
}

TypeShape enumeration_shape(const DWARFDie& type) {
    TypeShape shape = name_and_size(type);
    shape.kind = TypeShape::integer;
    for (const DWARFDie& child : type.children())
        if (const auto value = child.find(DW_AT_const_value))
            shape.enumerators.push_back({name_of(child), value->getRawUValue()});
    return shape;
}

// clang gives a count and gcc the last index. For a variable length, each gives an expression.
uint64_t length_of(const DWARFDie& range) {
    if (const auto last = toUnsigned(range.find(DW_AT_upper_bound)))
        return *last + 1;
    return toUnsigned(range.find(DW_AT_count), 0);
}

// Reads one type with all that it leads to. Types refer to themselves, so behind a second pointer a record is
// read only the first time that it is met.
class ShapeReader {
public:
    struct Depth {
        int levels;
        int pointers;
    };

    TypeShape read(DWARFDie type, Depth depth);

private:
    TypeShape pointer_shape(const DWARFDie& pointer, Depth depth);
    TypeShape array_shape(const DWARFDie& array, Depth depth);
    TypeShape member_shape(const DWARFDie& member, Depth depth);
    TypeShape record_shape(const DWARFDie& record, Depth depth);

    std::set<uint64_t> m_records_met;
    int m_types_read = 0;
};

TypeShape ShapeReader::pointer_shape(const DWARFDie& pointer, Depth depth) {
    depth.pointers++;
    TypeShape shape{TypeShape::pointer};
    shape.parts.push_back(read(type_of(pointer), depth));
    shape.spelling = shape.parts[0].spelling + (pointer.getTag() == DW_TAG_pointer_type ? "*" : "&");
    return shape;
}

TypeShape ShapeReader::array_shape(const DWARFDie& array, Depth depth) {
    TypeShape shape = read(type_of(array), depth);
    std::vector<uint64_t> lengths;
    for (const DWARFDie& child : array.children())
        if (child.getTag() == DW_TAG_subrange_type)
            lengths.push_back(length_of(child));
    for (const uint64_t length : lengths)
        if (length > 0)
            shape.spelling += fmt::format("[{}]", length);
    shape.lengths.insert(shape.lengths.begin(), lengths.begin(), lengths.end());
    return shape;
}

TypeShape ShapeReader::member_shape(const DWARFDie& member, Depth depth) {
    TypeShape shape = read(type_of(member), depth);
    // gcc and clang give the pointer to the vtable different names.
    if (!member.find(DW_AT_artificial))
        shape.field = name_of(member);
    shape.bits = toUnsigned(member.find(DW_AT_bit_size), 0);
    if (shape.bits == 0)
        shape.offset = toUnsigned(member.find(DW_AT_data_member_location), 0);
    return shape;
}

TypeShape ShapeReader::record_shape(const DWARFDie& record, Depth depth) {
    TypeShape shape = name_and_size(record);
    const bool is_new = m_records_met.insert(record.getOffset()).second;
    if (record.find(DW_AT_declaration) || (!is_new && depth.pointers > 1))
        return shape;
    shape.kind = TypeShape::record;
    for (const DWARFDie& child : record.children()) {
        const bool is_part = child.getTag() == DW_TAG_member || child.getTag() == DW_TAG_inheritance;
        if (is_part && !child.find(DW_AT_declaration)) {
            shape.parts.push_back(member_shape(child, depth));
            shape.has_own_copying |= shape.parts.back().has_own_copying;
        }
        shape.has_own_copying |= child.getTag() == DW_TAG_subprogram && copies_itself(record, child);
    }
    // libstdc++'s std::complex wraps C's type.
    if (shape.parts.size() == 1 && shape.parts[0].field == "_M_value" &&
        shape.spelling.starts_with("complex<"))
        return complex_shape(shape.size, shape.spelling);
    return shape;
}

TypeShape ShapeReader::read(DWARFDie type, Depth depth) {
    type = without_aliases(type);
    if (!type)
        return {.kind = TypeShape::nothing, .spelling = "void"};
    depth.levels++;
    m_types_read++;
    if (depth.levels > k_most_levels || m_types_read > k_most_types)
        return name_and_size(type);
    switch (type.getTag()) {
    case DW_TAG_base_type:
        return number_shape(type);
    case DW_TAG_enumeration_type:
        return enumeration_shape(type);
    case DW_TAG_pointer_type:
    case DW_TAG_reference_type:
    case DW_TAG_rvalue_reference_type:
        return pointer_shape(type, depth);
    case DW_TAG_array_type:
        return array_shape(type, depth);
    case DW_TAG_structure_type:
    case DW_TAG_class_type:
    case DW_TAG_union_type:
        return record_shape(type, depth);
    case DW_TAG_subroutine_type:
        return function_shape(type, [&](DWARFDie part) { return read(part, depth); });
    default:
        return name_and_size(type);
    }
}

TypeShape shape_of(DWARFDie type) {
    return ShapeReader().read(type, {});
}

// Null unless the entry describes something that the linker sees.
const char* symbol_of(const DWARFDie& die) {
    if (!is_one_of(die.getTag(), DW_TAG_subprogram, DW_TAG_variable) || !die.find(DW_AT_external))
        return nullptr;
    if (const char* mangled = die.getLinkageName())
        return mangled;
    return die.getShortName();
}

bool is_cxx(const DWARFDie& die) {
    return isCPlusPlus(static_cast<SourceLanguage>(language_of_unit(die)));
}

// gfortran describes a parameter that is passed by address as if it were passed by value.
bool is_in_fortran(const DWARFDie& die) {
    return is_one_of(language_of_unit(die), DW_LANG_Fortran77, DW_LANG_Fortran90, DW_LANG_Fortran95,
                     DW_LANG_Fortran03, DW_LANG_Fortran08);
}

// Otherwise the unit was compiled with -g1, or uses no type at all.
bool describes_types(const DWARFDie& die) {
    return llvm::any_of(die.getDwarfUnit()->getUnitDIE().children(),
                        [](const DWARFDie& child) { return child.getTag() == DW_TAG_base_type; });
}

// C++ has no mark for the prototype of void f(). With -g1, a function is named without its types.
bool has_types(const DWARFDie& function) {
    const auto is_parameter = [](const DWARFDie& child) { return child.getTag() == DW_TAG_formal_parameter; };
    if (is_in_fortran(function) || (is_old_style(function) && function.find(DW_AT_declaration)))
        return false;
    return function.find(DW_AT_prototyped) || type_of(function) ||
           llvm::any_of(function.children(), is_parameter) || (is_cxx(function) && describes_types(function));
}

} // namespace

TypeShape complex_shape(uint64_t size, const std::string& spelling) {
    const TypeShape real{.kind = TypeShape::floating, .size = size / 2};
    const TypeShape imaginary{.kind = TypeShape::floating, .size = size / 2, .offset = size / 2};
    return {.kind = TypeShape::record, .size = size, .parts = {real, imaginary}, .spelling = spelling};
}

struct DebugInfo::Index {
    std::unique_ptr<llvm::object::ObjectFile> file;
    std::unique_ptr<llvm::DWARFContext> context;
    std::multimap<std::string_view, DWARFDie> entries;

    // The type of the symbol, if a probe points to it.
    DWARFDie probed_type(std::string_view symbol) const {
        const auto probe = entries.find(std::string(k_declaration_probe).append(symbol));
        if (probe == entries.end())
            return {};
        const DWARFDie pointer = type_of(probe->second);
        return pointer ? without_aliases(type_of(pointer)) : DWARFDie();
    }
};

DebugInfo::DebugInfo(std::string_view elf) : m_index(std::make_unique<Index>()) {
    if (section_of(elf, ".debug_info").empty())
        return;
    m_index->file = checked(llvm::object::ObjectFile::createELFObjectFile(buffer_of(elf)));
    const auto ignore = [](llvm::Error error) { llvm::consumeError(std::move(error)); };
    m_index->context = llvm::DWARFContext::create(
        *m_index->file, llvm::DWARFContext::ProcessDebugRelocations::Process, nullptr, "", ignore, ignore);
    for (const auto& unit : m_index->context->compile_units()) {
        m_producer = toString(unit->getUnitDIE().find(DW_AT_producer), "");
        for (const auto& entry : unit->dies()) {
            const DWARFDie die(unit.get(), &entry);
            if (const char* name = symbol_of(die))
                m_index->entries.emplace(name, die);
        }
    }
}

DebugInfo::~DebugInfo() = default;

bool DebugInfo::mentions(std::string_view symbol) const {
    return m_index->entries.contains(symbol) || m_index->probed_type(symbol).isValid();
}

std::optional<TypeShape> DebugInfo::function(std::string_view symbol) const {
    if (const DWARFDie type = m_index->probed_type(symbol))
        if (TypeShape shape = shape_of(type); shape.kind == TypeShape::function)
            return shape;
    std::optional<TypeShape> declared;
    for (auto [entry, end] = m_index->entries.equal_range(symbol); entry != end; ++entry) {
        const DWARFDie& die = entry->second;
        if (die.getTag() != DW_TAG_subprogram || !has_types(die))
            continue;
        TypeShape shape = function_shape(die, shape_of);
        if (shape.kind != TypeShape::function)
            continue;
        // Another unit of a shared library may have declared it wrongly.
        if (!die.find(DW_AT_declaration))
            return shape;
        if (!declared)
            declared = std::move(shape);
    }
    return declared;
}

std::optional<TypeShape> DebugInfo::variable(std::string_view symbol) const {
    if (const DWARFDie type = m_index->probed_type(symbol); type && type.getTag() != DW_TAG_subroutine_type)
        return shape_of(type);
    for (auto [entry, end] = m_index->entries.equal_range(symbol); entry != end; ++entry)
        if (entry->second.getTag() == DW_TAG_variable)
            return shape_of(type_of(entry->second));
    return std::nullopt;
}

} // namespace cudacc
