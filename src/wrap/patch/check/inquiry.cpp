#include "wrap/patch/check/inquiry.h"

#include "util/files.h"

namespace cudacc {
namespace {

constexpr int k_seconds_for_questions = 120;

} // namespace

const BuildGraph& Inquiry::answer_for(const Edits& edits) {
    const FileTexts texts = texts_after(edits, build.project);
    if (m_answers.contains(texts))
        return m_answers.at(texts);
    if (m_failures.contains(texts))
        throw Unanswered(m_failures.at(texts));
    if (m_time_spent > k_seconds_for_questions * 1'000'000'000LL)
        throw Unanswered(fmt::format("the questions to {} would take more than {} s", build.tool,
                                     k_seconds_for_questions));
    const int64_t start = current_time();
    try {
        m_answers[texts] = build.ask(texts);
    } catch (const std::exception& error) {
        m_failures[texts] = error.what();
    }
    m_time_spent += current_time() - start;
    return answer_for(edits);
}

Effects Inquiry::effects_in(const BuildGraph& after, GraphComparison& comparison,
                            const std::string& edited_file) {
    Effects effects = comparison.effects_in(after);
    if (!effects.objection || comparison.knows_what_varies)
        return effects;
    comparison.learn_what_varies(
        answer_for({{edited_file, {build.project.text_of(edited_file).size()}, "\n"}}));
    return comparison.effects_in(after);
}

FileTexts texts_after(const Edits& edits, const Project& project) {
    std::map<std::string, Edits> by_file;
    for (const Edit& edit : edits)
        by_file[edit.file].push_back(edit);
    FileTexts texts;
    for (const auto& [file, its_edits] : by_file)
        texts[file] = spliced(project.text_of(file), splices_for(project.text_of(file), its_edits));
    return texts;
}

} // namespace cudacc
