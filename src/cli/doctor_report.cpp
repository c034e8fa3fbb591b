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
    const Health health = examination.health;
    Words lines{cat(examination.subject, health == Health::sound    ? ": sound"
                                         : health == Health::faulty ? ": faults found"
                                                                    : ": cannot tell")};
    for (const Problem& problem : examination.problems) {
        lines.push_back(cat(problem.is_fault ? "  fault: " : "  ", problem.message));
        for (const std::string& detail : problem.details)
            lines.push_back("    " + detail);
    }
    if (!examination.commands.empty())
        lines.emplace_back("  any one of these mends it:");
    for (const auto& [way, command] : examination.commands)
        lines.push_back(cat("    ", way, ": ", command));
    std::ranges::transform(lines, lines.begin(), printable);
    print(join(lines, "\n") + "\n");
}

} // namespace

Health health_of(const std::vector<Problem>& problems) {
    return std::ranges::any_of(problems, &Problem::is_fault) ? Health::faulty : Health::sound;
}

Status print_examinations(const std::vector<Examination>& examinations, Format format) {
    if (format == Format::json) {
        Json results = Json::array();
        std::ranges::transform(examinations, std::back_inserter(results), as_json);
        print(Json{{"format", k_format}, {"results", results}}.dump(2, ' ', false,
                                                                    Json::error_handler_t::replace) +
              "\n");
    } else if (examinations.empty()) {
        print("no program or shared library found\n");
    } else {
        std::ranges::for_each(examinations, print_text);
    }
    const auto any_is = [&](Health health) {
        return std::ranges::find(examinations, health, &Examination::health) != examinations.end();
    };
    return {any_is(Health::faulty) ? 1 : any_is(Health::unknown) ? 2 : 0};
}

} // namespace cudacc
