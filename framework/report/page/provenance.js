// What the run was made from: its inputs, its programs and its documents.

function adaptorFact({route, plugin, application}) {
  const programs = [application && programText(application), `plugin ${programText(plugin)}`];
  return [route, programs.filter(Boolean).join(", ")];
}

function runFacts(run) {
  const signature = (key) => ["signed by the key", [
    el("div", {class: "digest"}, key),
    muted("Only “tenon verify --key” shows whether it is one that you trust."),
  ]];

  return facts([
    ["runner", programText(run.generator)],
    ["platform", run.platform],
    ["jobs", String(run.policy.jobs)],
    ...(run.policy.only.length > 0 ? [["only", run.policy.only.join(", ")]] : []),
    ...run.signers.map(signature),
  ]);
}

function documentText({source, text, cut}) {
  return el("details", {class: "card document"},
    el("summary", {}, source, cut && el("span", {class: "muted"}, " (its beginning)")),
    el("pre", {}, text));
}

function provenanceSection(run) {
  return section("provenance", "Provenance", null,
    el("div", {class: "card provenance"},
      mapBlock("Inputs", run.inputs),
      block("Programs", facts(run.adapters.map(adaptorFact))),
      block("Run", runFacts(run))),
    run.documents.map(documentText));
}
