#pragma once

#include "tenon/cache/digest_memo.hpp"
#include "tenon/runtime/messages.hpp"

namespace tenon::runtime::slurm {

/// Moves the reads of this machine's own files to `node_local`, with their digests, which no other
/// machine could take. A file is shared if it lies on a network file system, or on that of the
/// document or the run.
void set_aside_node_files(ObservedReads& observed, const AttemptJob& job, cache::DigestMemo& memo);

}  // namespace tenon::runtime::slurm
