// A cubin is an ELF file of machine code for a GPU.
#pragma once

#include "binary/object_file.h"
#include "toolchain/cuda_version.h"

namespace cudacc {

bool is_cubin(std::string_view bytes);

// The toolkit that wrote it, if it says.
CudaVersion maker_of_cubin(std::string_view bytes);

struct CubinSymbol {
    enum Memory : uint8_t { global = 0x20, managed = 0x24, constant = 0x80 };

    std::string name;
    Binding binding = Binding::global;
    bool is_defined = false;
    bool is_function = false;
    // Of a variable. Shared memory has a value that is not listed.
    Memory memory = {};
    uint64_t size = 0;
};

// The symbols whose addresses a function or a variable holds, in the order of their places in it.
std::vector<CubinSymbol> symbols_used_by(const std::string& name, const ObjectFile& cubin);

// Whether two relocatable cubins do the same under that name: the same code or value, and likewise in all
// that it uses of each cubin's own.
bool defines_alike(const std::string& name, const ObjectFile& first, const ObjectFile& second);

} // namespace cudacc
