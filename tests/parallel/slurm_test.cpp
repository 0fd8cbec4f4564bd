#include <random>

#include <boost/test/unit_test.hpp>
#include <fmt/format.h>

#include "tenon/parallel/slurm/dispatcher.hpp"

using namespace tenon;
using namespace tenon::parallel::slurm;
using namespace std::chrono_literals;

namespace {

using Reply = SubmitReply::Kind;

/// Plays Slurm and the tasks for a dispatcher, a tenth of a second at a time.
struct Bench {
    Time now = Time() + 1h;
    Dispatcher dispatcher{{.tasks = 50, .array = 20}, 60s, now};

    std::vector<QueuedTask> queue;
    runtime::slurm::SpoolView spool;
    bool queue_answers = true;
    std::function<Reply(const Demand&)> answer = [](const Demand&) { return Reply::accepted; };
    bool queues_despite_failure = false;

    std::vector<std::size_t> arrays;  ///< The size of each that was asked for.
    std::vector<Ending> endings;
    std::vector<std::string> dismissed;
    int listings = 0;

    explicit Bench(int orders) {
        for (int order = 0; order < orders; ++order) {
            dispatcher.add(std::to_string(order), "tray");
        }
    }

    void pass(std::chrono::milliseconds time) {
        for (const Time end = now + time; now < end; now += 100ms) {
            if (dispatcher.wants_queue(now)) {
                dispatcher.see_queue(queue_answers ? std::optional(queue) : std::nullopt, now);
                ++listings;
            }
            dispatcher.see_spool(spool, now);
            std::ranges::move(dispatcher.take_endings(), std::back_inserter(endings));
            std::ranges::move(dispatcher.take_surplus(now), std::back_inserter(dismissed));
            if (const std::optional<Demand> demand = dispatcher.next_demand(now)) {
                submit(*demand);
            }
        }
    }

    void submit(const Demand& demand) {
        arrays.push_back(demand.tasks);
        const std::string job = std::to_string(arrays.size());
        const std::string name = demand.tray + '-' + job;

        const Reply reply = answer(demand);
        if (reply == Reply::accepted || queues_despite_failure) {
            for (std::size_t index = 0; index < demand.tasks; ++index) {
                queue.push_back({{job, std::to_string(index)}, "PENDING", "", name});
            }
        }
        dispatcher.note_submission(demand, name, {reply, job}, now);
    }

    void start(std::size_t task, const std::string& ticket, int earlier_cases = 0) {
        queue.at(task).state = "RUNNING";
        spool.claims.push_back({ticket, queue.at(task).id, earlier_cases, "n1"});
    }

    std::size_t live() const { return std::ranges::count_if(queue, &QueuedTask::is_live); }

    std::string only_fault() const {
        BOOST_TEST_REQUIRE(endings.size() == 1U);
        return endings.front().loss ? endings.front().loss->fault->code : "";
    }
};

std::string shape_text(const workflow::Policy& policy, const PartitionLimits& limits = {}) {
    const Shape shape = shape_of(policy, limits);
    std::vector<std::string> options = shape.options;
    std::erase(options, "--ntasks=1");
    std::erase(options, "--cpus-per-task=1");
    return fmt::format("{} | {}", fmt::join(options, " "), shape.window.count());
}

}  // namespace

BOOST_AUTO_TEST_SUITE(slurm_tests)

BOOST_AUTO_TEST_CASE(a_policy_becomes_options_and_a_window_for_packing) {
    const PartitionLimits limits =
        read_partition_limits("main*|1-00:00:00\nshort|10:00\nlong|infinite\n");

    BOOST_TEST(shape_text({}) == " | 120");
    BOOST_TEST(shape_text({.timeout = 10min}) == "--time=13 | 120");
    BOOST_TEST(shape_text({.timeout = 24h}, limits) == "--time=1440 | 0");
    BOOST_TEST(shape_text({.timeout = 24h, .slurm = {{"partition", "short,long"}}}, limits) ==
               "--partition=short,long --time=1514 | 120");
    BOOST_TEST(shape_text({.timeout = 8min, .slurm = {{"time", "0:10:00"}}}) ==
               "--time=0:10:00 | 60");
    BOOST_TEST(shape_text({.slurm = {{"partition", "short"}}}, limits) == "--partition=short | 30");

    BOOST_TEST(shape_text({.resources = {.memory = 1UL << 30, .gpus = 2},
                           .slurm = {{"mem-per-cpu", "1G"}, {"exclusive", std::nullopt}}}) ==
               "--exclusive --gpus=2 --mem=1024M | 120");
    BOOST_TEST(shape_text({.resources = {.cpus = 2, .tasks = 3, .memory = 1UL << 30, .gpus = 1},
                           .slurm = {{"gres", "gpu:a100:1"}}}) ==
               "--cpus-per-task=2 --gres=gpu:a100:1 --mem-per-cpu=171M --ntasks=3 | 120");
}

