"""The MUST rules of Provenance Run Crate 0.5 and of what it extends, as checks of a crate.

Each rule yields the ids of the entities that break it.
"""

import json
import re
from datetime import datetime
from urllib.parse import unquote

CONTEXTS = [
    "https://w3id.org/ro/crate/1.1/context",
    "https://w3id.org/ro/terms/workflow-run/context",
]
PROFILES = [f"https://w3id.org/ro/wfrun/{p}/0.5" for p in ("process", "workflow", "provenance")]
DESCRIPTOR = "ro-crate-metadata.json"
TOOL_TYPES = {"SoftwareApplication", "SoftwareSourceCode", "ComputationalWorkflow"}


def listed(value):
    return value if isinstance(value, list) else [value]


def types(entity):
    return set(listed(entity.get("@type", [])))


class Crate:
    def __init__(self, folder):
        self.folder = folder
        self.document = json.loads((folder / DESCRIPTOR).read_text())
        self.graph = self.document["@graph"]
        self.by_id = {entity["@id"]: entity for entity in self.graph}
        self.root = self.by_id["./"]

    def typed(self, name):
        return [entity for entity in self.graph if name in types(entity)]

    def ids(self, entity, key):
        return [reference["@id"] for reference in listed(entity.get(key, []))]

    def follow(self, entity, key):
        return [self.by_id.get(target, {}) for target in self.ids(entity, key)]

    def names(self, entity, key, wanted):
        """Whether the property names at least one entity, and each has a wanted type."""
        targets = self.follow(entity, key)
        return bool(targets) and all(types(target) & wanted for target in targets)

    def lacking(self, kind, key, wanted):
        return (e["@id"] for e in self.typed(kind) if not self.names(e, key, wanted))

    def path(self, entity):
        return self.folder / unquote(entity["@id"])


def the_graph_is_flat_and_closed(crate):
    if crate.document["@context"] != CONTEXTS or len(crate.by_id) != len(crate.graph):
        yield DESCRIPTOR
    for entity in crate.graph:
        nested = [v for value in entity.values() for v in listed(value) if isinstance(v, dict)]
        if not types(entity) or any(list(v) != ["@id"] or v["@id"] not in crate.by_id
                                    for v in nested):
            yield entity["@id"]


def ids_are_uri_references(crate):
    part = r"([\w\-.~:/@=,]|%[0-9A-F]{2})*"
    return (id for id in crate.by_id if not re.fullmatch(f"{part}(#{part})?", id, re.ASCII))


def the_descriptor_is_about_the_root(crate):
    descriptor = crate.by_id[DESCRIPTOR]
    if types(descriptor) != {"CreativeWork"} or crate.ids(descriptor, "about") != ["./"]:
        yield DESCRIPTOR


def the_root_is_a_dated_and_licensed_dataset(crate):
    keys = ("name", "description", "license", "datePublished")
    if "Dataset" not in types(crate.root) or not all(crate.root.get(key) for key in keys):
        yield "./"
    else:
        datetime.strptime(crate.root["datePublished"], "%Y-%m-%dT%H:%M:%S.%f%z")


def the_root_conforms_to_the_profiles(crate):
    works = [e["@id"] for e in crate.follow(crate.root, "conformsTo") if "CreativeWork" in types(e)]
    return (profile for profile in PROFILES if profile not in works)


def data_entities_are_present_and_parts_of_the_root(crate):
    parts = [crate.root]
    for entity in parts:
        if "Dataset" in types(entity):
            parts.extend(crate.follow(entity, "hasPart"))
    reached = {entity.get("@id") for entity in parts}

    for kind, is_there in (("File", "is_file"), ("Dataset", "is_dir")):
        for entity in crate.typed(kind):
            if entity["@id"] not in reached or not getattr(crate.path(entity), is_there)():
                yield entity["@id"]


def the_main_workflow_is_a_file_that_was_run(crate):
    mains = crate.follow(crate.root, "mainEntity")
    instruments = [crate.follow(action, "instrument") for action in crate.typed("CreateAction")]
    required = {"File", "SoftwareSourceCode", "ComputationalWorkflow"}
    if len(mains) != 1 or not required <= types(mains[0]) or mains not in instruments:
        yield "./"


