#include "source/nvcc_temporaries.h"

#include "util/lists.h"
#include "util/pattern.h"

namespace cudacc {
namespace {

// tmpxft_PID_N-_a.o for tmpxft_PID_N-11_a.o; "" for any other name.
std::string without_step(const std::string& name) {
    if (!name.starts_with("tmpxft_"))
        return "";
    static const Regex temporary("^(tmpxft_[0-9a-f]+_[0-9a-f]+-)[0-9]+(_.*)");
    const std::optional<Strings> parts = temporary.search(name);
    if (!parts)
        return "";
    return (*parts)[1] + (*parts)[2];
}

} // namespace

std::optional<std::string> temporary_beside(const std::string& object, std::string_view ending,
                                            System& system) {
    const std::string wanted = without_step(stem_of(object).append(ending));
    if (wanted.empty())
        return std::nullopt;
    const Strings found = filtered(system.list_folder(folder_of(object)),
                                   [&](const std::string& name) { return without_step(name) == wanted; });
    // A second one was left by a killed nvcc with the same PID.
    if (found.size() != 1)
        return std::nullopt;
    return in_folder(folder_of(object), found[0]);
}

std::string copy_in_scratch(const std::string& temporary, const std::string& scratch) {
    const std::string name = file_name(temporary);
    return in_folder(scratch, "host" + name.substr(std::min(name.find('-'), name.size())));
}

// The text that cudafe++ writes has the macros, the forced headers and the edits already.
Compilation for_host_code(const Compilation& whole, const std::string& copy) {
    CommandLine command = whole.command();
    std::erase_if(command.arguments, [](const Argument& argument) {
        return argument.option == Option::define || is_one_of(argument.words[0], "-include", "--pre-include");
    });
    return {.compiler = whole.compiler,
            .launcher = "",
            .dialect = Dialect::nvcc,
            .options = command.words(),
            .language = "",
            .source = copy,
            .folder = whole.folder};
}

} // namespace cudacc
