"""Calls Blender's operators, with the user's options."""

from __future__ import annotations

import os
import re
from typing import Any, Mapping

from tenon_driver import Failure, unknown_name


def last_error(error: Exception) -> str:
    """An operator that is written in Python puts its whole traceback into the message."""
    lines = [line for line in str(error).splitlines() if re.match(r"[\w.]*Error\b", line)]
    return re.sub("^Error: ", "", lines[-1] if lines else str(error).strip())


def call(operator: Any, subject: str, options: Mapping[str, Any], **fixed: Any) -> None:
    """`subject` starts the message of a failure. `fixed` are not the user's to choose."""
    known = set(operator.get_rna_type().properties.keys()) - set(fixed) - {"rna_type"}
    for name in options:
        if name not in known:
            raise unknown_name(f"{subject}: there is no option", name, known)

    if "filepath" in fixed:
        fixed["filepath"] = os.path.abspath(fixed["filepath"])

    try:
        outcome = operator(**options, **fixed)
    except (RuntimeError, TypeError) as error:
        raise Failure(f"{subject}: {last_error(error)}") from error

    if "FINISHED" not in outcome:
        raise Failure(f"{subject}: Blender gave up; see its log")
