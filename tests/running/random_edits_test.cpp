#include <map>
#include <random>
#include <set>

#include <fmt/format.h>

#include "flow.hpp"

// Random graphs under random edits: a cached run equals a fresh one, and executes no case whose key
// is unchanged.

using namespace tenon;
using namespace tenon::test;

namespace {

constexpr int graph_count = 4;
constexpr int edits_per_graph = 8;
constexpr int node_count = 5;
constexpr int source_count = 3;

struct RandomNode {
    int name = 0;
    int setting = 0;
    int source = -1;
    bool uses_x = false;
    bool uses_y = false;
    bool forgets = false;           ///< Its output does not depend on what it is given.
    std::map<int, bool> producers;  ///< Whether each is gathered.
};

class RandomStudy : public Flow {
public:
    explicit RandomStudy(unsigned seed) : random_(seed) {
        for (int i = 0; i < source_count; ++i) {
            write(fmt::format("s{}", i), "start");
        }
        for (int i = 0; i < node_count; ++i) {
            nodes_.push_back(random_node(i));
        }
        save();
    }

    void edit() {
        const int index = below(node_count);
        std::vector<int>& axis = below(2) == 0 ? x_ : y_;

        switch (below(8)) {
            case 0:
                write(fmt::format("s{}", below(source_count)), fmt::to_string(below(3)));
                break;
            case 1:
                nodes_[index].setting = below(3);
                break;
            case 2:
                nodes_[index].name = next_name_++;
                break;
            case 3:
                nodes_[index] = random_node(index);
                break;
            case 4:
                axis.insert(axis.begin() + below(std::ssize(axis)), next_name_++);
                break;
            case 5:
                axis.resize(std::max<std::size_t>(1, axis.size() - 1));
                break;
            case 6:
                std::ranges::reverse(axis);
                break;
            default:
                shell("touch s*");
        }
        save();
    }

private:
    int below(std::ptrdiff_t limit) { return static_cast<int>(random_() % limit); }

    RandomNode random_node(int index) {
        RandomNode node{.name = next_name_++,
                        .setting = below(3),
                        .source = below(source_count + 1) - 1,
                        .uses_x = below(3) == 0,
                        .uses_y = below(3) == 0,
                        .forgets = below(5) == 0};
        for (int earlier = 0; earlier < index; ++earlier) {
            if (below(3) == 0) {
                node.producers[earlier] = below(2) == 0;
            }
        }
        return node;
    }

    Shell as_shell(const RandomNode& node) const {
        std::string files = node.source >= 0 ? fmt::format("in/s: s{}, ", node.source) : "";
        for (const auto& [producer, gathered] : node.producers) {
            files += fmt::format(R"(in/p{}: "${{{{ {}(nodes.n{}.outputs.out) }}}}", )", producer,
                                 gathered ? "all" : "", nodes_[producer].name);
        }

        const std::string variables =
            fmt::format("S: {}, X: {}, Y: {}", node.setting, node.uses_x ? "'${{ axes.x }}'" : "0",
                        node.uses_y ? "'${{ axes.y }}'" : "0");
        const char* script =
            "mkdir -p in; (echo $S $X $Y; find in -type f | sort | xargs -r cat) | cksum > out";
        return {fmt::format("n{}", node.name), node.forgets ? "echo same > out" : script,
                fmt::format("files: {{{}}}, env: {{{}}}", files, variables)};
    }

    void save() const {
        std::vector<Shell> shells;
        shells.reserve(nodes_.size());
        for (const RandomNode& node : nodes_) {
            shells.push_back(as_shell(node));
        }
        define(shells,
               fmt::format("axes: {{x: [{}], y: [{}]}}", fmt::join(x_, ", "), fmt::join(y_, ", ")));
    }

    std::mt19937 random_;
    int next_name_ = 10;
    std::vector<RandomNode> nodes_;
    std::vector<int> x_ = {1, 2};
    std::vector<int> y_ = {3, 4};
};

/// Checks a run against the keys of all the earlier ones, and adds its own.
void expect_only_new_keys_executed(const RunReply& run, std::set<std::string>& known) {
    const std::set<std::string> earlier = known;
    const json::value plan = run.record("plan.json");

    for (const json::value& planned : plan.at("cases").as_array()) {
        const std::string key(planned.at("key").as_string());
        const bool was_executed = !run.up_to_date() && planned.at("status") == "succeeded";
        BOOST_TEST(was_executed != earlier.contains(key), compact_json(planned));
        known.insert(key);
    }
}

}  // namespace

BOOST_AUTO_TEST_SUITE(random_edits_tests)

BOOST_AUTO_TEST_CASE(a_cached_run_equals_a_fresh_one_and_executes_only_new_keys) {
    for (unsigned seed = 1; seed <= graph_count; ++seed) {
        RandomStudy study(seed);
        std::set<std::string> keys;

        for (int edit = 0; edit <= edits_per_graph; ++edit, study.edit()) {
            BOOST_TEST_CONTEXT("seed " << seed << ", edit " << edit) {
                const RunReply cached = study.run_ok({"-j", edit % 2 == 0 ? "1" : "3"});
                const RunReply fresh = study.run_ok({"--cache", "off", "-o", "fresh"});

                BOOST_TEST(cached.record("outputs/index.json") ==
                           fresh.record("outputs/index.json"));
                expect_only_new_keys_executed(cached, keys);
            }
        }
        study.require_verifies(study.path("outputs/latest"));
    }
}

BOOST_AUTO_TEST_SUITE_END()
