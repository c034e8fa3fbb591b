#include "cli/doctor_report.h"

#include "util/console.h"
#include "util/quoting.h"

#include <nlohmann/json.hpp>

namespace cudacc {

NLOHMANN_JSON_SERIALIZE_ENUM(Health, {{Health::sound, "sound"},
                                      {Health::faulty, "faulty"},
                                      {Health::unknown, "unknown"}})

namespace {

using Json = nlohmann::ordered_json;

constexpr int k_format = 1;

Json as_json(const Examination& examination) {
    Json json{{"subject", examination.subject},
              {"status", examination.health},
              {"problems", Json::array()},
              {"remedies", Json::object()},
              {"missing_libraries", examination.missing_libraries},
              {"missing_symbols", Json::array()}};
    for (const auto& [name, message, details, is_fault] : examination.problems)
        json["problems"].push_back(
            {{"name", name}, {"fault", is_fault}, {"message", message}, {"details", details}});
    for (const auto& [way, command] : examination.commands)
        json["remedies"][way] = command;
    for (const auto& [name, user] : examination.missing_symbols)
        json["missing_symbols"].push_back({{"name", name}, {"needed_by", user}});
    return json;
}

void print_text(const Examination& examination) {
    const std::map<Health, std::string> verdicts{
        {Health::sound, "sound"}, {Health::faulty, "faults found"}, {Health::unknown, "cannot tell"}};
    Words lines{cat(examination.subject, ": ", verdicts.at(examination.health))};
    for (const Problem& problem : examination.problems) {
        lines.push_back(cat(problem.is_fault ? "  fault: " : "  ", problem.message));
        for (const std::string& detail : problem.details)
            lines.push_back("    " + detail);
    }
    if (!examination.commands.empty())
        lines.emplace_back("  any one of these mends it:");
    for (const auto& [way, command] : examination.commands)
        lines.push_back(cat("    ", way, ": ", command));
    print(join(mapped(lines, printable), "\n") + "\n");
}

} // namespace

Problem note(const std::string& name, const std::string& message) {
    return {.name = name, .message = message, .is_fault = false};
}

Problem problem_of(const Trap& trap) {
    return {trap.name, trap.problem, {trap.advice}, trap.is_fault};
}

Health health_of(const std::vector<Problem>& problems) {
    return std::ranges::any_of(problems, &Problem::is_fault) ? Health::faulty : Health::sound;
}

Status print_examinations(const std::vector<Examination>& examinations, Format format) {
    if (format == Format::json) {
        const Json whole{{"format", k_format}, {"results", mapped(examinations, as_json)}};
        print(whole.dump(2, ' ', false, Json::error_handler_t::replace) + "\n");
    } else if (examinations.empty()) {
        print("no program or shared library found\n");
    } else {
        std::ranges::for_each(examinations, print_text);
    }
    if (is_in(Health::faulty, examinations, &Examination::health))
        return {1};
    return {is_in(Health::unknown, examinations, &Examination::health) ? 2 : 0};
}

} // namespace cudacc
