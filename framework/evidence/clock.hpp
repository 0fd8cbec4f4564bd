#pragma once

#include <chrono>
#include <string>

namespace tenon::evidence {

using Time = std::chrono::sys_time<std::chrono::microseconds>;

Time now();

/// In UTC: "2027-01-02T18:14:00.123456Z". Timestamps sort as text.
std::string timestamp(Time time);

/// To the microsecond.
double seconds_between(Time start, Time end);

}  // namespace tenon::evidence
