// An extension is as old as the source that needed a repair, but its other sources compile without one, and
// their results have changed too (old_results.h). The link sees them all. It compiles such a source again, or
// refuses.
//
// PyTorch's inline functions call one symbol for each operation, so an object says exactly which it uses.
// That spares most sources a review. It also shows the arithmetic that has no edit, and whose result may
// depend on the release. For that, one source gets checks that serve them all (checked_arithmetic.h).
#include "repair/architecture/source_age.h"
#include "repair/language/trial_errors.h"
#include "repair/recompile/link_recompiling.h"
#include "repair/recompile/recompiling_plan.h"
#include "repair/torch/candidates.h"
#include "repair/torch/old_results.h"
#include "tables/torch.h"
#include "util/pattern.h"

#include <tuple>

namespace cudacc {
namespace {

// Stands among the repairs of an object that this pass has compiled again.
constexpr const char* k_old_results_mark = "(old results)";

// The symbol of the operation div_Tensor is at::_ops::div_Tensor::call.
constexpr std::string_view k_operation_prefix = "_ZN2at4_ops";

bool imports_torch_operation(const Binary& output) {
    return output.image && std::ranges::any_of(output.imports(), [](const Binary::HashedImport& symbol) {
               return symbol.name.starts_with(k_operation_prefix);
           });
}

bool uses_torch_operation(const Binary& object, const Strings& operations) {
    return std::ranges::any_of(object.object->symbols(), [&](const Symbol& symbol) {
        if (symbol.defined || !symbol.name.starts_with(k_operation_prefix))
            return false;
        const std::string_view rest = symbol.name.substr(k_operation_prefix.size());
        const size_t start = std::min(rest.find_first_not_of("0123456789"), rest.size());
        return matches_any(operations, rest.substr(start, static_cast<size_t>(leading_number(rest))));
    });
}

bool may_need_edits(const Binary& object) {
    return uses_torch_operation(object, torch_tables().dividing_operations) ||
           uses_torch_operation(object, torch_tables().changed_operations);
}

std::optional<Topic> torch_repair_of(const Origin& origin) {
    for (const std::string& name : origin.repairs)
        if (const std::optional<Topic> topic = topic_named(name); topic && is_repair_for_old_torch(*topic))
            return topic;
    return std::nullopt;
}

bool has_arithmetic_checks(const Binary* object) {
    return std::ranges::any_of(object->object->symbols(), [](const Symbol& symbol) {
        return symbol.defined && symbol.name == "_ZN12torch_checks8selectedE";
    });
}

void add_arithmetic_checks(const Strings& checks, const SourceFile& source, TorchEdits& edits) {
    const WrittenToken last{&source, source.tokens.size() - 1};
    const std::string_view text = source.contents.bytes;
    const char* newline = line_ending_of(source);
    edits.include(last, Header::shipped("torch/checked_arithmetic.h"));
    edits.replace(source, Span{text.size(), 0},
                  fmt::format("{0}const int torch_checks::selected ={0}    torch_checks::{1};{0}", newline,
                              join(checks, " | torch_checks::")));
    edits.describe("made tensor arithmetic throw where its result depends on the release", last.place(),
                   "early PyTorch gave other results for integer tensors and for masks");
}

bool is_division_sign(const WrittenToken& written) {
    return written.text() == "/" && written.text(1) != "=" && written.text(-1) != "operator";
}

class ExtensionReview {
public:
    ExtensionReview(const LinkEvidence& evidence, const CompileContext& context)
        : m_evidence(evidence), m_link(evidence.link), m_context(context) {}

    Findings run() {
        Findings findings;
        std::vector<Recompilation> work;
        const Strings checks = missing_checks();
        const Binary* bearer = checks.empty() ? nullptr : bearer_of_checks();
        for (const Binary* object : m_link.own_objects()) {
            std::optional<Finding> finding = review(*object, object == bearer ? checks : Strings());
            if (!finding)
                continue;
            if (!finding->is_repair())
                return {*finding};
            if (const auto obstacle =
                    obstacle_to_recompiling(*object, m_link.origins, m_link.search.binaries()))
                return {
                    refusal_of_object(object->name(), "cudacc would have " + finding->headline, *obstacle)};
            work.push_back({object, finding->plan.fixes, {k_old_results_mark}});
            if (std::holds_alternative<AsPlanned>(finding->lasting)) {
                const std::vector<ReplaceSpan> edits = finding->plan.all<ReplaceSpan>();
                finding->lasting = SourceEdits(edits.begin(), edits.end());
            }
            finding->plan = {Phase::link};
            findings.push_back(*finding);
        }
        if (findings.empty())
            return {};
        GeneratedFiles files = m_evidence.generated_files();
        findings[0].plan.fixes =
            plan_to_recompile(work, m_link.origins, archive_mentions(m_link), files).fixes;
        return findings;
    }

private:
    TorchAge age_of_extension() const {
        TorchAge age = TorchAge::unknown;
        for (const Binary* object : m_link.own_objects()) {
            const Origin* origin = m_link.origins.of(*object);
            if (origin && replaces_name_gone_in_1_5(origin->compilation))
                return TorchAge::before_1_5;
            if (origin)
                age = std::max(age, age_by_new_names(m_context.file(origin->source())));
        }
        return age;
    }

