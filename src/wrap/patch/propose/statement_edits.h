// Finding words in a statement of a build file, and changing them in the style of their surroundings.
#pragma once

#include "wrap/patch/build.h"

namespace cudacc {

// Whether sm_$(SM) counts as a place of sm_35.
enum class Variables { differ, fit };
using Spelling = std::function<std::string(const std::string&)>;

// Quotes, commas and line breaks may stand between the words, as in '-gencode', 'arch=...'.
std::vector<Span> places_of_words(const BuildFile& file, Span statement, const Strings& words,
                                  Variables variables);
// Not as part of a longer name, number or path. A folder may be followed by more.
std::vector<Span> places_of_value(const BuildFile& file, Span statement, const std::string& value);
// Each word that has a digit.
std::vector<Span> places_of_numbers(const BuildFile& file, Span statement);

// The text for that place of the old words. Where only numbers change, quotes and all else stay.
std::string words_in_place_of(const BuildFile& file, Span place, const Strings& old_words,
                              const Strings& words);
// With a path inside the project written so that it holds on any machine. `folder` is the command's.
std::string word_for_file(const std::string& word, const BuildFile& file, const std::string& folder,
                          const Project& project);

// A removal takes a separator with it, and the whole statement if that is left with nothing to say.
Edits edits_for(const BuildFile& file, Span statement, Splices rewrites);
// With its comment and its newline.
Span lines_of(const BuildFile& file, Span statement);

// "" if the statement is no assignment.
std::string assigned_variable(const BuildFile& file, Span statement);
// The statement sets or feeds an exported variable that a script may read. No list of commands shows what
// that does.
bool is_read_by_scripts(const BuildFile& file, Span statement, const Build& build);

} // namespace cudacc
