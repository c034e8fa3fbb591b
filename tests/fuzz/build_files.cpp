// Each reader of build files gets the same bytes. Every word must lie where it says, and removing any must
// give a diff.
#include "buildfile/cmake_file.h"
#include "buildfile/python_file.h"
#include "buildfile/shell_words.h"
#include "finding/diff.h"
#include "fuzz.h"
#include "wrap/patch/propose/statement_edits.h"

#include <cstdlib>

namespace {

using namespace cudacc;

void check_words(const std::vector<Word>& words, std::string_view text) {
    for (const Word& word : words)
        if (text.substr(word.span.offset, word.span.length) != word.written)
            std::abort();
}

void remove_words(const BuildFile& file, Span statement) {
    std::vector<Span> places = places_of_numbers(file, statement);
    append(places, places_of_words(file, statement, {"-a", "b"}, Variables::fit));
    const Edits edits = edits_for(file, statement, mapped(places, [](Span place) {
                                      return Splice{place, ""};
                                  }));
    unified_diff("file", file.text, splices_for(file.text, edits));
}

} // namespace

void read_untrusted(std::string_view bytes) {
    for (const ShellCommand& command : shell_commands(bytes))
        check_words(command.words, bytes);
    for (const CMakeCommand& command : read_cmake_commands("file", bytes))
        check_words(command.words, bytes);
    PythonFile("file", {bytes}).calls_of("*");
    for (const Syntax syntax : {Syntax::make, Syntax::shell, Syntax::cmake, Syntax::python}) {
        const BuildFile file("file", syntax, bytes);
        if (!file.statements.empty())
            remove_words(file, file.statements[0]);
    }
}
