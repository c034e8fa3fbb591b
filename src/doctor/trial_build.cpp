#include "doctor/trial_build.h"

#include "finding/executor.h"
#include "repair/compile_evidence.h"
#include "repair/passes.h"
#include "toolchain/host_compiler.h"
#include "toolchain/programs.h"
#include "util/error.h"
#include "util/files.h"
#include "util/pattern.h"
#include "util/quoting.h"
#include "util/scratch.h"

namespace cudacc {
namespace {

// Several releases of nvcc stumble over <functional>.
constexpr std::string_view k_trial_kernel = R"(#include <functional>
__global__ void root(float* x) { *x = sqrtf(*x); }
void launch(float* x) { root<<<1, 1>>>(x); }
)";

// Instructions that gcc writes under -march=native on a recent CPU, for each release that added some.
constexpr std::string_view k_trial_instructions = R"(#if defined(__x86_64__) && !defined(__clang__)
#include <immintrin.h>
#if __GNUC__ >= 10
__attribute__((target("avx512bf16"))) __m512 bf16(__m512 a, __m512bh b) { return _mm512_dpbf16_ps(a, b, b); }
#endif
#if __GNUC__ >= 11
__attribute__((target("avxvnni"))) __m256i vnni(__m256i a) { return _mm256_dpbusd_avx_epi32(a, a, a); }
#endif
#if __GNUC__ >= 12
__attribute__((target("avx512fp16"))) __m512h fp16(__m512h a) { return _mm512_add_ph(a, a); }
#endif
#endif
)";

Finding as_fault(Finding finding, Dialect dialect) {
    if (finding.is_repair()) {
        const std::string options = shell_command(added_words(finding.plan, dialect));
        std::string remedy = "a build without it needs " + options;
        if (const Advice* advice = std::get_if<Advice>(&finding.lasting))
            remedy = "for a build without it, " + advice->text;
        finding = {.topic = finding.topic,
                   .headline = finding.reasons.at(0),
                   .reasons = {"cudacc repairs that; " + remedy}};
    }
    finding.verdict = Verdict::fault;
    return finding;
}

class TrialBuild {
public:
    TrialBuild(const Toolkit& toolkit, const Settings& settings) : m_toolkit(toolkit), m_settings(settings) {}

    // Nothing if the source compiles.
    std::optional<Finding> fault_of(const std::string& compiler, Strings options, const std::string& name,
                                    std::string_view text) const {
        write_file(m_scratch.file(name), text);
        append(options, {"-c", m_scratch.file(name), "-o", m_scratch.file("trial.o")});
        const Dialect dialect = name.ends_with(".cu") ? Dialect::nvcc : Dialect::gcc;
        const Invocation invocation{compiler, CommandLine::parse(dialect, options)};
        const Captured run = capture(invocation);
        if (run.status.ok())
            return std::nullopt;

        const CompileContext context{System::real(), m_settings, invocation.command, m_toolkit,
                                     m_scratch.path()};
        const Findings no_repairs;
        const CompileEvidence evidence(context, invocation, no_repairs, {Result::failed, run.err});
        for (const CompilePasses& passes :
             {toolchain_passes(), root_cause_passes(), source_passes(), last_resort_passes()})
            for (CompilePass* pass : passes)
                if (const Findings found = pass(evidence); !found.empty())
                    return as_fault(found[0], dialect);
        return Finding{Verdict::fault, Topic::broken_toolchain,
                       fmt::format("{} cannot compile a small source", compiler),
                       shortened(split(run.err, "\n"), 4)};
    }

    // That of the CUDA headers which the compiler finds by itself. False if it finds none.
    CudaVersion release_of_default_headers(const std::string& compiler) const {
        write_file(m_scratch.file("release.cpp"), "#include <cuda_runtime_api.h>\nrelease=CUDART_VERSION\n");
        const Captured run = capture(
            {compiler, CommandLine::parse(Dialect::gcc, {"-E", "-P", m_scratch.file("release.cpp")})});
        const std::optional<Strings> found = Regex("release= *([0-9]+)").search(run.out);
        if (!found)
            return {};
        return CudaVersion::from_number(leading_number(found->back()));
    }

private:
    static Captured capture(const Invocation& invocation) {
        Process process = invocation.process(invocation.command.words());
        process.environment.merge(environment_for_extra_steps());
        return System::real().capture(process);
    }

    const Toolkit& m_toolkit;
    const Settings& m_settings;
    Scratch m_scratch;
};

// That is only a note for a wheel, which never puts nvcc on PATH, and where the setting nvcc names it.
Finding absence_from_path(const Toolkit& chosen, const Settings& settings) {
    const bool is_meant = chosen.is_wheel() || !settings.nvcc.empty();
    return {is_meant ? Verdict::note : Verdict::fault,
            Topic::nvcc_path,
            "nvcc is not on PATH, so a build without cudacc may not find it",
            {fmt::format("put {} on PATH", folder_of(chosen.nvcc))}};
}

// nvcc's own headers come before these variables, so such a build mixes two releases without an error.
std::optional<Finding> foreign_default_headers(const TrialBuild& trial, const std::string& compiler,
                                               const Toolkit& chosen) {
    for (const char* name : {"CPATH", "CPLUS_INCLUDE_PATH"}) {
        for (const std::string& folder : split(variable(name), ":")) {
            const CudaVersion release = Toolkit::with_headers(folder).release;
            if (!release || release == chosen.release ||
                trial.release_of_default_headers(compiler) != release)
                continue;
            return Finding{Verdict::fault,
                           Topic::mixed_toolkit,
                           fmt::format("{} gives {} the headers of CUDA {}, and nvcc is of CUDA {}", name,
                                       file_name(compiler), release.text(), chosen.release.text()),
                           {fmt::format("take {} out of {}", folder, name)}};
        }
    }
    return std::nullopt;
}

// "" if there is none, which the list of host compilers reports.
std::string usual_cxx_compiler(const Settings& settings) {
    try {
        return host_compiler_for(Language::cxx, usual_host_compiler(settings.host_compiler));
    } catch (const Error&) {
        return "";
    }
}

} // namespace

Findings faults_of_trial_build(const Toolkit& chosen, const Settings& settings) {
    Findings findings;
    std::string nvcc = find_real_program("nvcc");
    if (nvcc.empty())
        findings.push_back(absence_from_path(chosen, settings));
    if (nvcc.empty() || !settings.nvcc.empty())
        nvcc = chosen.nvcc;
    Strings options;
    if (const std::string host = preferred_host_compiler(settings.host_compiler); !host.empty())
        options = {"-ccbin", host};

    const TrialBuild trial(chosen, settings);
    const auto add = [&](const std::optional<Finding>& fault) {
        if (fault && !is_in(fault->headline, findings, &Finding::headline))
            findings.push_back(*fault);
    };
    add(trial.fault_of(nvcc, options, "kernel.cu", k_trial_kernel));
    if (const std::string compiler = usual_cxx_compiler(settings); !compiler.empty()) {
        add(trial.fault_of(compiler, {"-g"}, "instructions.cpp", k_trial_instructions));
        add(foreign_default_headers(trial, compiler, chosen));
    }
    return findings;
}

} // namespace cudacc
