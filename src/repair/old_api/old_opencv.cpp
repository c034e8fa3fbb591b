// OpenCV 2's C++ headers included its C headers, so every program had CV_BGR2RGBA and IplImage. OpenCV 4
// keeps them, in headers that it no longer includes. The one that has the unknown name is forced, so each
// value is OpenCV's own.
#include "repair/compile_evidence.h"
#include "repair/headers/forced_headers.h"
#include "repair/headers/forgotten_names.h"
#include "tables/headers.h"
#include "util/pattern.h"

namespace cudacc {
namespace {

bool lacks_opencv_name(const Diagnostic& error) {
    return error.owner.empty() && matches("@(CV_|IPL_|@(cv|Cv|Ipl)[A-Z])*", error.unknown_name);
}

// The folder that holds the opencv2/ which the source reads, or "".
std::string opencv_root(const TranslationUnit& unit) {
    constexpr std::string_view version_header = "opencv2/core/version.hpp";
    for (const std::string& path : unit.paths)
        if (path.ends_with(version_header))
            return path.substr(0, path.size() - version_header.size());
    return "";
}

// "" if there is none. A header that the source has read only mentions the name.
std::string legacy_header_with(const std::string& name, const TranslationUnit& unit,
                               const CompileContext& context) {
    const std::string root = opencv_root(unit);
    for (const std::string& header : header_tables().legacy_opencv_headers)
        if (!is_in(root + header, unit.paths) &&
            is_in(name, context.file(root + header).tokens, &Token::text))
            return header;
    return "";
}

} // namespace

Findings include_legacy_opencv(const CompileEvidence& evidence) {
    const Diagnostic* first = find_first(evidence.errors, lacks_opencv_name);
    if (!first)
        return {};
    const TranslationUnit* unit = evidence.unit_of(*first);
    if (!unit || opencv_root(*unit).empty())
        return {};
    System& system = evidence.context.system;
    const ForgottenNames project(*unit, evidence);

    Finding finding{
        .verdict = Verdict::repair, .topic = Topic::old_opencv, .plan = {.only_source = unit->source()}};
    Strings names;
    SourceEdits edits;
    for (const Diagnostic& error : filtered(evidence.errors, lacks_opencv_name)) {
        const std::string& name = error.unknown_name;
        const std::string header = legacy_header_with(name, *unit, evidence.context);
        if (header.empty() || own_plain_declaration(*unit, name, error.open_namespaces))
            continue;
        const auto refuse = [&](const std::string& advice) {
            return Findings{{Verdict::refusal,
                             Topic::old_opencv,
                             fmt::format("{} uses {} without including its header", error.place(), name),
                             {advice}}};
        };
        if (const std::optional<ForgottenName> own = project.find(name, header))
            return refuse(fmt::format("both <{}> and {} have one: include the file that you mean", header,
                                      own->place.text()));
        if (const auto objection = objection_to_forcing(header, *unit, system))
            return refuse(fmt::format("write #include <{}> there: {}", header, *objection));
        add_once(names, name);
        add_once(finding.plan.fixes, Fix(ForceHeader{{header}}));
        add_once(edits, SourceEdit(include_for(*unit, error, {header}, system)));
        finding.errors.push_back(error.number);
    }
    if (names.empty())
        return {};
    finding.headline = fmt::format("included OpenCV's legacy headers for {}", some_of(names));
    finding.reasons = {
        fmt::format("{} uses names that OpenCV's C++ headers no longer bring in", unit->source())};
    finding.lasting = edits;
    return {finding};
}

} // namespace cudacc