def workflows_have_a_language_and_tools(crate):
    yield from crate.lacking("ComputationalWorkflow", "programmingLanguage", {"ComputerLanguage"})
    yield from crate.lacking("ComputationalWorkflow", "hasPart", TOOL_TYPES)


def a_workflow_with_steps_is_a_how_to(crate):
    for entity in crate.typed("ComputationalWorkflow"):
        is_contextual_file = entity["@id"].startswith("#") and "File" in types(entity)
        if is_contextual_file or ("step" in entity and "HowTo" not in types(entity)):
            yield entity["@id"]


def each_step_and_its_tool_belong_to_one_workflow(crate):
    yield from crate.lacking("HowToStep", "workExample", TOOL_TYPES)
    for step in crate.typed("HowToStep"):
        owners = [w for w in crate.typed("HowTo") if step["@id"] in crate.ids(w, "step")]
        tools = set(crate.ids(step, "workExample"))
        if len(owners) != 1 or not tools <= set(crate.ids(owners[0], "hasPart")):
            yield step["@id"]


def actions_name_their_tools(crate):
    return crate.lacking("CreateAction", "instrument", TOOL_TYPES)


def control_actions_join_a_step_to_runs_of_its_tool(crate):
    yield from crate.lacking("ControlAction", "instrument", {"HowToStep"})
    yield from crate.lacking("ControlAction", "object", {"CreateAction"})
    for control in crate.typed("ControlAction"):
        tools = [crate.ids(step, "workExample") for step in crate.follow(control, "instrument")]
        if any(crate.ids(a, "instrument") not in tools for a in crate.follow(control, "object")):
            yield control["@id"]


def the_engine_points_to_the_steps_and_the_run(crate):
    yield from crate.lacking("OrganizeAction", "instrument", {"SoftwareApplication"})
    yield from crate.lacking("OrganizeAction", "object", {"ControlAction"})
    for engine in crate.typed("OrganizeAction"):
        instruments = [crate.ids(run, "instrument") for run in crate.follow(engine, "result")]
        if instruments != [crate.ids(crate.root, "mainEntity")]:
            yield engine["@id"]


def a_step_comes_after_those_whose_outputs_it_takes(crate):
    runs = [
        (step, action)
        for control in crate.typed("ControlAction")
        for step in crate.follow(control, "instrument")
        for action in crate.follow(control, "object")
    ]
    made_at = {id: step["position"] for step, action in runs for id in crate.ids(action, "result")}
    for step, action in runs:
        if any(made_at.get(id, -1) >= step["position"] for id in crate.ids(action, "object")):
            yield step["@id"]


def slots_are_typed_formal_parameters(crate):
    yield from (e["@id"] for e in crate.typed("FormalParameter") if not e.get("additionalType"))
    for tool in crate.typed("ComputationalWorkflow") + crate.typed("SoftwareApplication"):
        for key in ("input", "output", "environment"):
            if key in tool and not crate.names(tool, key, {"FormalParameter"}):
                yield tool["@id"]


def only_an_input_of_the_workflow_fills_its_slot(crate):
    for main in crate.follow(crate.root, "mainEntity"):
        names = {slot["@id"]: slot["name"] for slot in crate.follow(main, "input")}
        for entity in crate.graph:
            filled = [names[id] for id in crate.ids(entity, "exampleOfWork") if id in names]
            if any(name != entity.get("name") for name in filled):
                yield entity["@id"]


RULES = [
    the_graph_is_flat_and_closed,
    ids_are_uri_references,
    the_descriptor_is_about_the_root,
    the_root_is_a_dated_and_licensed_dataset,
    the_root_conforms_to_the_profiles,
    data_entities_are_present_and_parts_of_the_root,
    the_main_workflow_is_a_file_that_was_run,
    workflows_have_a_language_and_tools,
    a_workflow_with_steps_is_a_how_to,
    each_step_and_its_tool_belong_to_one_workflow,
    actions_name_their_tools,
    control_actions_join_a_step_to_runs_of_its_tool,
    the_engine_points_to_the_steps_and_the_run,
    a_step_comes_after_those_whose_outputs_it_takes,
    slots_are_typed_formal_parameters,
    only_an_input_of_the_workflow_fills_its_slot,
]


def broken_rules(crate):
    """The name of each rule that is broken, with the entities that break it."""
    return {rule.__name__: ids for rule in RULES if (ids := list(rule(crate)))}