    static Finding refusal_of_object(const std::string& file, const std::string& need,
                                     const std::string& obstacle) {
        return {Verdict::refusal,
                Topic::torch_port,
                fmt::format("{} uses operations whose results PyTorch has changed", file),
                {need, "cudacc cannot compile it again: " + obstacle}};
    }

    TorchAge age_of(const TranslationUnit& unit) const {
        const TorchAge age = age_of_extension();
        if (age == TorchAge::before_1_5)
            return age;
        return std::max(age, age_by_new_names(unit.own_files));
    }

    bool any_source_knows_type_promotion() const {
        return std::ranges::any_of(m_link.own_objects(), [&](const Binary* object) {
            const Origin* origin = m_link.origins.of(*object);
            return origin && knows_type_promotion(m_context.file(origin->source()));
        });
    }

    // Then a conversion to bool may be meant.
    bool any_file_names_bool() const {
        const auto names_bool = [](const SourceFile* file) {
            return is_in("kBool", file->tokens, &Token::text) || is_in("Bool", file->tokens, &Token::text);
        };
        return std::ranges::any_of(m_link.own_objects(), [&](const Binary* object) {
            const Origin* origin = m_link.origins.of(*object);
            return origin && std::ranges::any_of(m_link.origins.texts_of(*object, *origin).files, names_bool);
        });
    }

    // As checked_arithmetic.h names them.
    Strings checks_for(const Binary& object) const {
        const bool divides = uses_torch_operation(object, torch_tables().dividing_operations);
        const bool takes_scalars = divides || uses_torch_operation(object, torch_tables().scalar_operations);
        const bool has_masks = uses_torch_operation(object, torch_tables().mask_operations);
        if (!takes_scalars && !has_masks)
            return {};
        TorchAge age = age_of_extension();
        bool promotes = any_source_knows_type_promotion();
        if (const Origin* origin = m_link.origins.of(object); origin && age != TorchAge::since_1_6) {
            const TranslationUnit& unit = m_context.unit(origin->compilation);
            age = age_of(unit);
            promotes = promotes || std::ranges::any_of(unit.own_files, knows_type_promotion);
        }
        if (age == TorchAge::since_1_6)
            return {};

        Strings checks;
        if (divides)
            checks.emplace_back("quotients");
        if (takes_scalars && (age == TorchAge::before_1_5 || !promotes))
            checks.emplace_back("floating_scalars");
        if (has_masks && age < TorchAge::since_1_2)
            checks.emplace_back("counting_masks");
        if (has_masks && age < TorchAge::since_1_2 && uses_torch_operation(object, {"to_*"}) &&
            !any_file_names_bool())
            checks.emplace_back("mask_conversions");
        return checks;
    }

    Strings missing_checks() const {
        if (std::ranges::any_of(m_link.own_objects(), has_arithmetic_checks))
            return {};
        std::set<std::string> checks;
        for (const Binary* object : m_link.own_objects())
            for (const std::string& check : checks_for(*object))
                checks.insert(check);
        return {checks.begin(), checks.end()};
    }

    // Any source that includes PyTorch will do. The one that is cheapest to compile again comes first.
    const Binary* bearer_of_checks() const {
        const std::vector<const Binary*> objects = filtered(m_link.own_objects(), [&](const Binary* object) {
            const Origin* origin = m_link.origins.of(*object);
            return origin && (torch_repair_of(*origin) || uses_torch_operation(*object, {"*"}));
        });
        return std::ranges::min(objects, {}, [&](const Binary* object) {
            return std::tuple(
                obstacle_to_recompiling(*object, m_link.origins, m_link.search.binaries()).has_value(),
                m_link.origins.of(*object)->compilation.kind() == InputKind::cuda, !may_need_edits(*object));
        });
    }

