#include "tenon/workflow/cases/memo.hpp"

namespace tenon::workflow {
namespace {

template <class T>
void append_bytes(std::string& key, const T& value) {
    key.append(reinterpret_cast<const char*>(&value), sizeof(T));
}

}  // namespace

Value Memo::recall(const void* subject, const AxisSet& axes, const Point& point,
                   const std::function<Value()>& compute) {
    std::string key;
    append_bytes(key, reinterpret_cast<std::uintptr_t>(subject));
    for (const AxisId axis : axes) {
        append_bytes(key, point[axis]);
    }

    std::unique_lock table_lock(mutex_);
    Entry& entry = entries_[std::move(key)];
    table_lock.unlock();

    // Others wait here for the one that computes. Nothing depends on itself, so none waits forever.
    const std::lock_guard entry_lock(entry.mutex);
    if (!entry.done) {
        try {
            entry.value = compute();
        } catch (const Error&) {
            entry.failure = std::current_exception();
        }
        entry.done = true;
    }

    if (entry.failure) {
        std::rethrow_exception(entry.failure);
    }
    return entry.value.viewed();
}

}  // namespace tenon::workflow
