#include "tenon/runtime/slurm/spool.hpp"

#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <set>

#include <fmt/format.h>

#include "tenon/cache/programs.hpp"
#include "tenon/evidence/read_record.hpp"
#include "tenon/sdk/directory.hpp"
#include "tenon/sdk/number.hpp"
#include "tenon/sdk/publish.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::runtime::slurm {
namespace {

constexpr const char* orders_folder = "orders";
constexpr const char* trays_folder = "trays";
constexpr const char* claims_folder = "claims";
constexpr const char* reports_folder = "reports";
constexpr const char* departures_folder = "departures";
constexpr const char* submissions_folder = "submissions";
constexpr const char* cancel_request = "cancel";

std::vector<std::string> published_names(const Path& folder) {
    std::vector<std::string> names;
    for (DirectoryEntry& entry : list_directory(folder)) {
        if (!entry.name.starts_with('.')) {
            names.push_back(std::move(entry.name));
        }
    }
    return names;
}

/// Not synced: after power loss a torn record is an attempt to make again.
template <class Record>
void publish_record(const Path& path, const Record& record) {
    publish_file(path, message_text(record), {.replace = true, .durable = false});
}

/// A task that is still ending may be writing there, or NFS may keep a file that is open.
void remove_if_possible(const Path& path) {
    try {
        remove_tree(path);
    } catch (const Error&) {
        return;
    }
}

std::string task_name(const TaskId& task) {
    return fmt::format("{},{},{}", task.job, task.index, task.restarts);
}

int count_in(std::string_view field) {
    return static_cast<int>(parse_double(field).value_or(0));
}

TaskId task_in(const std::vector<std::string_view>& fields) {
    return {std::string(fields[0]), std::string(fields[1]), count_in(fields[2])};
}

}  // namespace

Path Spool::folder_of(const std::string& ticket) const {
    return directory_ / orders_folder / ticket;
}

Path Spool::order_file(const std::string& ticket) const {
    return folder_of(ticket) / "order.json";
}

Path Spool::tray_folder(const std::string& tray) const {
    return directory_ / trays_folder / tray;
}

void Spool::create() const {
    for (const char* folder : {orders_folder, trays_folder, claims_folder, reports_folder,
                               departures_folder, submissions_folder}) {
        make_directories(directory_ / folder);
    }
}

void Spool::post(const std::string& ticket, const Order& order) const {
    // The order comes first: a ticket in a tray may be claimed at once.
    make_directory(folder_of(ticket));
    write_new_file(order_file(ticket), message_text(order));

    make_directory(tray_folder(order.tray));
    write_new_file(tray_folder(order.tray) / ticket, "");
}

void Spool::add_submission(const std::string& name, const Submission& submission) const {
    publish_record(directory_ / submissions_folder / name, submission);
}

SpoolView Spool::view() const {
    SpoolView view;

    // A claim goes only after its report has come, so in this order neither is missed.
    for (const std::string& name : published_names(directory_ / claims_folder)) {
        const std::vector<std::string_view> fields = split(name, ',');
        if (fields.size() >= 6) {
            view.claims.push_back({.ticket = std::string(fields[3]),
                                   .task = task_in(fields),
                                   .earlier_cases = count_in(fields[4]),
                                   .node = std::string(fields[5])});
        }
    }
    view.reported = published_names(directory_ / reports_folder);

    for (const std::string& name : published_names(directory_ / departures_folder)) {
        const std::vector<std::string_view> fields = split(name, ',');
        if (fields.size() == 3) {
            view.departed.push_back(task_in(fields));
        }
        remove_if_possible(directory_ / departures_folder / name);
    }
    return view;
}

