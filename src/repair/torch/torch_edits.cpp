#include "repair/torch/torch_edits.h"

#include "finding/diff.h"
#include "source/structure.h"
#include "util/pattern.h"

namespace cudacc {
namespace {

size_t end_of_span(Span span) {
    return span.offset + span.length;
}

size_t start_of_line_at(std::string_view text, size_t offset) {
    return text.substr(0, offset).rfind('\n') + 1;
}

size_t start_of_next_line(std::string_view text, size_t offset) {
    return std::min(text.find('\n', offset), text.size() - 1) + 1;
}

// A comment that opens on the line may go on below it.
bool is_blank_or_line_comment(std::string_view text) {
    return trim(text).empty() || (trim(text).starts_with("//") && !trim(text).ends_with('\\'));
}

bool is_one_blank_line(std::string_view text) {
    return is_one_of(text, "\n", "\r\n");
}

// "replaced A with B and C with D".
std::string list_of_changes(const Strings& changes) {
    constexpr std::string_view verb = "replaced ";
    Strings items = changes;
    for (size_t i = 1; i < changes.size(); i++)
        if (changes[i - 1].starts_with(verb) && changes[i].starts_with(verb))
            items[i].erase(0, verb.size());
    return some_of(items);
}

} // namespace

std::string torch_removed(std::string_view name, const std::string& release) {
    if (release.empty())
        return fmt::format("PyTorch has removed {}", name);
    return fmt::format("PyTorch {} removed {}", release, name);
}

const char* line_ending_of(const SourceFile& file) {
    return contains(file.contents.bytes, "\r\n") ? "\r\n" : "\n";
}

void TorchEdits::replace(const SourceFile& file, Span span, const std::string& text) {
    const std::string_view bytes = file.contents.bytes;
    const auto line = static_cast<int>(1 + std::ranges::count(bytes.substr(0, span.offset), '\n'));
    add_once(m_spans, {{file.path, line, span}, std::string(bytes.substr(span.offset, span.length)), text});
}

void TorchEdits::replace(const SourceFile& file, TokenRun tokens, const std::string& text) {
    replace(file, span_of(tokens), text);
}

void TorchEdits::insert_before(const SourceFile& file, const Token& token, const std::string& text) {
    replace(file, Span{token.offset, 0}, text);
}

void TorchEdits::insert_behind(const SourceFile& file, const Token& token, const std::string& text) {
    replace(file, Span{end_of_span(token.span()), 0}, text);
}

void TorchEdits::remove_statement(const SourceFile& file, TokenRun tokens) {
    const std::string_view text = file.contents.bytes;
    const Span span = span_of(tokens);
    const size_t start = start_of_line_at(text, span.offset);
    size_t end = start_of_next_line(text, end_of_span(span));
    const bool is_alone = trim(text.substr(start, span.offset - start)).empty() &&
                          is_blank_or_line_comment(text.substr(end_of_span(span), end - end_of_span(span)));
    const bool is_in_macro = tokens[0].in_directive && !tokens[0].starts_directive;
    if (!is_alone || is_in_macro) {
        replace(file, span, "");
        return;
    }
    // It was a paragraph of its own.
    const size_t line_above = start_of_line_at(text, std::max<size_t>(start, 1) - 1);
    const size_t after_line_below = start_of_next_line(text, end);
    if (is_one_blank_line(text.substr(line_above, start - line_above)) &&
        is_one_blank_line(text.substr(end, after_line_below - end)))
        end = after_line_below;
    replace(file, Span{start, end - start}, "");
}

void TorchEdits::remove_argument(const SourceFile& file, const std::vector<TokenRun>& arguments,
                                 size_t index) {
    size_t start = arguments[index].front().offset;
    size_t end = end_of_span(span_of(arguments[index]));
    if (index + 1 < arguments.size())
        end = arguments[index + 1].front().offset;
    else if (index > 0)
        start = end_of_span(span_of(arguments[index - 1]));
    replace(file, Span{start, end - start}, "");
}

std::string TorchEdits::take_text(const SourceFile& file, TokenRun tokens) {
    const Span whole = span_of(tokens);
    const std::vector<ReplaceSpan> inside = take_if(m_spans, [&](const ReplaceSpan& edit) {
        return edit.place.file == file.path && edit.place.span.offset >= whole.offset &&
               end_of_span(edit.place.span) <= end_of_span(whole);
    });
    Splices splices = mapped(inside, [&](const ReplaceSpan& edit) {
        return Splice{{edit.place.span.offset - whole.offset, edit.place.span.length}, edit.new_text};
    });
    std::ranges::stable_sort(splices, {}, [](const Splice& splice) { return end_of_span(splice.span); });
    return spliced(file.contents.bytes.substr(whole.offset, whole.length), splices);
}

bool TorchEdits::has_edit_in(const SourceFile& file, Span span) const {
    const auto overlaps = [&](const std::string& path, Span other) {
        return other.offset < end_of_span(span) && span.offset < end_of_span(other) &&
               m_system.same_file(path, file.path);
    };
    for (const TextEdit& edit : m_earlier)
        if (overlaps(edit.file, {edit.offset, edit.old_text.size()}))
            return true;
    return std::ranges::any_of(
        m_spans, [&](const ReplaceSpan& edit) { return overlaps(edit.place.file, edit.place.span); });
}

// Below an #include that is certain to be read: one outside every #if, or one that had to be replaced.
size_t TorchEdits::offset_for_include(const WrittenToken& user) const {
    const SourceFile& file = *user.file;
    const std::string_view text = file.contents.bytes;
    const std::vector<Nesting> nesting = nesting_of(file);
    size_t below_any = start_of_line_at(text, file.tokens[0].offset);
    if (!trim(text.substr(below_any, file.tokens[0].offset - below_any)).empty())
        below_any = file.tokens[0].offset;
    std::optional<size_t> below_torch;
    for (const Directive& directive : file.directives()) {
        if (directive.position > user.index || directive.name != "include" || directive.arguments.size() != 1)
            continue;
        const Token& name = directive.arguments[0];
        const Nesting& where = nesting[directive.position];
        const size_t end = end_of_span(name.span());
        size_t below = start_of_next_line(text, end);
        const std::string_view rest = text.substr(end, below - end);
        if (where.namespaces + where.brackets > 0 ||
            (where.is_conditional && !has_edit_in(file, name.span())) ||
            (contains(rest, "/*") && !contains(rest, "*/")))
            continue;
        // A blank line that goes with a removed #include.
        if (has_edit_in(file, {below, 1}) && is_one_of(text[below], '\r', '\n'))
            below = start_of_next_line(text, below);
        below_any = below;
        if (matches("?@(ATen|c10|torch|TH|THC)/*", name.text))
            below_torch = below;
    }
    return below_torch.value_or(below_any);
}

void TorchEdits::include(const WrittenToken& user, const Header& header) {
    const SourceFile& file = *user.file;
    const size_t known = m_spans.size();
    const std::string name = header.is_shipped ? '"' + header.name + '"' : '<' + header.name + '>';
    const std::string line = "#include " + name + line_ending_of(file);
    const auto serves_user = [&](const std::string& path, size_t offset, const std::string& text) {
        return text == line && offset <= user.token().offset && m_system.same_file(path, file.path);
    };
    for (const ReplaceSpan& edit : m_spans)
        if (serves_user(edit.place.file, edit.place.span.offset, edit.new_text))
            return;
    for (const TextEdit& edit : m_earlier)
        if (serves_user(edit.file, edit.offset, edit.new_text))
            return;
    replace(file, Span{offset_for_include(user), 0}, line);
    if (header.is_shipped && m_spans.size() > known) {
        m_includes_of_shipped.push_back(m_spans.back());
        add_once(m_includes_of_copies,
                 AddInclude{file.path, header, AddInclude::among_includes, user.token().offset});
    }
}

void TorchEdits::describe(const std::string& what, const Place& place, const std::string& why) {
    if (is_in(what, m_descriptions))
        return;
    m_descriptions.push_back(what);
    // Each view of the finding names the place of the first edit by itself.
    if (m_reasons.empty())
        m_reasons.push_back(why);
    else
        m_reasons.push_back(fmt::format("{} ({})", why, place.text()));
}

void TorchEdits::refuse(const Place& place, const std::string& obstacle, const std::string& advice) {
    auto group = std::ranges::find(m_obstacles, advice, &std::pair<std::string, Strings>::first);
    if (group == m_obstacles.end())
        group = m_obstacles.emplace(group, advice, Strings{});
    add_once(group->second, fmt::format("{}: {}", place.text(), obstacle));
}

std::optional<Finding> TorchEdits::repair(Topic topic, const std::string& source) const {
    if (m_spans.empty())
        return std::nullopt;
    Finding finding{.verdict = Verdict::repair,
                    .topic = topic,
                    .headline = list_of_changes(m_descriptions),
                    .reasons = shortened(m_reasons),
                    .plan = {.fixes = {m_spans.begin(), m_spans.end()}, .only_source = source}};
    if (!m_includes_of_copies.empty()) {
        SourceEdits lasting;
        for (const ReplaceSpan& edit : m_spans)
            if (!is_in(edit, m_includes_of_shipped))
                lasting.emplace_back(edit);
        append(lasting, m_includes_of_copies);
        finding.lasting = lasting;
    }
    return finding;
}

std::optional<Finding> TorchEdits::refusal() const {
    if (m_obstacles.empty())
        return std::nullopt;
    Finding finding{Verdict::refusal, Topic::torch_port, m_obstacles[0].second[0]};
    for (const auto& [advice, obstacles] : m_obstacles) {
        Strings lines = obstacles;
        std::erase(lines, finding.headline);
        // The summary of wrap shows the first reason alone.
        if (finding.reasons.empty()) {
            finding.reasons.push_back(advice);
            append(finding.reasons, shortened(lines, 4));
        } else {
            append(finding.reasons, shortened(lines, 4));
            finding.reasons.push_back("  " + advice);
        }
    }
    return finding;
}

} // namespace cudacc
