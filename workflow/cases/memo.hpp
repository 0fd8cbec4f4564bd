#pragma once

#include <exception>
#include <functional>
#include <mutex>
#include <string>
#include <unordered_map>

#include "tenon/workflow/cases/grid.hpp"

namespace tenon::workflow {

/// Remembers results that many cases share, and faults too. Safe to use from many threads.
class Memo {
public:
    /// The result of `subject` at the point's entries on `axes`. It stays valid with the memo.
    Value recall(const void* subject, const AxisSet& axes, const Point& point,
                 const std::function<Value()>& compute);

private:
    struct Entry {
        std::mutex mutex;
        bool done = false;
        Value value;
        std::exception_ptr failure;
    };

    std::mutex mutex_;
    std::unordered_map<std::string, Entry> entries_;
};

}  // namespace tenon::workflow
