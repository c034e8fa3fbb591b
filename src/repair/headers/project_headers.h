// What the project holds beside the files that the compiler read. Before cudacc supplies a header or a name,
// it looks for one of the project's that the author may have meant.
//
// These are searched, nearest first, up to 4,000 folders and 20,000 files:
// - the checkout that holds the source; without one, its folder, or the one above a folder such as src/
// - the working folder, and the folders of the command's sources and of the project's headers that were read
// - each header folder of the command or of CPATH that is not the system's
// - include/, inc/ and common/, up to three levels above the source
// Without a checkout, so are the folders beside the source's and beside the working folder, up to 400 folders
// and 4,000 files, unless they are checkouts themselves.
#pragma once

#include "repair/compile_evidence.h"

namespace cudacc {

// The sources and headers in those places, as absolute paths.
Strings code_around(const TranslationUnit& unit, const CompileEvidence& evidence);

// The files that the #include could mean, ignoring case and the direction of slashes. Where the command
// asks for the SDK's header, another program's copy is not among them.
Strings copies_in_project(const Diagnostic& error, const CompileEvidence& evidence);

// The header folders that the user chose, and not those that a repair has added.
Strings header_folders_of_call(const CompileContext& context);

// The git submodules that have not been checked out, and that the missing header can belong to.
Strings empty_submodules(const Diagnostic& error, const CompileContext& context);

// Whether the file is a C, C++ or CUDA source.
bool is_c_family_source(std::string_view path);

bool defines_main(const std::string& path, System& system);

} // namespace cudacc
