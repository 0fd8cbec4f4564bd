#include "tenon/sdk/adaptor/formats/picture.hpp"
#include "tenon/support/adaptor_checks.hpp"

using namespace tenon;
using namespace tenon::test;

BOOST_AUTO_TEST_SUITE(r_tests)

namespace {

struct RProject : AdaptorProject {
    RProject() : AdaptorProject("r") {}

    /// Runs model.R, and gives its values as JSON.
    std::string values(const std::string& fields) const {
        describe("script: model.R\n" + fields);
        return compact_json(values_of(run_ok(), "r"));
    }
};

BadCase bad_r_script(const std::string& script, const std::string& message,
                     const std::string& fields = "") {
    return {"script: model.R\n" + fields, {{"model.R", script}}, message};
}

}  // namespace

BOOST_FIXTURE_TEST_CASE(the_example_fits_the_least_squares_line, RProject) {
    const RunReply run = run_example();

    // The sums of products about the means of R's data set `cars`.
    const double slope = 5387.4 / 1370;
    BOOST_TEST(is_close(values_of(run, "r@degree=1").at("coefficients").at(1), slope));
    BOOST_TEST(values_of(run, "r@degree=2").at("coefficients").as_array().size() == 3);
    BOOST_TEST(read_png_size(run.output("r@degree=1", "fit.png")).width == 800);

    check_second_run_executes_nothing("example.yaml");
    check_same_outputs(run, run_ok({"--cache", "off", "-j", "2"}, "example.yaml"));
    check_damage_fails(run, "r@degree=1", "fit");
    check_damage_fails(run, "r@degree=1", "report.json");

    write("flow.yaml", read("example.yaml"));
    check_missing_application("r-base-core");
    check_export_verifies_alone(run);
}

BOOST_FIXTURE_TEST_CASE(data_goes_in_and_comes_back_exactly, RProject) {
    const std::string data =
        R"json({"text":"\n\"); quit(status = 3) # \\ é1","empty":"","na":"NA","null":null,)json"
        R"json("tiny":1.2345678901234568e-300,"truth":[true,false],"vector":[1,2.5],)json"
        R"json("matrix":[[1,2],[3,4]],"none":[],"map":{},"mixed":[1,"a",[1,2]],)json"
        R"json("rows":[{"a":1,"b c":"x"},{"a":null,"b c":"y"}]})json";
    write("model.R", R"(
shapes <- c(class(data$vector), class(data$rows), data$matrix[1, 2])
others <- list(c(a = 1, b = 2), I(1), factor("f"), as.Date("2024-01-31"), mtcars[1, 1:2])
)");

    BOOST_TEST(values("parameters: {data: " + data + "}\nvalues: [data, shapes, others]") ==
               R"({"data":)" + data + R"(,"shapes":["numeric","data.frame","2"],)" +
                   R"("others":[{"a":1,"b":2},[1],"f","2024-01-31",)" +
                   R"([{"row":"Mazda RX4","mpg":21,"cyl":6}]]})");
}

BOOST_FIXTURE_TEST_CASE(a_parameter_holds_when_first_read_and_an_edited_file_reruns, RProject) {
    write("lib/defaults.R", "d <- 0\nderived <- d * 10\n");
    write("data/n.csv", "n\n5\n");
    write("model.R", R"script(rm(list = ls())
note <- r"(it's "raw")"
a <- 0; b = as.integer(commandArgs(TRUE)[1])
pair <- function() c(1, 2)
c <- c(pair(), 3)
c <- c + 1
if (!exists("d")) stop("no d")
source("./lib/defaults.R")
for (step in 1:2) a <- a + 1
paste <- function(...) stop("the driver must not call this")
seen <- c(a, b, c, derived, read.csv(file.path("data", "n.csv"))$n)
setwd(tempdir())
quit()
seen <- 0
)script");

    const std::string fields = "parameters: {a: 1, b: 2, c: 2, d: 4}\nvalues: [seen]";
    BOOST_TEST(values(fields) == R"({"seen":[3,2,3,40,5]})");

    edit("lib/defaults.R", "10", "20");
    BOOST_TEST(values(fields) == R"({"seen":[3,2,3,80,5]})");
}

BOOST_FIXTURE_TEST_CASE(a_seed_fixes_files_and_plots, RProject) {
    write("model.R", "x <- rnorm(5); plot(x); dev.off(); hist(x); write.csv(x, 'x.csv')");
    describe("script: model.R\nseed: 1\nplots: [a, b]\nplot_format: svg\noutputs: {x: x.csv}");
    const RunReply run = run_ok();

    BOOST_TEST(run.output("r", "a.svg") != run.output("r", "b.svg"));
    check_damage_fails(run, "r", "b");
    check_same_outputs(run, run_ok({"--cache", "off"}));
}

BOOST_FIXTURE_TEST_CASE(a_parameter_that_the_script_never_reads_is_refused, RProject) {
    check_refused({
        bad_r_script("y <- mass", "did you mean 'mass'?", "parameters: {mas: 1}"),
        bad_r_script("y <- s$k + 'k' # k", "has no parameter 'k'", "parameters: {k: 1}"),
        bad_r_script("k <- 1; `k` = 2; y <- k(rnorm(k = 5))", "no parameter 'k'",
                     "parameters: {k: 1}"),
        bad_r_script("plot(1)", "has an output 'a' already", "plots: [a]\noutputs: {a: b.txt}"),
    });
}

BOOST_FIXTURE_TEST_CASE(a_failure_is_told_in_rs_words, RProject) {
    check_failed({
        bad_r_script("x <- 1\ny <- nothing", "model.R:2: object 'nothing' not found"),
        bad_r_script("x <- (1;", "unexpected ';'"),
        bad_r_script("library(absent)", "there is no package called"),
        bad_r_script("quit(status = 3)", "quit with status 3"),
        bad_r_script("base::quit()", "stopped before the work was done"),
        bad_r_script("x <- mean(c(1, NA))", "the value 'x' is NA", "values: [x]"),
        bad_r_script("x <- 1", "leaves no variable 'pi'", "values: [pi]"),
        bad_r_script("x <- as.numeric('a')", "NAs introduced by coercion", "warnings: fail"),
        bad_r_script("x <- 1", "the script drew 0", "plots: [a]"),
        bad_r_script("{base::rm(k); k <- 2}", "'k' was removed and set anew", "parameters: {k: 1}"),
    });
}

BOOST_AUTO_TEST_SUITE_END()
