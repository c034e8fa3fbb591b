#pragma once

#include "driver/compile_analysis.h"
#include "fake_system.h"
#include "finding/jobs.h"

namespace cudacc {

// A call of a compiler that knows sm_75 to sm_90, and whose sources include every header that a test adds.
struct CompileFixture {
    FakeSystem system;
    Settings settings{.gpus = std::vector<int>{}, .journal = false};
    // Answers the commands that really compile.
    std::function<Captured(const Strings&)> compiler = [](const Strings&) { return Captured{}; };
    // Answers -E.
    std::function<std::string(const Strings&)> preprocessor = preprocessed;
    Strings compiles;

    CompileFixture() {
        system.files = {{"/tools/g++", ""}, {"/tools/nvcc", ""}};
        system.tool = [this](const Strings& command) {
            if (is_in("--list-gpu-code", command))
                return Captured{{}, "sm_75 sm_80 sm_90"};
            if (is_in("--version", command))
                return Captured{{}, "release 13.0, V13.0.88"};
            if (is_in("-M", command))
                return Captured{{}, fmt::format("x.o: {} {}\n", command.back(), join(headers()))};
            if (is_in("-E", command))
                return Captured{{}, with_all_headers(preprocessor(command))};
            compiles.push_back(join({command.begin() + 1, command.end()}));
            return compiler(command);
        };
    }

    // A source without code, from a compiler whose default is C++17.
    static std::string preprocessed(const Strings& command) {
        return fmt::format("# 0 \"{0}\"\n# 0 \"<built-in>\"\n#define __cplusplus 201703L\n# 1 \"{0}\"\n",
                           command.back());
    }

    Strings headers() const {
        return filtered(mapped(system.files, [](const auto& file) { return file.first; }),
                        [](const std::string& path) { return path.ends_with(".h"); });
    }

    // As -M lists them.
    std::string with_all_headers(std::string text) const {
        for (const std::string& header : headers())
            if (!text.empty() && !contains(text, header))
                text += fmt::format("\n# 1 \"{}\"\n", header);
        return text;
    }

    Call call(std::string_view text) const {
        const Strings words = split_on_space(text);
        return {settings,
                {"/tools/" + words[0], CommandLine::parse(words[0] == "nvcc" ? Dialect::nvcc : Dialect::gcc,
                                                          {words.begin() + 1, words.end()})}};
    }

    Analysis analyse(std::string_view text, const std::string& errors) {
        const Call failed = call(text);
        const Attempt attempt{Attempt::End::failed, {.code = 1}, failed.invocation, {Result::failed, errors}};
        return analyse_attempt(attempt, {}, failed, Permissions::of(settings, Probe::none), system,
                               "/scratch");
    }

    // The arguments after the repairs, or "" if there is none.
    std::string repaired(std::string_view text, const std::string& errors) {
        const Findings repairs = analyse(text, errors).repairs;
        const std::vector<Job> jobs =
            jobs_for(call(text).invocation, repairs, Split::where_needed, [] { return ""; });
        return repairs.empty() ? "" : join(jobs.back().invocation.command.words());
    }
};

} // namespace cudacc
