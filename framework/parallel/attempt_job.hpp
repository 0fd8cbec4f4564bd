#pragma once

#include "tenon/parallel/run_context.hpp"

namespace tenon::parallel {

/// Throws SECRET_MISSING for one that is not in the environment.
void require_secrets(const workflow::Policy& policy);

/// Throws unless the run has a step's secrets and resources, and Slurm if it is to run there.
void require_means(const workflow::Policy& policy, const Capacity& capacity, bool on_slurm);

/// A step as a worker takes it, but for its inputs and what differs between attempts.
runtime::AttemptJob job_for_step(const RunContext& context, const workflow::Node& node,
                                 const workflow::Step& step, const cache::KeyedStep& keyed);

/// A step's policy as its trace records it.
evidence::PolicyRecord policy_record(const workflow::Policy& policy, const cache::KeyedStep& keyed);

}  // namespace tenon::parallel
