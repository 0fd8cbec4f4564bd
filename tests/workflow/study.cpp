#include "study.hpp"

#include <random>

#include <fmt/format.h>

#include "echo_route.hpp"
#include "tenon/sdk/excerpt.hpp"
#include "tenon/sdk/table.hpp"

namespace tenon::test {

using namespace workflow;

namespace {

constexpr std::string_view fault_mark = "»";

std::string whole_document(const std::string& text) {
    const bool is_whole = text.starts_with("version") || text.starts_with('{');
    return is_whole ? text : "version: tenon.workflow/1\n" + text;
}

std::string place_of(const Fault& fault) {
    return fmt::format("{}:{} ", fault.line, fault.column);
}

std::string values_text(const json::object& values) {
    std::string text;
    for (const json::key_value_pair& value : values) {
        text += fmt::format(" {}={}", std::string_view(value.key()), compact_json(value.value()));
    }
    return text;
}

}  // namespace

void Study::load(const std::string& document, int threads) {
    graph_.reset();
    request.text = whole_document(document);
    request.document = write(document.starts_with('{') ? "flow.json" : "flow.yaml", request.text);

    workflow_.emplace(request, echo_registry(), &echo_caller());
    graph_.emplace(*workflow_, echo_caller());
    graph_->check(threads, {});
}

std::string Study::run(const std::string& document) {
    load(document);
    steps_.clear();
    remarks_.clear();
    axis_faults_.clear();

    std::mt19937 random(seed);
    std::vector<bool> done;
    const auto is_done = [&](VertexId vertex) -> bool { return done[vertex]; };
    for (std::size_t count = 0; count < graph_->size(); ++count) {
        done.resize(graph_->size());
        std::size_t next = random() % done.size();
        while (done[next] || !std::ranges::all_of(graph_->waits_for(next), is_done)) {
            next = (next + 1) % done.size();
        }

        finish(next);
        done[next] = true;
    }

    std::string transcript;
    for (const VertexId vertex : graph_->cases()) {
        transcript += '\n' + graph_->id(vertex) + values_text(graph_->outcome(vertex)->values) +
                      remarks_[vertex];
    }
    return transcript + axis_faults_;
}

void Study::finish(VertexId vertex) {
    if (graph_->is_join(vertex)) {
        return;
    }
    for (const Fault& fault : graph_->finish(vertex, perform(vertex))) {
        axis_faults_ += fmt::format("\n{}: {}", fault.code, fault.message);
    }
}

Outcome Study::perform(VertexId vertex) {
    std::string& remark = remarks_[vertex];
    Resolution resolution;
    try {
        resolution = graph_->resolve(vertex, {});
    } catch (const Error& error) {
        remark = fmt::format(" failed: {}", error.what());
        return {.status = Status::failed};
    }

    if (const Skip* skip = std::get_if<Skip>(&resolution)) {
        remark = skip->left_out ? " left out" : " skipped: " + skip->reason;
        return {.status = Status::skipped, .left_out = skip->left_out};
    }

    const Step* step = std::get_if<Step>(&resolution);
    Outcome outcome = step != nullptr ? execute(vertex, *step) : std::get<Outcome>(resolution);
    if (outcome.status == Status::failed) {
        remark += outcome.reason.empty() ? " failed" : " failed: " + outcome.reason;
        return outcome;
    }

    for (const Fault& fault : graph_->unmet_requirements(vertex, outcome.values)) {
        remark += " failed: " + fault.message;
        outcome.status = Status::failed;
    }
    return outcome;
}

Outcome Study::execute(VertexId vertex, const Step& step) {
    steps_[graph_->id(vertex)] = step;
    for (const Input& input : step.inputs) {
        const std::string origin =
            input.is_source() ? input.source : graph_->id(input.producer) + '/' + input.output;
        remarks_[vertex] += fmt::format(" {}<{}", input.name, origin);
    }

    const json::value* fail = step.parameters.if_contains("fail");
    if (fail != nullptr && fail->as_bool()) {
        return {.status = Status::failed};
    }

    Outcome outcome{.outputs = step.inspection->outputs};
    for (const char* name : {"v", "w"}) {
        if (const json::value* value = step.parameters.if_contains(name)) {
            outcome.values[name] = *value;
        }
    }
    return outcome;
}

std::string Study::results() const {
    const ResultsTable table = graph_->results();
    std::vector<std::string> columns = table.axis_columns;
    columns.emplace_back("status");
    columns.insert(columns.end(), table.value_columns.begin(), table.value_columns.end());
    return '\n' + csv_text(columns, table.rows);
}

std::vector<Fault> Study::refusal(const std::string& marked) {
    std::string document = whole_document(marked);
    std::string expected;
    for (std::size_t at = document.find(fault_mark); at != std::string::npos;
         at = document.find(fault_mark)) {
        Fault place;
        place_at_offset(place, document, at);
        expected += place_of(place);
        document.erase(at, fault_mark.size());
    }

    std::vector<Fault> faults = faults_of([&] { load(document); });
    std::string found;
    std::string messages;
    for (const Fault& fault : faults) {
        found += place_of(fault);
        messages += fmt::format("\n{} ({})", fault.message, fault.hint);
        BOOST_TEST(fault.file == request.document.string());
        BOOST_TEST(!fault.hint.empty());
    }
    BOOST_TEST_INFO(messages);
    BOOST_TEST(found == expected);
    return faults;
}

void Study::expect(const std::vector<Story>& stories) {
    for (const Story& story : stories) {
        BOOST_TEST_CONTEXT(story.document) {
            try {
                BOOST_TEST(run(story.document) == story.transcript);
            } catch (const Error& error) {
                BOOST_ERROR(place_of(error.fault()) << error.what());
            }
        }
    }
}

void Study::expect_refused(const std::vector<Mistake>& mistakes) {
    for (const Mistake& mistake : mistakes) {
        BOOST_TEST_CONTEXT(mistake.document) {
            const Fault fault = refusal(mistake.document).front();
            BOOST_TEST(fault.code == mistake.code);
            BOOST_TEST(contains(fault.message, mistake.message));
            BOOST_TEST(contains(fault.hint, mistake.hint));
        }
    }
}

}  // namespace tenon::test
