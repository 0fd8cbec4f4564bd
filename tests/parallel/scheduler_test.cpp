#include "tenon/parallel/scheduler.hpp"

#include <random>

#include <boost/test/unit_test.hpp>

using namespace tenon::parallel;
using namespace std::chrono_literals;

namespace {

const Scheduler::Time start_time;

/// Drives a scheduler over a random graph, finishing attempts in random order.
class Simulation {
public:
    explicit Simulation(unsigned seed) : random_(seed) {}

    void run() {
        while (waits_.size() < 200) {
            add_vertex();
        }

        while (!scheduler_.is_done()) {
            while (const std::optional<Task> task = scheduler_.next(start_time)) {
                take(*task);
            }
            BOOST_TEST(!scheduler_.may_have_task());
            BOOST_TEST_REQUIRE(!running_.empty());
            finish_one();
        }
        BOOST_TEST(finished_.size() + joins_.size() == waits_.size());
    }

private:
    int below(std::size_t limit) { return static_cast<int>(random_() % limit); }

    void add_vertex() {
        std::set<VertexId> waits;
        for (int count = waits_.empty() ? 0 : below(3); count > 0; --count) {
            waits.insert(below(waits_.size()));
        }

        const bool is_join = below(5) == 0 && !waits_.empty();
        if (is_join) {
            joins_.insert(waits_.size());
        }
        scheduler_.add(waits_.emplace_back(waits.begin(), waits.end()), is_join);
    }

    bool is_ready(VertexId vertex) const {
        return std::ranges::all_of(waits_[vertex], [this](VertexId earlier) {
            return joins_.contains(earlier) ? is_ready(earlier) : finished_.contains(earlier);
        });
    }

    void take(const Task& task) {
        if (task.kind == Task::Kind::prepare) {
            BOOST_TEST(is_ready(task.vertex));
            const Resources wanted{
                .cpus = 1 + below(4), .gpus = below(3), .named = {{"licence", below(2)}}};
            scheduler_.want_attempt(task.vertex, wanted, std::nullopt);
            return;
        }

        running_.push_back(task);
        int cpus = 0;
        int licences = 0;
        std::multiset<int> gpus;
        for (const Task& attempt : running_) {
            cpus += attempt.grant.resources.cpus;
            licences += attempt.grant.resources.named.at("licence");
            gpus.insert(attempt.grant.gpus.begin(), attempt.grant.gpus.end());
        }
        BOOST_TEST((cpus <= 6 && licences <= 1));
        BOOST_TEST((gpus.count(0) <= 1 && gpus.count(1) <= 1 && gpus.count(2) == 0));
    }

    void finish_one() {
        const auto ended = running_.begin() + below(running_.size());
        scheduler_.release(ended->grant);
        scheduler_.finish(ended->vertex, false);
        BOOST_TEST(finished_.insert(ended->vertex).second);
        running_.erase(ended);
    }

    std::mt19937 random_;
    Scheduler scheduler_{{.cpus = 6, .amounts = {{"gpus", 2}, {"licence", 1}}}};
    std::vector<std::vector<VertexId>> waits_;
    std::set<VertexId> joins_;
    std::set<VertexId> finished_;
    std::vector<Task> running_;
};

}  // namespace

BOOST_AUTO_TEST_SUITE(scheduler_tests)

BOOST_AUTO_TEST_CASE(each_case_runs_once_after_what_it_waits_for_and_within_the_capacity) {
    for (unsigned seed = 0; seed < 30; ++seed) {
        BOOST_TEST_CONTEXT("seed " << seed) {
            Simulation(seed).run();
        }
    }
}

BOOST_AUTO_TEST_CASE(a_retry_waits_for_its_time_unless_the_run_stops) {
    Scheduler scheduler({.cpus = 1});
    scheduler.add({}, false);
    scheduler.next(start_time);
    scheduler.want_attempt(0, {}, start_time + 5s);

    BOOST_TEST(!scheduler.next(start_time + 4s));
    BOOST_TEST((scheduler.next_retry() == start_time + 5s));

    scheduler.stop();
    BOOST_TEST((scheduler.next(start_time)->kind == Task::Kind::abandon));
}

BOOST_AUTO_TEST_CASE(a_failure_is_passed_through_joins_also_to_vertices_added_later) {
    Scheduler scheduler({.cpus = 1});
    scheduler.add({}, false);
    scheduler.add(std::vector<VertexId>{0}, true);
    scheduler.add(std::vector<VertexId>{1}, false);

    scheduler.finish(scheduler.next(start_time)->vertex, true);
    scheduler.add(std::vector<VertexId>{1}, false);

    BOOST_TEST(scheduler.follows_failure(2));
    BOOST_TEST(scheduler.follows_failure(3));
}

BOOST_AUTO_TEST_SUITE_END()
