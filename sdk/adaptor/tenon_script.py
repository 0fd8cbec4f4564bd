"""Runs a user's Python script with its parameters.

The script finds two dictionaries: `parameters` to read, and `values` to fill. A parameter also
replaces the constant in each top-level `name = constant`, so that a script which knows nothing of
Tenon can be swept.
"""

from __future__ import annotations

import ast
import os
import sys
import traceback
import types
from typing import Any, Dict, Iterable, Iterator, Mapping

from tenon_driver import STEP_DIRECTORY, Failure, describe, unknown_name


class Parameters(Dict[str, Any]):
    """A dictionary that notes which names were asked for. Going through it asks for all."""

    def __init__(self, given: Mapping[str, Any]) -> None:
        super().__init__(given)
        self.asked: set[str] = set()

    def __getitem__(self, name: str) -> Any:
        self.asked.add(name)
        return super().__getitem__(name)

    def get(self, name: str, default: Any = None) -> Any:
        self.asked.add(name)
        return super().get(name, default)

    def __iter__(self) -> Iterator[str]:
        self.asked.update(self.keys())
        return super().__iter__()

    def items(self) -> Any:
        self.asked.update(self.keys())
        return super().items()

    def values(self) -> Any:
        self.asked.update(self.keys())
        return super().values()


def is_constant(expression: ast.expr) -> bool:
    try:
        ast.literal_eval(expression)
    except (ValueError, TypeError):
        return False
    return True


def constant_assignments(tree: ast.Module) -> Iterator[tuple[str, ast.Assign | ast.AnnAssign]]:
    for statement in tree.body:
        if not isinstance(statement, (ast.Assign, ast.AnnAssign)) or statement.value is None:
            continue

        targets = statement.targets if isinstance(statement, ast.Assign) else [statement.target]
        if len(targets) == 1 and isinstance(targets[0], ast.Name) and is_constant(statement.value):
            yield targets[0].id, statement


def replace_constants(tree: ast.Module, parameters: Mapping[str, Any]) -> dict[str, Any]:
    """Points those assignments at new variables, and returns the variables."""
    variables = {}
    for name, statement in constant_assignments(tree):
        if name not in parameters or statement.value is None:
            continue

        # A whole number arrives as an int, however it was written.
        value = parameters[name]
        if isinstance(ast.literal_eval(statement.value), float) and type(value) is int:
            value = float(value)

        variable = f"_tenon_{name}"
        variables[variable] = value
        statement.value = ast.copy_location(ast.Name(variable, ast.Load()), statement.value)
    return variables


def has_own_parameters(node: ast.AST) -> bool:
    """Whether it is a function that assigns a variable of that name."""
    if not isinstance(node, ast.FunctionDef):
        return False

    names = (inner for inner in ast.walk(node) if isinstance(inner, ast.Name))
    return any(name.id == "parameters" and isinstance(name.ctx, ast.Store) for name in names)


def nodes_that_see_parameters(tree: ast.Module) -> Iterator[ast.AST]:
    pending: list[ast.AST] = [tree]
    while pending:
        node = pending.pop()
        if not has_own_parameters(node):
            yield node
            pending.extend(ast.iter_child_nodes(node))


def names_looked_up(nodes: Iterable[ast.AST]) -> set[str]:
    """Each x of `parameters["x"]` and `parameters.get("x")`, also in a branch that is not taken."""
    names = set()
    for node in nodes:
        if isinstance(node, ast.Subscript):
            owner, key = node.value, node.slice
        elif isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute) and node.args:
            owner, key = node.func.value, node.args[0]
        else:
            continue

        is_lookup = isinstance(owner, ast.Name) and owner.id == "parameters"
        if is_lookup and isinstance(key, ast.Constant):
            names.add(str(key.value))
    return names


def place_of(error: BaseException, script: str) -> str:
    """The innermost line of the user's own files on the way to the exception."""
    driver_folder = os.path.dirname(os.path.abspath(__file__))

    place = os.path.relpath(script, STEP_DIRECTORY)
    for frame in traceback.extract_tb(error.__traceback__):
        is_staged = frame.filename.startswith(STEP_DIRECTORY + os.sep)
        if is_staged and os.path.dirname(frame.filename) != driver_folder:
            place = f"{os.path.relpath(frame.filename, STEP_DIRECTORY)}:{frame.lineno}"
    return place


def parse(path: str) -> ast.Module:
    try:
        with open(path, "rb") as file:
            return ast.parse(file.read(), path)
    except (SyntaxError, ValueError) as error:
        raise Failure(describe(error)) from error


def execute(tree: ast.Module, path: str, variables: dict[str, Any]) -> None:
    sys.argv = [path]
    sys.path.insert(0, os.path.dirname(path))
    try:
        exec(compile(tree, path, "exec"), variables)
    except SystemExit as error:
        if error.code not in (None, 0):
            raise Failure(f"{place_of(error, path)}: the script exited with: {error}") from error
    except Exception as error:
        traceback.print_exc()
        raise Failure(f"{place_of(error, path)}: {describe(error)}") from error
    finally:
        os.chdir(STEP_DIRECTORY)


def require_used(script: str, tree: ast.Module, given: Iterable[str], used: set[str]) -> None:
    for name in given:
        if name in used:
            continue
        if name in names_looked_up(ast.walk(tree)):
            raise Failure(
                f"{script} reads '{name}' from a `parameters` of its own, which hides the step's; "
                "remove that assignment"
            )
        raise unknown_name(f"{script} has no parameter", name, used)


def run_script(
    script: str, given: Mapping[str, Any], values: dict[str, Any], **predefined: Any
) -> dict[str, Any]:
    """Runs the script as `__main__`, adds its values to `values`, and returns its variables.

    Raises a Failure with file and line if the script fails, and if it has no use for a parameter.
    """
    path = os.path.join(STEP_DIRECTORY, script)
    tree = parse(path)
    parameters = Parameters(given)
    constants = {name for name, _ in constant_assignments(tree)}

    module = types.ModuleType("__main__")
    variables = vars(module)
    variables.update(predefined, __file__=path, parameters=parameters, values=values)
    variables.update(replace_constants(tree, given))

    # Pickling and data classes look for the script's names here.
    starter = sys.modules["__main__"]
    sys.modules["__main__"] = module
    try:
        execute(tree, path, variables)
    finally:
        sys.modules["__main__"] = starter

    used = constants | parameters.asked
    if variables.get("parameters") is parameters:
        used |= names_looked_up(nodes_that_see_parameters(tree))
    require_used(script, tree, given, used)

    if isinstance(variables.get("values"), dict):
        values.update(variables["values"])
    return variables
