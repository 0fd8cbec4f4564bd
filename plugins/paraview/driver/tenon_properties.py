"""Sets ParaView's properties from data, and refuses what ParaView would silently pass over."""

from __future__ import annotations

from typing import Any, Mapping

from paraview import servermanager

from tenon_arrays import find_array
from tenon_driver import Failure, unknown_name


def as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def choices_of(target: Any) -> list[str]:
    """Empty if the property takes more than a fixed set of texts."""
    has_choices = (
        servermanager.EnumerationProperty,
        servermanager.StringListProperty,
        servermanager.ArrayListProperty,
        servermanager.ProxyProperty,
    )
    return list(target.Available) if isinstance(target, has_choices) else []


def require_choices(target: Any, name: str, items: list[Any]) -> None:
    choices = choices_of(target)
    for item in items:
        if choices and isinstance(item, str) and item not in choices:
            raise unknown_name(f"{name} cannot be", item, choices)


def require_length(target: Any, name: str, items: list[Any]) -> None:
    """ParaView would keep the old value of each element that is left out."""
    vector = target.SMProperty
    if not vector.IsA("vtkSMVectorProperty") or vector.GetRepeatable():
        return

    wanted = vector.GetNumberOfElements()
    if wanted > 0 and len(items) != wanted:
        raise Failure(f"{name} takes {wanted} value{'s' if wanted > 1 else ''}, not {len(items)}")


def input_of(proxy: Any) -> Any:
    """The step whose arrays the proxy chooses from, if it has one."""
    inputs = proxy.GetProperty("Input")
    return inputs[0] if inputs is not None and len(inputs) > 0 else None


def array_choice(source: Any, value: Any) -> Any:
    if source is None or not value:
        return value

    array = find_array(source, value)
    return [array.association, array.name]


def takes_steps(target: Any) -> bool:
    """Some inputs, such as a glyph's shape, are chosen from a list instead."""
    if not isinstance(target, servermanager.InputProperty):
        return False
    return target.SMProperty.FindDomain("vtkSMProxyListDomain") is None


def find_step(steps: Mapping[str, Any], name: str) -> Any:
    if name not in steps:
        raise unknown_name("the pipeline has no step", name, steps)
    if steps[name] is None:
        raise Failure(f"several steps are named '{name}'; give each a name of its own")
    return steps[name]


def founding_properties(
    prototype: Any, source: Any, given: Mapping[str, Any], steps: Mapping[str, Any]
) -> dict[str, Any]:
    """Further inputs and arrays. A filter needs them as it is made, to work out its defaults."""
    founding = {}
    for name in set(given).intersection(prototype.ListProperties()):
        target = prototype.GetProperty(name)
        if isinstance(target, servermanager.ArraySelectionProperty):
            founding[name] = array_choice(source, given[name])
        elif takes_steps(target):
            founding[name] = [find_step(steps, item) for item in as_list(given[name])]
    return founding


def set_own_property(proxy: Any, name: str, value: Any, steps: Mapping[str, Any]) -> None:
    target = proxy.GetProperty(name)
    items = as_list(value)

    if isinstance(target, servermanager.ArraySelectionProperty):
        value = array_choice(input_of(proxy), value)
    elif takes_steps(target):
        value = [find_step(steps, item) for item in items]
    else:
        require_choices(target, name, items)
        require_length(target, name, items)
        if target.SMProperty.IsA("vtkSMStringVectorProperty"):
            value = [str(item) for item in items]

    try:
        target.SetData(value)
    except (TypeError, ValueError, RuntimeError) as error:
        raise Failure(f"{name} cannot be {value!r}: {error}") from error


def set_property(proxy: Any, path: str, value: Any, steps: Mapping[str, Any]) -> None:
    """`path` may lead into a property that is itself an object, as in SliceType.Origin."""
    name, _, rest = path.partition(".")
    if name not in proxy.ListProperties():
        raise unknown_name(f"{proxy.GetXMLLabel()} has no property", name, proxy.ListProperties())

    if not rest:
        set_own_property(proxy, name, value, steps)
    elif isinstance(getattr(proxy, name), servermanager.Proxy):
        set_property(getattr(proxy, name), rest, value, steps)
    else:
        raise Failure(f"{name} has no properties of its own, such as '{rest}'")


def set_properties(proxy: Any, given: Mapping[str, Any], steps: Mapping[str, Any]) -> None:
    # SliceType comes before SliceType.Radius, whatever order the document has them in.
    for path in sorted(given, key=lambda path: (path.count("."), path)):
        set_property(proxy, path, given[path], steps)