std::vector<std::pair<std::string, Order>> Spool::standing_orders() const {
    // In the order in which a ticket moves.
    std::set<std::string> tickets;
    for (const std::string& tray : published_names(directory_ / trays_folder)) {
        const std::vector<std::string> open = open_tickets(tray);
        tickets.insert(open.begin(), open.end());
    }

    const SpoolView taken = view();
    tickets.insert(taken.reported.begin(), taken.reported.end());
    for (const Claim& claim : taken.claims) {
        tickets.insert(claim.ticket);
    }

    std::vector<std::pair<std::string, Order>> orders;
    for (const std::string& ticket : tickets) {
        if (std::optional<Order> standing = order(ticket)) {
            orders.emplace_back(ticket, std::move(*standing));
        }
    }
    return orders;
}

bool Spool::take_back(const std::string& ticket, const std::string& tray) const {
    return ::unlink((tray_folder(tray) / ticket).c_str()) == 0;
}

void Spool::withdraw(const std::string& ticket) const {
    remove_tree(order_file(ticket));
}

void Spool::forget(const std::string& ticket) const {
    remove_if_possible(folder_of(ticket));
    remove_if_possible(directory_ / reports_folder / ticket);
}

void Spool::close_trays() const {
    remove_if_possible(directory_ / trays_folder);
}

void Spool::remove() const {
    remove_if_possible(directory_);
}

bool Spool::request_cancel() const {
    try {
        File::append(directory_ / cancel_request).close();
        return true;
    } catch (const Error&) {
        if (is_present(directory_)) {
            throw;
        }
        return false;
    }
}

bool Spool::take_cancel_request() const {
    return ::unlink((directory_ / cancel_request).c_str()) == 0;
}

std::optional<Submission> Spool::submission(const std::string& name) const {
    return evidence::read_record_if_sound<Submission>(directory_ / submissions_folder / name);
}

std::vector<std::string> Spool::open_tickets(const std::string& tray) const {
    return published_names(tray_folder(tray));
}

std::optional<Path> Spool::claim(const std::string& tray, const Claim& claim) const {
    // The digits tell apart two starts of one task.
    Path taken = directory_ / claims_folder /
                 fmt::format("{},{},{},{},{}", task_name(claim.task), claim.ticket,
                             claim.earlier_cases, claim.node, random_digits(8));

    const Path open = tray_folder(tray) / claim.ticket;
    if (std::rename(open.c_str(), taken.c_str()) == 0) {
        return taken;
    }
    if (errno != ENOENT && errno != ESTALE) {
        throw_system_error("claim", open.string());
    }

    // NFS repeats a rename whose answer was lost, and reports that the repeat failed.
    return is_present(taken) ? std::optional(taken) : std::nullopt;
}

std::optional<Order> Spool::order(const std::string& ticket) const {
    return evidence::read_record_if_sound<Order>(order_file(ticket));
}

bool Spool::is_wanted(const std::string& ticket) const {
    return is_present(order_file(ticket));
}

bool Spool::is_open(const std::string& tray) const {
    return is_present(tray_folder(tray));
}

void Spool::report(const std::string& ticket, const Report& report, const Path& claim) const {
    publish_record(directory_ / reports_folder / ticket, report);
    remove_if_possible(claim);
}

std::optional<Report> Spool::report_of(const std::string& ticket) const {
    return evidence::read_record_if_sound<Report>(directory_ / reports_folder / ticket);
}

void Spool::depart(const TaskId& task) const {
    try {
        if (is_present(directory_ / trays_folder)) {
            File::append(directory_ / departures_folder / task_name(task)).close();
        }
    } catch (const Error&) {
        // The run has just ended, or else the queue will tell the coordinator.
        return;
    }
}

std::chrono::milliseconds patience() {
    const std::string given = cache::environment_value("TENON_SLURM_PATIENCE").value_or("");
    const std::chrono::duration<double> limit(
        std::clamp(parse_double(given).value_or(90), 1.0, 86400.0));
    return std::chrono::duration_cast<std::chrono::milliseconds>(limit);
}

}  // namespace tenon::runtime::slurm
