#include "driver/report.h"

#include "util/console.h"
#include "util/files.h"
#include "util/quoting.h"

#include <nlohmann/json.hpp>

namespace cudacc {

NLOHMANN_JSON_SERIALIZE_ENUM(Verdict, {{Verdict::repair, "repair"},
                                       {Verdict::refusal, "refusal"},
                                       {Verdict::warning, "warning"}})
NLOHMANN_JSON_SERIALIZE_ENUM(Effect, {{Effect::applied, "applied"},
                                      {Effect::tried, "tried"},
                                      {Effect::proposed, "proposed"}})

namespace {

using Json = nlohmann::ordered_json;

constexpr int k_format = 1;
constexpr size_t k_longest_line = 600;

// One list of fields serves for writing and for reading.
template <class Entry, class Visit>
void for_each_field(Entry& entry, Visit visit) {
    visit("kind", entry.finding.verdict);
    visit("name", entry.finding.name);
    visit("message", entry.finding.headline);
    visit("evidence", entry.finding.evidence);
    visit("assumption", entry.finding.assumption);
    visit("directory", entry.folder);
    visit("output", entry.output);
    visit("command", entry.command);
    if (!entry.finding.is_repair())
        return;
    visit("effect", entry.effect);
    visit("permanent", entry.permanent);
    visit("flags", entry.flags);
    visit("flags_end_link", entry.flags_end_link);
    visit("cmake_libraries", entry.finding.cmake_libraries);
    visit("fixed_commands", entry.fixed_commands);
}

std::string lead_in(const ReportEntry& entry) {
    if (!entry.finding.is_repair())
        return entry.finding.verdict == Verdict::warning ? "warning: " : "";
    if (entry.effect == Effect::proposed)
        return "would have ";
    return entry.effect == Effect::tried ? "on the way to this error, " : "";
}

// A template's name can fill a screen.
std::string cut(const std::string& line) {
    return line.size() <= k_longest_line
               ? line
               : cat(line.substr(0, line.rfind(' ', k_longest_line)).substr(0, k_longest_line), " ...");
}

} // namespace

void tell(const ReportEntry& entry, const std::string& note) {
    Words lines{cat(lead_in(entry), cut(entry.finding.headline), note)};
    for (const std::string& line : entry.finding.evidence)
        lines.push_back("  " + cut(line));
    if (!entry.finding.assumption.empty())
        lines.push_back("  this assumes that " + entry.finding.assumption);
    if (!entry.permanent.empty())
        lines.push_back("  to make it permanent, " + entry.permanent);
    // In one write, so that parallel jobs do not mix their lines.
    std::string text;
    for (const std::string& line : lines)
        text += cat("cudacc: ", printable(line), "\n");
    print_error(text);
}

void append_to_report(const std::string& path, const std::vector<ReportEntry>& entries) {
    std::string text;
    for (const ReportEntry& entry : entries) {
        Json line{{"format", k_format}};
        for_each_field(entry, [&](const char* key, const auto& value) { line[key] = value; });
        text += line.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n";
    }
    append_to_file(path, text);
}

std::vector<ReportEntry> read_report(const std::string& path) {
    std::vector<ReportEntry> entries;
    for (const std::string& text : split(read_file(path, ~size_t{0}).value_or(""), "\n")) {
        const Json line = Json::parse(text, nullptr, false);
        if (line.is_object())
            for_each_field(entries.emplace_back(),
                           [&](const char* key, auto& value) { value = line.value(key, value); });
    }
    return entries;
}

} // namespace cudacc