    std::optional<Finding> review(const Binary& object, const Strings& checks) const {
        if (checks.empty() && !may_need_edits(object))
            return std::nullopt;
        if (const Origin* origin = m_link.origins.of(object))
            return review_source(object, *origin, checks);
        // As after a plain build that failed, whose objects are still there.
        const std::optional<Origin> guess = guess_origin(object);
        if (age_of_extension() == TorchAge::since_1_6 ||
            (guess && !may_need_truncation(object) && !review_source(object, *guess, {})))
            return std::nullopt;
        return refusal_of_object(object.name(), "delete it, and build it again under cudacc",
                                 m_link.origins.why_unknown(object));
    }

    // Only for reading. An extension's sources of one language share their options.
    std::optional<Origin> guess_origin(const Binary& object) const {
        System& system = m_context.system;
        const Strings sources = m_link.origins.nearby().nearest_named_by(object);
        if (sources.size() != 1 ||
            system.modification_time(sources[0]) > system.modification_time(object.path))
            return std::nullopt;
        for (const Binary* sibling : m_link.own_objects()) {
            const Origin* origin = m_link.origins.of(*sibling);
            if (!origin || kind_of_input(origin->source()) != kind_of_input(sources[0]))
                continue;
            Compilation compilation = origin->compilation;
            compilation.source = system.tidy_path(sources[0]);
            compilation.edits.clear();
            return Origin{compilation};
        }
        return std::nullopt;
    }

    bool may_need_truncation(const Binary& object) const {
        return uses_torch_operation(object, torch_tables().dividing_operations) &&
               age_of_extension() == TorchAge::before_1_5;
    }

    std::optional<Finding> review_source(const Binary& object, const Origin& origin,
                                         const Strings& checks) const {
        if (is_in(k_old_results_mark, origin.repairs))
            return std::nullopt;
        TorchEdits edits(m_context.system, origin.compilation.edits);
        if (may_need_edits(object) && !keeps_old_results(origin.compilation) &&
            !add_surveyed_edits(m_context.unit(origin.compilation), edits))
            return refusal_of_object(origin.source(), "its source may need edits",
                                     "it no longer preprocesses");
        if (std::optional<Finding> refusal = edits.refusal())
            return refusal;
        if (may_need_truncation(object))
            add_remaining_divisions(m_context.unit(origin.compilation), edits);
        if (!checks.empty())
            add_arithmetic_checks(checks, m_context.file(origin.source()), edits);
        return edits.repair(Topic::torch_names, origin.source());
    }

    bool add_surveyed_edits(const TranslationUnit& unit, TorchEdits& edits) const {
        const std::optional<TorchSurvey> survey = TorchSurvey::of(
            unit.compilation, editable_candidates(unit, picking(may_have_new_result), m_context.system),
            m_context);
        if (survey)
            keep_old_results(*survey, age_of(unit), edits);
        return survey.has_value();
    }

    void add_remaining_divisions(const TranslationUnit& unit, TorchEdits& edits) const {
        TranslationUnit edited = unit;
        edited.compilation = with_spans(unit.compilation, edits.spans(), m_context.system);
        const std::vector<WrittenToken> slashes =
            editable_candidates(edited, picking(is_division_sign), m_context.system);
        for (const WrittenToken& slash : tensor_divisions_among(slashes, edited.compilation, m_context))
            keep_quotient_of_operator(slash, TorchAge::before_1_5, edits);
    }

    const LinkEvidence& m_evidence;
    const LinkModel& m_link;
    const CompileContext& m_context;
};

} // namespace

Findings review_old_extension(const LinkEvidence& evidence) {
    const LinkModel& link = evidence.link;
    // Reads only the output, since a sound link must cost little.
    if (!evidence.loading || !imports_torch_operation(*evidence.loading->files[0]))
        return {};
    for (const Binary* object : link.own_objects()) {
        const Origin* origin = link.origins.of(*object);
        const std::optional<Topic> topic = origin ? torch_repair_of(*origin) : std::nullopt;
        if (!topic)
            continue;
        const CommandLine no_command;
        const CompileContext context{link.system(), link.call.settings, no_command, link.toolkit,
                                     link.call.scratch};
        Findings findings = ExtensionReview(evidence, context).run();
        // They stand and fall with that source's repair.
        for (Finding& finding : findings) {
            finding.reasons.push_back(origin->source() + " shows that the extension is old");
            finding.topic = *topic;
            finding.is_safeguard = true;
        }
        return findings;
    }
    return {};
}

} // namespace cudacc