BOOST_AUTO_TEST_CASE(a_case_taken_at_the_end_of_the_window_still_has_its_whole_timeout) {
    std::mt19937 random(1);
    for (int trial = 0; trial < 500; ++trial) {
        const std::chrono::seconds timeout(1 + random() % 20000);
        const std::chrono::minutes allowed(1 + random() % 400);

        const Shape shape = shape_of({.timeout = timeout}, {{"", allowed}});
        const auto limit =
            read_slurm_time(std::string_view(shape.options.back()).substr(7)).value();
        BOOST_TEST((shape.window + timeout <= limit));
        BOOST_TEST((limit <= allowed || timeout > allowed));
    }
}

BOOST_AUTO_TEST_CASE(times_are_read_in_each_of_slurm_s_forms) {
    const std::map<std::string, int> times = {{"5", 300},     {"5:07", 307},     {"1:05:07", 3907},
                                              {"1-2", 93600}, {"1-2:05", 93900}, {"1-0:0:7", 86407},
                                              {"", -1},       {"infinite", -1},  {"1:2:3:4", -1}};
    for (const auto& [text, seconds] : times) {
        BOOST_TEST(read_slurm_time(text).value_or(-1s).count() == seconds, text);
    }
}

BOOST_AUTO_TEST_CASE(what_sbatch_says_is_told_apart) {
    const std::string policy =
        "Job violates accounting/QOS policy (job submit limit, user's size and/or time limits)";
    const std::vector<std::pair<CommandResult, Reply>> replies = {
        {{.succeeded = true, .out = "Welcome\n17;cluster\n"}, Reply::accepted},
        {{.succeeded = true}, Reply::unclear},
        {{.was_cut_short = true}, Reply::unclear},
        {{.err = "Socket timed out on send/recv operation"}, Reply::unclear},
        {{.err = "AssocMaxSubmitJobLimit\n" + policy}, Reply::full},
        {{.err = policy}, Reply::full},
        {{.was_cut_short = true, .err = "Slurm job queue full, sleeping and retrying"},
         Reply::full},
        {{.err = "QOSMaxWallDurationPerJobLimit\n" + policy}, Reply::refused},
        {{.err = "Invalid account or account/partition combination specified"}, Reply::refused}};
    for (const auto& [result, kind] : replies) {
        BOOST_TEST((read_submit_reply(result).kind == kind), result.out << result.err);
    }
}

BOOST_AUTO_TEST_CASE(every_open_order_gets_a_task_within_the_limits) {
    Bench few(7);
    few.pass(1s);
    few.start(0, "0");
    few.pass(1min);
    BOOST_TEST(few.arrays == (std::vector<std::size_t>{7}));

    Bench many(500);
    many.pass(1h);
    BOOST_TEST(many.arrays == (std::vector<std::size_t>{20, 20, 10}));
    BOOST_TEST(many.listings < 170);
}

BOOST_AUTO_TEST_CASE(
    a_hidden_limit_is_approached_with_few_refusals_and_a_full_queue_is_waited_out) {
    Bench bench(500);
    std::size_t allowed = 0;
    bench.answer = [&](const Demand& demand) {
        return bench.live() + demand.tasks <= allowed ? Reply::accepted : Reply::full;
    };

    bench.pass(10min);
    BOOST_TEST(bench.endings.empty());
    allowed = 13;
    bench.pass(10min);
    BOOST_TEST(bench.live() == 13U);
    BOOST_TEST(bench.arrays.size() < 100U);
}

BOOST_AUTO_TEST_CASE(pending_tasks_are_dismissed_once_others_have_taken_their_orders) {
    Bench bench(3);
    bench.pass(2s);
    bench.start(0, "2", 2);
    bench.spool.reported = {"0", "1"};
    bench.pass(1500ms);

    BOOST_TEST(bench.endings.size() == 2U);
    BOOST_TEST(bench.dismissed.at(0) == "1");
    BOOST_TEST(bench.arrays.size() == 1U);
}

BOOST_AUTO_TEST_CASE(a_failed_submission_is_repeated_only_if_the_queue_lacks_it) {
    for (const Reply reply : {Reply::unclear, Reply::refused}) {
        Bench queued(1);
        queued.answer = [=](const Demand&) { return reply; };
        queued.queues_despite_failure = true;
        queued.pass(10min);
        BOOST_TEST(queued.arrays.size() == 1U);
        BOOST_TEST(queued.endings.empty());

        Bench absent(1);
        absent.answer = queued.answer;
        absent.pass(10min);
        BOOST_TEST(absent.only_fault() ==
                   (reply == Reply::refused ? "SLURM_REFUSED" : "SLURM_UNREACHABLE"));
        BOOST_TEST((absent.arrays.size() == 1) == (reply == Reply::refused));
    }
}

BOOST_AUTO_TEST_CASE(tasks_that_never_take_an_order_are_not_submitted_for_ever) {
    Bench bench(1);
    for (int turn = 0; turn < 600; ++turn) {
        bench.pass(100ms);
        for (QueuedTask& task : bench.queue) {
            task.state = "FAILED";
        }
    }
    BOOST_TEST(bench.arrays.size() == 3U);
    BOOST_TEST(bench.only_fault() == "SLURM_TASK_FAILED");
}

BOOST_AUTO_TEST_CASE(the_state_of_a_task_that_left_no_report_gives_the_fault) {
    struct Row {
        std::string state;
        int restarts;
        int earlier_cases;
        std::string code;
        bool is_pardoned;
    };

    const std::vector<Row> rows = {{"CANCELLED", 0, 0, "SLURM_JOB_LOST", true},
                                   {"NODE_FAIL", 0, 0, "SLURM_JOB_LOST", true},
                                   {"PREEMPTED", 0, 0, "SLURM_REQUEUED", true},
                                   {"RUNNING", 1, 0, "SLURM_REQUEUED", true},
                                   {"OUT_OF_MEMORY", 0, 0, "SLURM_OUT_OF_MEMORY", false},
                                   {"TIMEOUT", 0, 0, "SLURM_TIME_LIMIT", false},
                                   {"TIMEOUT", 0, 3, "SLURM_JOB_LOST", true}};

    for (const Row& row : rows) {
        Bench bench(1);
        bench.pass(1s);
        bench.start(0, "0", row.earlier_cases);
        bench.queue[0].state = row.state;
        bench.queue[0].id.restarts = row.restarts;
        bench.pass(5s);

        BOOST_TEST(bench.only_fault() == row.code, row.state);
        BOOST_TEST((bench.endings[0].loss->pardons > 0) == row.is_pardoned, row.state);
        BOOST_TEST(bench.endings[0].loss->needs_own_task == (row.earlier_cases > 0), row.state);
    }
}

BOOST_AUTO_TEST_CASE(a_job_that_vanishes_is_lost_only_after_a_listing_and_the_wait_for_late_files) {
    for (const bool report_comes : {true, false}) {
        Bench bench(1);
        bench.pass(1s);
        bench.start(0, "0");
        bench.queue.clear();

        bench.queue_answers = false;
        bench.pass(1h);
        bench.queue_answers = true;
        bench.pass(59s);
        BOOST_TEST(bench.endings.empty());

        bench.spool.reported.assign(report_comes ? 1 : 0, "0");
        bench.pass(1min);
        BOOST_TEST(bench.only_fault() == (report_comes ? "" : "SLURM_JOB_LOST"));
    }
}

BOOST_AUTO_TEST_SUITE_END()
